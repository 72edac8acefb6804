"use strict";

// A drawing is zoomed by making it larger inside a frame that scrolls. So the browser draws it afresh and sharp, pans it
// by touch and arrow keys, and passes scrolling on to the page at its edges.
function makeZoomable(figure) {
  const MOST_WIDTH = 8000; // pixels
  const STEP = 1.6;
  const frame = figure.querySelector(".frame");
  const svg = frame.querySelector("svg");
  const shape = svg.viewBox.baseVal.width / svg.viewBox.baseVal.height;
  const button = (action) => figure.querySelector(`[data-action=${action}]`);
  let zoom = 1;
  let wheelZooms = false;
  let pinch = null;
  let drag = null;
  let pageScroll = 0;

  const fittedWidth = () => Math.min(frame.clientWidth, frame.clientHeight * shape);
  const mostZoom = () => Math.max(4, MOST_WIDTH / fittedWidth());

  function resize() {
    svg.style.width = `${fittedWidth() * zoom}px`;
    svg.style.height = `${(fittedWidth() * zoom) / shape}px`;
    figure.classList.toggle("zoomed", zoom > 1);
    button("out").setAttribute("aria-disabled", zoom === 1);
    button("reset").setAttribute("aria-disabled", zoom === 1);
    button("in").setAttribute("aria-disabled", zoom >= mostZoom());
  }

  function middle() {
    const box = frame.getBoundingClientRect();
    return { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
  }

  // The place on the drawing that is under a point of the screen, in shares of its width and height.
  function placeAt(point) {
    const box = svg.getBoundingClientRect();
    return { x: (point.clientX - box.left) / box.width, y: (point.clientY - box.top) / box.height };
  }

  function zoomTo(wanted, point = middle(), place = placeAt(point)) {
    zoom = wanted < 1.01 ? 1 : Math.min(wanted, mostZoom());
    resize();
    const box = svg.getBoundingClientRect();
    frame.scrollBy(box.left + place.x * box.width - point.clientX, box.top + place.y * box.height - point.clientY);
  }

  function fillWindow(isOn) {
    const place = placeAt(middle());
    if (isOn) pageScroll = scrollY;
    figure.classList.toggle("filling", isOn);
    if (!isOn) scrollTo(0, pageScroll);
    button("fill").setAttribute("aria-pressed", isOn);
    zoomTo(zoom, middle(), place);
  }

  const actions = {
    in: () => zoomTo(zoom * STEP),
    out: () => zoomTo(zoom / STEP),
    reset: () => zoomTo(1),
    fill: () => fillWindow(!figure.matches(".filling")),
  };
  for (const [name, action] of Object.entries(actions)) button(name).addEventListener("click", action);

  const leave = () => (figure.matches(".filling") ? fillWindow(false) : zoomTo(1));
  const keys = { "+": actions.in, "=": actions.in, "-": actions.out, 0: actions.reset, Escape: leave };
  figure.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
    if (event.target !== frame) frame.focus({ preventScroll: true }); // so that the arrow keys pan
  });

  // The wheel is the page's until the drawing is clicked, and again once it is zoomed right out or the mouse leaves.
  figure.addEventListener("pointerdown", () => (wheelZooms = true));
  figure.addEventListener("pointerleave", () => (wheelZooms = false));
  frame.addEventListener("wheel", (event) => {
    const isPinch = event.ctrlKey || event.metaKey; // as a touchpad sends it
    const mayZoom = (wheelZooms || figure.matches(".filling")) && Math.abs(event.deltaY) > Math.abs(event.deltaX);
    if (!isPinch && !(mayZoom && (zoom > 1 || event.deltaY < 0))) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (isPinch ? 3 : 1);
    zoomTo(zoom * STEP ** Math.max(-1, Math.min(1, -pixels / 150)), event);
  }, { passive: false });
  frame.addEventListener("dblclick", (event) => zoomTo(zoom * STEP * STEP, event));

  frame.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse" || event.button) return;
    drag = placeAt(event);
    frame.setPointerCapture(event.pointerId);
  });
  frame.addEventListener("pointermove", (event) => drag && zoomTo(zoom, event, drag));
  frame.addEventListener("lostpointercapture", () => (drag = null));

  function followFingers(event) {
    if (event.touches.length !== 2) {
      pinch = null;
      return;
    }
    if (event.cancelable) event.preventDefault();
    const [one, other] = event.touches;
    const gap = Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
    const between = { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
    pinch = pinch || { zoomForGap: zoom / gap, place: placeAt(between) };
    zoomTo(pinch.zoomForGap * gap, between, pinch.place);
  }
  for (const name of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    frame.addEventListener(name, followFingers, { passive: false });
  }

  figure.classList.add("live");
  figure.querySelector(".controls").hidden = false;
  button("fill").setAttribute("aria-pressed", false);
  frame.tabIndex = 0;
  frame.style.aspectRatio = shape;
  resize();
  new ResizeObserver(resize).observe(frame);
}

// Marks the section that is being read, and keeps its name in sight.
function followReading(contents) {
  const links = [...contents.children];
  let current = null;
  function mark() {
    const isReached = (link) => document.querySelector(link.hash).getBoundingClientRect().top < 120;
    const reached = links.filter(isReached).pop() || links[0];
    if (reached === current) return;
    if (current) current.removeAttribute("aria-current");
    current = reached;
    current.setAttribute("aria-current", "true");
    contents.scrollTo(
      current.offsetLeft - (contents.clientWidth - current.offsetWidth) / 2,
      current.offsetTop - contents.clientHeight / 2,
    );
  }
  addEventListener("scroll", mark, { passive: true });
  mark();
}

document.querySelectorAll(".zoomable").forEach(makeZoomable);
document.querySelectorAll("nav").forEach(followReading);
