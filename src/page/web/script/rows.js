// A list of any length. Only the rows that are in view exist.

import { make } from "./dom.js";

const ROW = 24;

/**
 * @template Item
 * @param {string} className
 * @param {(item: Item) => HTMLElement} draw
 */
export function rowList(className, draw) {
  const sheet = make("div");
  const element = make("div", { className: `rows ${className}` }, sheet);
  /** @type {Item[]} */
  let items = [];
  let shown = "";
  const redraw = (isStale = true) => {
    const first = Math.max(0, Math.floor(element.scrollTop / ROW / 20 - 1) * 20);
    const last = first + Math.ceil(element.clientHeight / ROW) + 60;
    if (!isStale && shown === `${first} ${last}`) return;
    shown = `${first} ${last}`;
    sheet.style.cssText = `height:${items.length * ROW}px;padding-top:${first * ROW}px`;
    sheet.replaceChildren(...items.slice(first, last).map(draw));
  };
  element.onscroll = () => redraw(false);
  new ResizeObserver(() => redraw(false)).observe(element);
  return {
    element,
    /**
     * @param {Item[]} others
     * @param {Item} [current] This one is brought into view.
     */
    show(others, current) {
      items = others;
      sheet.style.height = `${items.length * ROW}px`;
      const top = current === undefined ? -1 : items.indexOf(current) * ROW;
      if (top >= 0) {
        element.scrollTop = Math.min(top - ROW, Math.max(element.scrollTop, top + 2 * ROW - element.clientHeight));
      }
      redraw();
    },
  };
}
