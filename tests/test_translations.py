import json
import os
import re
import runpy
import sys
from pathlib import Path

import pdfplumber
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QMenu, QTabBar

from jumpline import i18n
from jumpline.assets import shipped
from jumpline.model import measures
from jumpline.model.rules import Wind
from jumpline.ui.shell.application import Editor, translate_qt
from jumpline.ui.shell.language import choose_language

TOOL = runpy.run_path(str(Path(__file__).parent.parent / "tools" / "messages.py"))
SPANISH = TOOL["updated"]()
LA_FIERE = shipped("scenarios", "la-fiere.yaml")


def test_every_message_is_translated():
    assert not TOOL["untranslated"](SPANISH), "run tools/messages.py, and fill in its new entries in es.po"


def test_placeholders_and_accelerators_are_kept():
    def marks(text):
        return set(re.findall(r"\{\w[^{}]*\}|%(?:\(\w+\))?[sr]", text)), len(re.findall(r"&\w", text))

    pairs = [
        pair
        for each in list(SPANISH)[1:]
        for pair in (zip(each.id, each.string, strict=True) if each.pluralizable else [(each.id, each.string)])
    ]
    assert [pair for pair in pairs if marks(pair[0]) != marks(pair[1])] == []


def test_no_article_stands_before_a_chance_which_may_begin_with_a_sign():
    texts = [text for each in list(SPANISH)[1:] for text in (each.string if each.pluralizable else [each.string])]
    assert [text for text in texts if re.search(r"\b(el|del|al|un) \{(chance|share|still)\}", text)] == []


@pytest.mark.parametrize(
    ("unit", "dice", "said"),
    [
        ("size: 1", "1,1,2", "Salta «a»: queda operativo 1 hombre de 1. Es veterano."),
        ("size: 2", "1,1,2 1,1,2", "Salta «a»: 2 de 2 hombres quedan operativos. Son veteranos."),
        ("size: 1", "1,9,8", "Salta «a»: no queda ningún hombre operativo."),
        ("size: 1", "1,9,8", "puede volver por el borde sur, a 21 cm del borde oeste."),
        ("size: 1", "1,1,2", "Colócalo a 21 cm del borde oeste, a 3 cm del borde sur."),
        ("size: 1, drop: scatter_d6", "hit", "Aterriza «a»: queda operativo 1 hombre de 1."),
    ],
)
def test_a_jump_is_told_in_spanish_that_agrees_with_its_numbers(cli, unit, dice, said):
    Path("one.yaml").write_text(
        "board: {width: 100, height: 60}\nwind: {towards: 180, force: 1}\n"
        f"units: [{{id: a, kind: paratroops, {unit}, jump: {{start: [20, 55], heading: 90}}}}]"
    )
    assert said in cli("jump", "one.yaml", "--unit", "a", "--dice", dice, "--lang", "es").out


def test_a_count_that_is_not_whole_takes_the_plural():
    assert [i18n.ngettext("one", "many", count) for count in (1, 1.0, 1.5, 0)] == ["one", "one", "many", "many"]


def test_the_compiled_catalogue_is_the_written_one():
    i18n.use_language("es")
    for each in list(SPANISH)[1:]:
        said = tuple(i18n.ngettext(*each.id, count) for count in (1, 2)) if each.pluralizable else i18n._(each.id)
        assert said == each.string, "run tools/messages.py"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANG": "fr_FR"}, "en"),
        ({"LANG": "es_ES", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "es_ES"}, "es"),
        ({"LANG": "ca_ES", "LANGUAGE": "ca:es:en"}, "es"),
    ],
)
def test_the_system_language(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert i18n.system_language() == expected


@pytest.mark.parametrize(
    "line", ["--lang es check -h", "check --lang=es -h", "check -h --lang es", "--help --lang es", "odds --lang es"]
)
def test_lang_works_anywhere(cli, line):
    result = cli(*line.split())
    assert (result.out + result.err).startswith("uso: jumpline")


@pytest.mark.parametrize("line", ["check x.yaml --lang fr", "--lang"])
def test_an_unknown_language_is_refused(cli, line):
    result = cli(*line.split())
    assert result.status == 2
    assert "--lang needs one of: en, es." in result.err


def test_the_setting_beats_the_system_and_lang_beats_both(cli):
    i18n.save_language("es")
    assert "No se puede leer" in "".join(cli("odds", "missing.yaml", "--unit", "a")[1:])
    assert cli("check", "-h", "--lang", "en").out.startswith("usage:")
    i18n.setting_path().write_bytes(b"\xff")
    assert cli("check", "-h").out.startswith("usage:")


def test_the_reason_for_a_file_error():
    i18n.use_language("es")
    assert i18n.os_reason(OSError(13, os.strerror(13))) == "permiso denegado"


def test_json_and_files_are_the_same_in_both(cli):
    def fixed(value):
        """Everything but sentences and titles."""
        if isinstance(value, dict):
            return {key: fixed(each) for key, each in value.items()}
        if isinstance(value, list):
            return [fixed(each) for each in value]
        return None if isinstance(value, str) and not re.fullmatch(r"[a-z0-9_-]*", value) else value

    for line in ("check", "drop --unit able --at 20,20", "odds --unit able", "jump --all --seed 1"):
        english, spanish = (cli(*line.split(), LA_FIERE, "--json", "--lang", code).out for code in ("en", "es"))
        assert fixed(json.loads(english)) == fixed(json.loads(spanish))
    for code in ("en", "es"):
        cli("export", LA_FIERE, "-o", f"{code}.yaml", "--lang", code)
    assert Path("en.yaml").read_bytes() == Path("es.yaml").read_bytes()


@pytest.fixture
def spanish(application):
    i18n.use_language("es")
    translator = translate_qt(application)
    yield
    application.removeTranslator(translator)


def test_a_spanish_window(spanish, app):
    app.open(LA_FIERE.read_text(encoding="utf-8"))
    app.window.workbench.every_tab()
    tabs = {bar.tabText(index) for bar in app.window.findChildren(QTabBar) for index in range(bar.count())}
    assert {"Probabilidades", "Plan", "  Resultado  "} <= tabs
    assert app.window.menuBar().actions()[0].text() == "&Archivo"
    assert "Cancelar" in QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, app.window).buttons()[0].text()
    for menu in (app.window.menuBar(), *app.window.findChildren(QMenu)):
        letters = [letter for action in menu.actions() for letter in re.findall(r"&(\w)", action.text().lower())]
        assert len(letters) == len(set(letters)), [action.text() for action in menu.actions()]


def test_the_dialog_saves_the_choice(app):
    notes = []

    def choose(code, finish):
        def answer():
            dialog = QApplication.activeModalWidget()
            dialog.choices[code].click()
            notes.append(dialog.note.text())
            getattr(dialog, finish)()

        QTimer.singleShot(0, answer)
        choose_language(app.window)
        return i18n.saved_language()

    assert choose("es", "accept") == "es"
    assert notes[0].startswith("El idioma se aplica")
    assert i18n.language() == "en"
    assert choose("en", "reject") == "es"
    assert choose(None, "accept") is None


def test_the_start_page_changes_language_at_once(application, app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    editor = Editor(application)
    for button, menu in (("Español", "&Archivo"), ("English", "&File")):
        old = editor.window
        app.push(button, old)
        app.qtbot.waitUntil(lambda old=old: editor.window is not old)
        assert editor.window.menuBar().actions()[0].text() == menu
        assert i18n.LANGUAGES[i18n.saved_language()] == button
    editor.window.hide()
    editor.window.deleteLater()


DECIMAL_POINT = re.compile(r".{0,30}(?<!ODbL )(?<![\d.])\d+\.\d+(?![\d.]).{0,10}")


@pytest.mark.parametrize(
    "line",
    [
        "odds --unit able",
        "odds --all",
        "drop --unit able --at 20.5,20",
        "plan --unit able",
        "jump --all --seed 1",
        "defend --unit able",
        "check",
    ],
)
def test_a_spaniard_reads_decimal_commas_on_the_command_line(cli, line):
    result = cli(*line.split(), LA_FIERE, "--lang", "es")
    assert (result.status, DECIMAL_POINT.findall(result.out)) == (0, [])


@pytest.mark.parametrize("name", ["la-fiere", "quatre-bras", "pegasus-bridge"])
def test_a_spaniard_reads_decimal_commas_on_paper_but_files_keep_points(cli, name):
    path = LA_FIERE.with_name(f"{name}.yaml")
    cli("export", path, "-o", "pack.pdf", "--lang", "es")
    cli("template", "--kind", "jump", "--scale", "72", "-o", "aids.pdf", "--lang", "es")
    for each in ("pack.pdf", "aids.pdf"):
        with pdfplumber.open(each) as pdf:
            found = [text for page in pdf.pages for text in DECIMAL_POINT.findall(page.extract_text())]
        assert [text for text in found if re.search(r"\d+\.\d+", text)[0] not in path.read_text("utf-8").split()] == []


def test_a_spanish_window_shows_and_takes_decimal_commas(spanish, app):
    app.open(LA_FIERE.read_text(encoding="utf-8"))
    app.push("Usa marchas")
    app.document.select([app.scenario.objectives[0].uid])
    app.type("Radio (m)", "1.234e0")
    assert app.control("Radio (m)").text() == "1,23"
    app.type("Radio (m)", "2,5")
    assert app.scenario.objectives[0].radius == 2.5
    for tab in ("Mapa", "Salto", "Marcha"):
        app.tab(tab)
        app.hover((20.5, 30.25))
        assert DECIMAL_POINT.findall(app.words()) == []


@pytest.mark.parametrize(
    ("heading", "said"),
    [(30, "la 1 del reloj (30°)"), (0, "las 12 del reloj (0°)"), (100.5, "las 3:21 del reloj (100,5°)")],
)
def test_the_wind_blows_towards_an_hour_as_it_is_said(heading, said):
    i18n.use_language("es")
    assert measures.wind_text(Wind(towards=heading, force=1)) == f"Fuerza I, hacia {said}"
