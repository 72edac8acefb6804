"""The web page in Chromium, worked by real mouse, key and touch events."""

import io
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageFilter
from PySide6.QtCore import QRectF

from jumpline.cli.main import main
from jumpline.drawing.colours import WHITE
from jumpline.model.map_options import MapOptions
from jumpline.session.views import view_as
from jumpline.sheets.blocks import Drawing
from jumpline.sheets.map_pictures import map_within
from jumpline.sheets.pictures import encode_image, render_marks
from jumpline.sheets.themes import load_theme
from jumpline.sheets.web.page import web_page
from samples import BOARD, MILL, scenario

MALEME = Path(__file__).parent.parent / "faults" / "maps" / "maleme.yaml"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1280, "height": 800}}
OFF_THE_NETWORK = ["--disable-quic", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND"]
MARKUP = "</title></style></svg>\"'><script>window.ran=1</script><img src=x onerror=window.ran=1>&amp;"
LONG_WORD = "Fallschirmjägersturmregimentskommandeursstellvertreter" * 2
WIDE_TABLE = "\n".join("\t".join(str(row * 100 + n) for n in range(20)) for row in (1, 2, 3))
DEEP_LIST = "\n".join(f"{'  ' * n}- level{n}" for n in range(12))
ARMY = f"""{BOARD}name: {LONG_WORD}
background: {json.dumps(f"{LONG_WORD}{chr(10) * 2}{WIDE_TABLE}{chr(10) * 2}{DEEP_LIST}")}
sides: [{{id: blue, name: {LONG_WORD}}}]
divisions: [{{id: corps, side: blue}}, {{id: wing, side: blue, parent: corps}}]
units:
  - id: foot
    name: 1st Northumberland Fusiliers
    side: blue
    division: wing
    kind: infantry
    size: 1810
    stands: 8
    mp: 6
    details: {{Quality: Veteran, Weapons: Smoothbore muskets, Morale: 7, Commander: Lt-Col Ridge}}
"""


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        stop = pytest.fail if os.environ.get("JUMPLINE_NEEDS_CHROMIUM") else pytest.skip
        stop("Chromium is not on the PATH. On Debian: apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFF_THE_NETWORK)


@pytest.fixture
def show(browser):
    """Opens a file. The test fails if the page asks for any other, or has an error."""
    contexts, faults = [], []

    def open_page(path, screen, **options):
        address = Path(path).resolve().as_uri()
        contexts.append(browser.new_context(offline=True, **screen, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto(address)
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="module")
def maleme(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "maleme.html"
    assert main(["export", str(MALEME), "-o", str(path)]) == 0
    return path


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "mill.yaml"
    path.write_text(MILL.replace("type: woods", "type: open"), "utf-8")  # trees are slow to draw
    assert main(["export", str(path), "-o", str(path.with_suffix(".html"))]) == 0
    return path.with_suffix(".html")


def export(cli, text, *options):
    Path("a.yaml").write_text(text, "utf-8")
    result = cli("export", "a.yaml", "-o", "a.html", *options)
    assert result.status == 0, result.err
    return "a.html"


def wait_until(page, condition):
    for _try in range(400):
        if condition():
            return
        page.wait_for_timeout(25)
    raise AssertionError("It never came to pass.")


class Map:
    """One of a page's drawings."""

    def __init__(self, page, number=0):
        self.page = page
        self.figure = page.locator(".zoomable").nth(number)
        self.frame = self.figure.locator(".frame")
        self.frame.scroll_into_view_if_needed()
        self._fitted = self.box["width"]

    @property
    def box(self):
        return self.frame.locator("svg").bounding_box()

    @property
    def zoom(self):
        return round(self.box["width"] / self._fitted, 2)

    def point(self, across, down):
        """A point of the screen, from shares of the frame."""
        frame = self.frame.bounding_box()
        return round(frame["x"] + across * frame["width"]), round(frame["y"] + down * frame["height"])

    def place_at(self, x, y):
        """What is under a point of the screen, in shares of the drawing."""
        box = self.box
        return pytest.approx(((x - box["x"]) / box["width"], (y - box["y"]) / box["height"]), abs=0.01)

    def push(self, name):
        self.figure.get_by_role("button", name=name).click()


def touch(page, *fingers):
    """Move each finger in a line, given as its two ends."""
    device = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
        places = [np.add(start, np.subtract(end, start) * step / 4).tolist() for start, end in fingers]
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(150)  # or it would be a fling
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def scrolled(page):
    return page.evaluate("scrollY")


def page_width(page):
    return page.evaluate("document.documentElement.scrollWidth")


def test_maleme_fits_a_phone_with_no_table_to_scroll(show, maleme):
    page = show(maleme, PHONE)
    assert page_width(page) == 360
    assert page.evaluate("[...document.querySelectorAll('.scrolls')].filter(e => e.scrollWidth > e.clientWidth)") == []
    page.locator("nav").get_by_text("Victory", exact=True).tap()
    top = page.get_by_role("heading", name="Victory").bounding_box()["y"]
    assert page.locator("nav").bounding_box()["height"] <= top < 100
    wait_until(page, lambda: page.locator("nav [aria-current]").inner_text() == "Victory")


def test_a_wide_order_of_battle_folds_on_a_phone_and_long_words_break(cli, show):
    path = export(cli, ARMY)
    phone, desk = show(path, PHONE), show(path, DESK)
    assert page_width(phone) == 360
    assert phone.get_by_text("level11").bounding_box()["x"] < 200

    def cells(page):
        row = page.locator("tr", has_text="Northumberland")
        return {each.inner_text(): each.bounding_box() for each in row.locator("td").all() if each.is_visible()}

    folded, spread = cells(phone), cells(desk)
    assert list(folded) == list(spread)
    assert len(folded) >= 8
    assert len({box["y"] for box in spread.values()}) == 1
    assert all(0 <= box["x"] < box["x"] + box["width"] <= 360 for box in folded.values())
    name = folded["1st Northumberland Fusiliers"]
    assert name["width"] > 115
    assert name["height"] < 45
    assert folded["1810"]["y"] == name["y"] < folded["Veteran"]["y"]
    assert folded["1810"]["x"] == pytest.approx(phone.locator("th", has_text="Men").bounding_box()["x"], abs=1)
    assert "Quality" in phone.get_by_text("Veteran").evaluate("e => getComputedStyle(e, '::before').content")


def test_a_table_whose_headings_all_fold_has_no_empty_rule_over_it(cli, show):
    page = show(
        export(cli, (MALEME.parent.parent / "club" / "puente.yaml").read_text("utf-8"), "--side", "azul"), PHONE
    )
    heads = page.locator("thead:visible").all_inner_texts()
    assert 0 < len(heads) < page.locator("thead").count()
    assert all(text.strip() for text in heads)


def test_the_wheel_is_the_pages_until_the_map_is_clicked(show, mill):
    page = show(mill, DESK)
    shown = Map(page)
    top = scrolled(page) + 60
    page.mouse.move(*shown.point(0.5, 0.5))
    page.mouse.wheel(0, 60)
    wait_until(page, lambda: scrolled(page) == top)
    point = shown.point(0.3, 0.6)
    place = shown.place_at(*point)
    page.mouse.click(*point)
    page.mouse.wheel(0, -150)
    wait_until(page, lambda: shown.zoom == 1.6)
    assert (shown.place_at(*point).expected, scrolled(page)) == (place, top)
    page.mouse.down()
    page.mouse.move(point[0] - 90, point[1] + 50, steps=3)
    page.mouse.up()
    assert shown.place_at(point[0] - 90, point[1] + 50).expected == place
    page.mouse.wheel(0, 150)
    wait_until(page, lambda: shown.zoom == 1)
    page.mouse.wheel(0, 60)
    wait_until(page, lambda: scrolled(page) > top)


def test_buttons_and_keys_zoom_pan_and_reset_the_plan(show, mill):
    page = show(mill, DESK)
    plan = Map(page, 1)
    plan.push("Zoom in")
    page.keyboard.press("+")
    assert plan.zoom == 2.56
    left = plan.box["x"]
    page.keyboard.press("ArrowRight")
    wait_until(page, lambda: plan.box["x"] < left)
    plan.push("Zoom out")
    assert plan.zoom == 1.6
    page.keyboard.press("0")
    assert plan.zoom == 1
    page.mouse.move(*plan.point(0.5, 0.5))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    wait_until(page, lambda: plan.zoom > 1)
    plan.push("Show it all")
    assert plan.zoom == 1
    plan.push("Fill the window")
    assert plan.frame.bounding_box()["width"] == 1280
    page.keyboard.press("Escape")
    assert plan.zoom == 1


def test_fingers_zoom_and_pan_the_map_and_still_scroll_the_page(show, mill):
    page = show(mill, PHONE)
    shown = Map(page)
    assert shown.figure.get_by_text("Pinch to zoom.").is_visible()
    top = scrolled(page)
    x, y = shown.point(0.4, 0.5)
    place = shown.place_at(x, y)
    touch(page, ((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
    wait_until(page, lambda: shown.zoom == pytest.approx(3, abs=0.05))
    assert (shown.place_at(x, y).expected, page.evaluate("visualViewport.scale")) == (place, 1)
    left = shown.box["x"]
    touch(page, ((x + 100, y), (x, y)))
    wait_until(page, lambda: shown.box["x"] < left - 50)
    assert (scrolled(page), page_width(page)) == (top, 360)
    for _swipe in range(2):  # the map's edge comes first
        touch(page, ((x, y + 100), (x, y - 300)))
    wait_until(page, lambda: scrolled(page) > top)


def test_the_map_is_shown_where_scripts_are_off(show, mill):
    page = show(mill, PHONE, java_script_enabled=False)
    picture = page.get_by_role("img", name="Map")
    assert picture.bounding_box()["width"] == 360
    assert picture.bounding_box()["height"] > 200
    assert page.get_by_role("button").count() == 0


def test_the_browser_draws_the_map_as_qt_does(show, tmp_path):
    marks, size = map_within(view_as(scenario(MALEME.read_text("utf-8")), None), MapOptions(), (210, 260))
    blocks = [Drawing(lambda _room: (marks, size))]
    (tmp_path / "a.html").write_bytes(web_page(blocks, load_theme("book"), "", "en"))
    page = show(tmp_path / "a.html", {"viewport": {"width": 700, "height": 800}})
    seen = Image.open(io.BytesIO(page.locator(".frame > svg").screenshot()))
    drawn = Image.open(io.BytesIO(encode_image(render_marks(marks, QRectF(0, 0, *size), 2100, WHITE), "PNG")))
    one, other = (
        np.array(each.convert("RGB").resize(seen.size).filter(ImageFilter.GaussianBlur(4)), int)
        for each in (seen, drawn)
    )
    assert np.abs(one - other).mean() < 3
    assert np.abs(one - other).max() < 45


def test_a_zoomed_page_prints_whole_and_without_its_buttons(show, mill):
    page = show(mill, DESK)
    Map(page).push("Zoom in")
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as file:
        texts = [each.get_textpage().get_text_bounded() for each in file]
        outlines = [each.get_bounds() for each in file[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
        lettering = [(left, right) for left, _bottom, right, _top in outlines if right - left < 50]
        assert len(lettering) > 50
        assert all(0 < left <= right < file[0].get_width() for left, right in lettering)
    assert all(texts)
    assert "Take the mill" in " ".join(texts)
    assert "wheel" not in " ".join(texts)


def test_markup_in_any_text_stays_text(cli, show):
    Image.new("RGB", (8, 8)).save("dot.png")
    typed = json.dumps(MARKUP)
    escaped = "".join(each if each.isalnum() else f"\\{each}" for each in MARKUP.replace(" ", "_"))
    font = '";}body{display:none}</style>\\'
    text = f"""{BOARD}name: {typed}
author: {typed}
background: {json.dumps(f"# {escaped}{chr(10) * 2}![{escaped}](dot.png)")}
pack: {{font: {json.dumps(font)}, accent: "#123456"}}
sides: [{{id: blue, name: {typed}}}]
labels: [{{text: "</text><script>window.ran=1</script>", at: [90, 60]}}]
units: [{{id: a, name: {typed}, side: blue, at: [20, 20], details: {{{json.dumps(MARKUP[:30])}: b}}}}]
"""
    page = show(export(cli, text), PHONE)
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 1, 1]
    curled = MARKUP.replace("\"'", "”’")
    assert page.title().startswith(curled)
    assert page.locator("h1").inner_text() == curled
    assert page.locator("img").get_attribute("alt") == curled.replace(" ", "_")
    assert "</text><script>" in "".join(page.locator(".frame text").all_text_contents())
    family, colour = page.locator("h1").evaluate("e => [getComputedStyle(e).fontFamily, getComputedStyle(e).color]")
    assert (family.startswith(json.dumps(font)), colour) == (True, "rgb(18, 52, 86)")
    assert page_width(page) == 360


def test_the_policy_stops_what_is_added_to_the_file(show, mill, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "dot.png")
    added = '<img id="added" src="dot.png"><script>window.ran=1</script></main>'
    (tmp_path / "a.html").write_text(mill.read_text("utf-8").replace("</main>", added), "utf-8")
    page = show(tmp_path / "a.html", DESK)
    assert page.evaluate("[window.ran, added.naturalWidth]") == [None, 0]
    assert sum("Content Security Policy" in each for each in show.faults) == 2
    show.faults.clear()
