// The pass explorer. web/explorer.rs writes its data, and all the HTML that it shows.

import { searchBox } from "./contents.js";
import { around, button, isShortcut, make } from "./dom.js";
import { showGraph } from "./graph.js";
import { watchNames } from "./names.js";
import { unpack } from "./packed.js";
import { readPool } from "./pool.js";
import { rowList } from "./rows.js";

/**
 * @typedef {number | null} Index
 * @typedef {[number, Index, number, string, Index, number[] | null, string, number, Index, Index, Index]} Stored
 * @typedef {ReturnType<typeof readStop>} Stop
 */

const VIEWS = ["diff", "whole", "graph"];
const VIEW_NAMES = ["Diff", "IR with blame", "Graph"];
const ABSENT = [
  "The log shows no change here.",
  "The log has no dump of this whole function just after this pass.",
  "There is no graph: it takes a dump of a whole function, of at most 150 blocks. `irview cfg` draws larger ones.",
];

/** @param {Stored} stored */
function readStop([index, holder, depth, pass, unit, stat, remark, pack, ...fragments]) {
  return { index, holder, depth, pass, unit, stat, remark, pack, fragments };
}

/** @param {Stop} stop */
function counts({ stat }) {
  return stat ? [make("ins", {}, `+${stat[0]}`), make("del", {}, `-${stat[1]}`)] : [];
}

/** @param {HTMLElement} data */
export async function explore(data) {
  /** @type {[string, string[], string[][], Stored[]]} */
  const [summary, notices, functions, stored] = JSON.parse(await unpack(data.dataset.index ?? ""));
  const stops = stored.map(readStop);
  const canOpen = (/** @type {Stop} */ stop) => stop.fragments.some((fragment) => fragment !== null);
  const caption = (/** @type {Index} */ unit) => functions[unit ?? -1]?.[0] ?? "";
  const holderOf = new Map(stops.map((stop) => [stop.index, stop.holder]));
  /** @type {Map<number, import("./pool.js").Pool>} */
  const packs = new Map();
  /** @type {Stop[]} */
  let listed = [];
  /** @type {Stop | undefined} */
  let current;
  /** @type {Index} The function that the list is kept to. */
  let only = null;
  let view = 0;
  let matches = (/** @type {string} */ _text) => true;

  /** @param {Stop | undefined} stop */
  const address = (stop, inView = view, inOnly = only) => {
    const place = new URLSearchParams({ pass: `${stop?.index ?? 0}` });
    const twins = stops.filter((other) => other.index === stop?.index && other.unit === stop.unit);
    if (stop?.unit != null) place.set("function", functions[stop.unit]?.[1] ?? "");
    if (stop && twins.indexOf(stop) > 0) place.set("part", `${twins.indexOf(stop)}`);
    if (inView > 0) place.set("view", `${VIEWS[inView]}`);
    if (inOnly !== null) place.set("only", "1");
    return `#${place}`;
  };
  const go = (stop = current, inView = view, inOnly = only) => {
    history.replaceState(null, "", address(stop, inView, inOnly));
    return show(stop, inView, inOnly);
  };

  const functionList = rowList("functions", (/** @type {Index} */ unit) => {
    const first = () => stops.find((stop) => canOpen(stop) && (unit === null || stop.unit === unit));
    const row = button(caption(unit) || "All functions", caption(unit), () => {
      go(unit === null || unit === current?.unit ? current : first(), view, unit);
    });
    row.ariaCurrent = `${unit === only}`;
    return row;
  });
  const passList = rowList("passes", (/** @type {Stop} */ stop) => {
    const row = button("", `${stop.pass} ${caption(stop.unit)} ${stop.remark}`, () => go(stop));
    const name = make(
      "span",
      {},
      make("span", {}, stop.pass),
      make("small", {}, only === null ? caption(stop.unit) : ""),
    );
    name.style.paddingLeft = `${Math.min(stop.depth, 6) * 10}px`;
    row.append(make("small", {}, `${stop.index || ""}`), name);
    const pack = packs.get(stop.pack);
    const touched = pack?.marks.size ? pack.touched(stop.fragments[0] ?? -1) : [];
    for (const [id, colour] of pack?.marks ?? []) {
      if (!touched.includes(`U${id}`)) continue;
      row.appendChild(make("b", { title: "Touched a marked name" }, "●")).style.color = colour;
    }
    row.append(...counts(stop));
    row.disabled = !canOpen(stop) && !stop.remark;
    row.ariaCurrent = `${stop === current}`;
    return row;
  });
  const relist = () => {
    const isWanted = (/** @type {Stop} */ stop) =>
      (only === null || stop.unit === only) && matches(`${stop.pass} ${caption(stop.unit)}`);
    const [wanted, holders] = [new Set(stops.filter(isWanted)), new Set()];
    for (const stop of wanted) {
      for (let up = stop.holder; up != null && !holders.has(up); up = holderOf.get(up) ?? null) holders.add(up);
    }
    listed = stops.filter((stop) => wanted.has(stop) || (holders.has(stop.index) && !canOpen(stop)));
    const units = [...functions.keys()].filter((unit) => unit === only || matches(caption(unit)));
    functionList.show([null, ...units], only);
    passList.show(listed, current);
  };
  /** @param {number} by */
  const step = (by) => {
    const open = listed.filter((stop) => canOpen(stop) || stop === current);
    const next = open[current ? open.indexOf(current) + by : 0];
    if (next) go(next);
  };

  const [heading, pane] = [make("h2"), make("div")];
  const root = make("div", { className: "pane" }, pane);
  const useMarks = watchNames(root, () => passList.show(listed));
  const tabs = VIEW_NAMES.map((name, index) => button(name, `Key: ${index + 1}`, () => go(current, index)));

  /** @type {(stop: Stop | undefined, inView: number, inOnly: Index) => Promise<void>} */
  const show = async (stop, inView, inOnly) => {
    const isRelisted = inOnly !== only;
    [current, view, only] = [stop, inView, inOnly];
    if (!stop) return;
    const pack = packs.get(stop.pack) ?? (await readPool(data.children[stop.pack]?.textContent ?? ""));
    if (!packs.has(stop.pack)) packs.set(stop.pack, pack);
    if (current !== stop || view !== inView) return;
    // A first dump has no diff, and other text has nothing else.
    const isSole = stop.stat === null && (view === 0 || stop.unit === null);
    const shown = isSole
      ? Math.max(
          0,
          stop.fragments.findIndex((own) => own !== null),
        )
      : view;
    const fragment = stop.fragments[shown] ?? null;
    const unit = caption(stop.unit) || (stop.stat ? "outside functions" : "");
    heading.replaceChildren(
      `${stop.index || ""} ${stop.pass} `,
      ...counts(stop),
      make("small", {}, unit, " ", stop.remark),
    );
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = `${index === shown}`;
    if (fragment === null) pane.replaceChildren(make("p", {}, `${ABSENT[shown]}`));
    else if (shown === 2) showGraph(pane, pack.html(fragment));
    else pane.innerHTML = pack.html(fragment);
    useMarks(pack.marks);
    if (shown === 0) root.scrollTo(0, 0);
    if (isRelisted) relist();
    else passList.show(listed, stop);
  };
  const followAddress = () => {
    const place = new URLSearchParams(location.hash.slice(1));
    const isNamed = (/** @type {Stop} */ stop) =>
      `${stop.index}` === place.get("pass") && (functions[stop.unit ?? -1]?.[1] ?? null) === place.get("function");
    const stop =
      stops.filter(isNamed)[Number(place.get("part"))] ?? stops.find((own) => own.stat) ?? stops.find(canOpen);
    return show(
      stop,
      Math.max(0, VIEWS.indexOf(place.get("view") ?? "")),
      place.has("only") ? (stop?.unit ?? null) : null,
    );
  };

  const search = searchBox("Search functions and passes", (test) => {
    matches = test;
    relist();
  });
  const side = make("nav", { id: "contents", popover: "auto" }, search, functionList.element, passList.element);
  side.append(make("small", {}, summary), ...notices.map((notice) => make("strong", {}, notice)));
  side.addEventListener("click", (event) => around(event, ".passes button") && side.togglePopover(false));
  const menu = make("button", { className: "menu", popoverTargetElement: side }, "Passes");
  const arrows = [button("↑", "Previous: K", () => step(-1)), button("↓", "Next: J", () => step(1))];
  const bar = make("div", { className: "bar" }, heading, make("div", {}, ...tabs, ...arrows));
  document.body.append(make("div", { className: "explorer" }, menu, side, bar, root));

  // A pass in the margin of blame leads to its diff.
  pane.onclick = (event) => {
    const index = Number.parseInt(around(event, ".blame a")?.textContent ?? "", 10);
    const author = stops.find((stop) => stop.index === index && stop.unit === current?.unit && canOpen(stop));
    if (author) go(author, 0);
  };
  addEventListener("keydown", (event) => {
    if (isShortcut(event) || around(event, "input")) return;
    if (event.key === "j" || event.key === "k") step(event.key === "j" ? 1 : -1);
    else if (VIEWS[Number(event.key) - 1]) go(current, Number(event.key) - 1);
  });
  addEventListener("hashchange", followAddress);
  await followAddress();
  relist();
}
