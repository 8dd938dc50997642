// Turns a picture into one that pans and zooms, with real text.

import { around, button, isShortcut, make } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SHAPES = /^(svg|g|rect|path|text|tspan)$/;
const LOOKS = /^(class|x|y|width|height|rx|d|viewBox|transform|(fill|stroke|font|text)(-[a-z]+)?|xml:space)$/;

/** Below this scale, text cannot be read, so blocks show only their labels. */
const SMALLEST_TEXT = 0.5;

/**
 * A copy with nothing in it that could act or fetch. A notebook can put any SVG in an image.
 * @param {Element} source
 */
function harmless(source) {
  const copy = document.createElementNS(SVG, source.localName);
  for (const { namespaceURI, name, value } of source.attributes) {
    if (LOOKS.test(name) && !/url|\\/i.test(value)) copy.setAttributeNS(namespaceURI, name, value);
  }
  for (const child of source.childNodes) {
    if (child instanceof Text) copy.append(child.data);
    else if (child instanceof Element && SHAPES.test(child.localName)) copy.append(harmless(child));
  }
  return copy;
}

/**
 * Adds a label as large as its block allows, and a wider reach to each edge.
 * @param {Element} svg
 */
function equip(svg) {
  for (const block of svg.querySelectorAll(".block,.node")) {
    const box = block.firstElementChild;
    const size = (/** @type {string} */ name) => Number(box?.getAttribute(name));
    const first = block.querySelector(":scope>text:not([font-size])")?.textContent ?? "";
    const text = first
      .trim()
      .replace(/^\d+ +|:( .*)?$/g, "")
      .slice(0, 24);
    const label = document.createElementNS(SVG, "text");
    const font = Math.min(72, size("height") * 0.8, (size("width") * 1.55) / Math.max(text.length, 1));
    label.setAttribute("x", `${size("x") + size("width") / 2}`);
    label.setAttribute("y", `${size("y") + size("height") / 2 + font / 3}`);
    label.setAttribute("class", "irview-label");
    label.style.cssText = `font-size:${font}px;text-anchor:middle;fill:currentColor`;
    label.append(text);
    block.append(label);
  }
  for (const line of svg.querySelectorAll(".edge>path[fill=none]")) {
    const reach = document.createElementNS(SVG, "path");
    reach.setAttribute("d", line.getAttribute("d") ?? "");
    reach.setAttribute("class", "irview-reach");
    line.after(reach);
  }
}

/**
 * Shows a picture in place of what `holder` has, fitted to its width.
 * @param {Element} holder
 * @param {string} markup
 */
export function showGraph(holder, markup) {
  const source = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  const svg = source.localName === "svg" && harmless(source);
  if (!svg) return;
  equip(svg);
  const [width, height] = [Number(svg.getAttribute("width")), Number(svg.getAttribute("height"))];
  const view = make("div", { className: "irview-view", tabIndex: 0, ariaLabel: "Graph" }, svg);
  let [scale, isFitted, dragged] = [1, true, 0];

  /** Keeps the point at `x` and `y` of the window where it is. */
  const zoom = (to = 1, x = NaN, y = NaN) => {
    const [frame, before] = [view.getBoundingClientRect(), svg.getBoundingClientRect()];
    const across = (x || frame.left + frame.width / 2) - before.left;
    const down = (y || frame.top) - before.top;
    const growth = Math.min(Math.max(to, 0.005), 4) / scale;
    scale *= growth;
    svg.style.cssText = `width:${Math.floor(width * scale)}px;height:${height * scale}px`;
    view.classList.toggle("irview-small", scale < SMALLEST_TEXT);
    const after = svg.getBoundingClientRect();
    view.scrollBy(after.left - before.left + across * (growth - 1), after.top - before.top + down * (growth - 1));
    isFitted = false;
  };
  const fit = () => {
    zoom(Math.min(1, view.clientWidth / width) || 1);
    view.scrollTo(0, 0);
    isFitted = true;
  };
  const keys = new Map([
    ["+", () => zoom(scale * 1.4)],
    ["-", () => zoom(scale / 1.4)],
    ["0", fit],
  ]);
  const tools = make("div", { className: "irview-tools" });
  for (const [key, act] of keys) tools.append(button(key === "0" ? "Fit" : key, `Zoom: ${key}`, act));
  holder.replaceChildren(tools, view);
  fit();
  // An output may be drawn before it has any width.
  new ResizeObserver(() => isFitted && requestAnimationFrame(fit)).observe(tools);

  view.addEventListener("keydown", (event) => {
    const act = !isShortcut(event) && view.matches(":focus-visible") && keys.get(event.key);
    if (!act) return;
    event.stopPropagation();
    act();
  });
  view.addEventListener("wheel", (event) => {
    // A pinch on a touchpad comes as this too.
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150), event.clientX, event.clientY);
  });
  view.addEventListener("pointerdown", () => (dragged = 0));
  view.addEventListener("pointermove", (event) => {
    if (event.buttons !== 1 || event.pointerType !== "mouse") return;
    dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
    view.scrollBy(-event.movementX, -event.movementY);
  });
  view.addEventListener("click", (event) => {
    if (dragged > 4) event.stopPropagation();
    else if (scale < SMALLEST_TEXT && around(event, ".block,.node")) zoom(1, event.clientX, event.clientY);
  });
  view.addEventListener("pointerover", (event) => {
    for (const end of svg.querySelectorAll(".irview-end")) end.classList.remove("irview-end");
    const edge = around(event, ".edge");
    for (const [, node] of edge?.getAttribute("class")?.matchAll(/E(\d+)/g) ?? []) {
      edge?.parentElement?.querySelector(`:scope>.N${node}`)?.classList.add("irview-end");
    }
  });
}

/**
 * Does that to each of our images in `root`.
 * @param {Element} root
 */
export function watchGraphs(root) {
  for (const image of root.querySelectorAll(".irview-graph>img[src^='data:image/svg+xml;base64,']")) {
    const bytes = Uint8Array.fromBase64(image.getAttribute("src")?.split(",")[1] ?? "");
    if (image.parentElement) showGraph(image.parentElement, new TextDecoder().decode(bytes));
  }
}
