// Reads the pools that web/pool.rs writes.

import { unpack } from "./packed.js";

/** @typedef {Awaited<ReturnType<typeof readPool>>} Pool */

/** @param {string} packed */
export async function readPool(packed) {
  const [head = "", ...units] = (await unpack(packed)).split("\0");
  const tags = new Map(head.split("\x02").map((tag) => [tag[0], tag.slice(1)]));
  const fragments = (units.pop() ?? "").split("\n").map((fragment) => fragment.split("\x02"));
  return {
    /** @type {import("./names.js").Marks} */
    marks: new Map(),

    /** @param {number} fragment */
    touched: (fragment) => fragments[fragment]?.[2]?.split(" ") ?? [],

    /** @param {number} fragment */
    html(fragment) {
      const [runs = "", stream = ""] = fragments[fragment] ?? [];
      let [html, at] = ["", 0];
      for (const [, step, length] of runs.matchAll(/(\S+) (\S+) /g)) {
        at += Number(step) + Number(length);
        html += units.slice(at - Number(length), at).join("");
      }
      const parts = html.replace(/\p{Cc}/gu, (code) => tags.get(code) ?? code).split("\x01");
      const spellings = new Map();
      let [x, y] = [0, 0];
      for (const [index, filling] of stream.split("<").slice(0, -1).entries()) {
        const before = parts[index] ?? "";
        if (before.endsWith(">")) {
          const id = before.slice(before.lastIndexOf('="') + 3, -2);
          if (filling) spellings.set(id, filling);
          parts[index] += spellings.get(id);
        } else {
          const [across, down] = filling.split(" ");
          [x, y] = [x + Number(across), y + Number(down)];
          parts[index] += `x="${x}" y="${y}"`;
        }
      }
      return parts.join("");
    },
  };
}
