// Marks a name wherever it stands, and shows its definition. sheet/classes.rs tells which are alike.

import { around, button, isShortcut, make, reveal } from "./dom.js";

const NAME = ":is(pre,svg) :is([class^=U],[class^=D])";
const ORIGIN = "pre :is([class^=S],.line[class*=' S'])";
const COLOURS = ["#f0be1e", "#00b4ff", "#ff5fb0", "#35c759", "#a870ff", "#ff8a2b"];

/** @typedef {Map<string, string>} Marks The colour of each marked name. */

/**
 * What follows the letter in an element's class.
 * @param {Element | null} element
 * @param {string} letters
 */
function idOf(element, letters) {
  return new RegExp(`(?:^| )[${letters}]([0-9a-z]+)(?: |$)`).exec(element?.getAttribute("class") ?? "")?.[1];
}

/**
 * A copy of the line that an element is on.
 * @param {Element} element
 */
function lineOf(element) {
  if (element.closest("text")) return make("div", {}, element.closest("text")?.textContent.trim() ?? "");
  const box = element.closest(".line,.irview-old,.irview-new,pre") ?? element;
  const range = new Range();
  range.selectNodeContents(box);
  for (const isBack of [true, false]) {
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    walker.currentNode = element;
    const next = () => (isBack ? walker.previousNode() : walker.nextNode());
    for (let node = next(); node; node = next()) {
      const text = node.textContent ?? "";
      if (!text.includes("\n")) continue;
      if (isBack) range.setStart(node, text.lastIndexOf("\n") + 1);
      else range.setEnd(node, text.indexOf("\n"));
      break;
    }
  }
  const line = make("div", {}, range.cloneContents());
  for (const part of line.querySelectorAll(".printed-number")) part.remove();
  for (const part of line.querySelectorAll("[class]")) part.removeAttribute("class");
  return line;
}

/**
 * The colour that lies behind an element.
 * @param {Element | null} element
 * @returns {string}
 */
function backdrop(element) {
  if (!element) return "Canvas";
  const colour = getComputedStyle(element).backgroundColor;
  return colour.startsWith("rgb(") ? colour : backdrop(element.parentElement);
}

/**
 * Scrolls each other stage to the first line that has this origin.
 * @param {Element} root
 * @param {Element} line
 */
function align(root, line) {
  for (const pane of root.querySelectorAll(".irview-stage>:last-child")) {
    const first = pane.contains(line) ? null : pane.querySelector(`.S${idOf(line, "S")}`);
    if (first) pane.scrollBy(0, first.getBoundingClientRect().top - line.getBoundingClientRect().top);
  }
}

/**
 * Makes the names in `root` answer. Returns a function that puts another set of marks in force.
 * @param {HTMLElement} root
 * @param {() => void} onMark
 */
export function watchNames(root, onMark = () => {}) {
  root.dataset.irview = Math.random().toString(36).slice(2);
  root.tabIndex = 0;
  root.role = "group";
  root.ariaLabel =
    "IR. Left and right go from name to name. Enter marks one, D finds its definition, N its next mention.";
  const scope = `[data-irview="${root.dataset.irview}"]`;
  // Rules reach what is unpacked or swapped in later, too.
  const [markRules, lightRules] = [make("style"), make("style")];
  const tip = make("div", { className: "irview-tip", popover: "manual" });
  /** @type {Marks} */
  let marks = new Map();
  /** @type {Element | undefined} */
  let cursor;
  let [timer, pinned, lit] = [0, "", ""];

  const paint = () => {
    const rules = [...marks].map(([id, colour]) => {
      const [use, definition] = [`${scope} .U${id}`, `${scope} .D${id}`];
      return `${use},${definition}{background:${colour}55!important;color:inherit!important;border-radius:3px;
      stroke:${colour}77;stroke-width:7px;stroke-linejoin:round;paint-order:stroke}
      ${definition}{box-shadow:0 0 0 1.5px ${colour}}`;
    });
    markRules.textContent = rules.join("");
    root.append(markRules);
  };
  const light = (id = "") => {
    if (id === lit) return;
    lit = id;
    lightRules.textContent = id && `${scope} .S${id}{background:#f0be1e26!important;box-shadow:inset 3px 0 #f0be1e}`;
    root.append(lightRules);
  };
  const toggle = (id = "") => {
    const free = COLOURS.find((colour) => ![...marks.values()].includes(colour));
    if (!marks.delete(id)) marks.set(id, free ?? `${COLOURS[marks.size % COLOURS.length]}`);
    paint();
    onMark();
  };
  const hideTip = () => {
    clearTimeout(timer);
    tip.remove();
  };
  /** @param {Element | undefined} name */
  const goTo = (name) => {
    hideTip();
    cursor?.classList.remove("irview-cursor");
    cursor = name;
    name?.classList.add("irview-cursor");
    if (name) reveal(name, "nearest");
  };
  /** @param {Element} name In a diff, the definition on its own side comes first. */
  const definitions = (name) => {
    const all = [...root.querySelectorAll(`.D${idOf(name, "UD")}`)];
    return name.closest(".irview-old,[id*=O]") ? all : all.reverse();
  };
  /** @param {Element} name */
  const showTip = (name) => {
    hideTip();
    const found = definitions(name);
    const lines = found.includes(name) ? [] : found.slice(0, 2).map(lineOf);
    const [first, second] = lines;
    if (first?.textContent === second?.textContent) lines.length = Math.min(lines.length, 1);
    const unseen = root.querySelector(`.T${idOf(name, "UD")}`)?.getAttribute("title");
    if (first)
      tip.replaceChildren(
        ...lines.reverse(),
        button("Go to definition", "D", () => goTo(found[0])),
      );
    else if (unseen) tip.replaceChildren(make("div", {}, unseen));
    else return;
    root.append(tip);
    tip.style.background = backdrop(name);
    tip.style.color = getComputedStyle(name.closest("pre") ?? root).color;
    tip.showPopover();
    const { left, top, bottom } = name.getBoundingClientRect();
    tip.style.left = "0";
    tip.style.left = `${Math.max(0, Math.min(left, innerWidth - tip.offsetWidth - 16))}px`;
    tip.style.top = `${bottom + tip.offsetHeight > innerHeight ? top - tip.offsetHeight : bottom}px`;
  };

  root.addEventListener("pointerover", (event) => {
    clearTimeout(timer);
    if (around(event, ".irview-tip")) return;
    const name = around(event, NAME);
    timer = setTimeout(() => (name ? showTip(name) : hideTip()), 300);
    light(idOf(around(event, ORIGIN), "S") ?? pinned);
  });
  root.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") hideTip();
    light(pinned);
  });
  root.addEventListener("wheel", hideTip, { passive: true });
  root.addEventListener("click", (event) => {
    if (around(event, ".irview-tip") || getSelection()?.isCollapsed === false) return;
    const [name, line] = [around(event, NAME), around(event, ORIGIN)];
    if (name) toggle(idOf(name, "UD"));
    if (line) align(root, line);
    pinned = idOf(line, "S") ?? "";
    light(pinned);
  });

  // The keys are ours only if the keyboard brought the focus here. After a click they stay JupyterLab's.
  root.addEventListener("focus", () => {
    root.toggleAttribute("data-lm-suppress-shortcuts", root.matches(":focus-visible"));
  });
  root.addEventListener("blur", () => root.removeAttribute("data-lm-suppress-shortcuts"));
  root.addEventListener("keydown", (event) => {
    if (event.target !== root || !root.hasAttribute("data-lm-suppress-shortcuts") || isShortcut(event)) return;
    const id = idOf(cursor ?? null, "UD");
    /** @type {(selector: string, by: number) => void} */
    const step = (selector, by) => {
      const names = [...root.querySelectorAll(selector)];
      const at = cursor?.isConnected ? names.indexOf(cursor) + by : 0;
      goTo(names.at(at % names.length));
      if (cursor) showTip(cursor);
    };
    if (event.key === "ArrowRight" || event.key === "ArrowLeft") step(NAME, event.key === "ArrowLeft" ? -1 : 1);
    else if (event.key === "n" && id) step(`.U${id},.D${id}`, 1);
    else if (event.key === "d" && cursor) goTo(definitions(cursor)[0] ?? cursor);
    else if (event.key === "Enter" && id) toggle(id);
    else if (event.key === "Escape") {
      marks.clear();
      paint();
      onMark();
      goTo(undefined);
      root.removeAttribute("data-lm-suppress-shortcuts");
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });

  return (/** @type {Marks} */ others) => {
    hideTip();
    marks = others;
    paint();
  };
}
