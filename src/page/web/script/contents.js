// A page's contents, and the anchors of its lines.

import { around, isShortcut, make, reveal } from "./dom.js";
import { findUnpacking } from "./packed.js";

/**
 * A search box, which the key `/` goes to.
 * @param {string} placeholder
 * @param {(matches: (text: string) => boolean) => void} onSearch
 */
export function searchBox(placeholder, onSearch) {
  const box = make("input", { type: "search", placeholder, ariaLabel: placeholder });
  box.oninput = () => {
    const words = box.value.toLowerCase().split(" ");
    onSearch((text) => words.every((word) => text.toLowerCase().includes(word)));
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || around(event, "input") || isShortcut(event)) return;
    event.preventDefault();
    box.focus();
  });
  return box;
}

async function followAddress() {
  const target = await findUnpacking(decodeURIComponent(location.hash.slice(1)));
  document.querySelector(".target")?.classList.remove("target");
  target?.classList.add("target");
  // The pieces around it take their true heights only once they are in view.
  for (let frame = 0; target && frame < 4; frame++) {
    reveal(target, target.matches(".line") ? "center" : "start");
    await new Promise(requestAnimationFrame);
  }
}

export function watchContents() {
  const nav = document.getElementById("contents");
  const links = [...(nav?.querySelectorAll("a") ?? [])];
  const box = searchBox("Filter", (matches) => {
    for (const link of links) link.hidden = !matches(link.title);
  });
  box.addEventListener("keydown", (event) => event.key === "Enter" && links.find((link) => !link.hidden)?.click());
  nav?.prepend(box);
  nav?.addEventListener("click", (event) => around(event, "a") && nav.togglePopover(false));

  // A line's number is drawn outside its box.
  addEventListener("click", (event) => {
    const line = around(event, ".line[id]");
    if (!line || event.clientX >= line.getBoundingClientRect().left) return;
    history.replaceState(null, "", `#${line.id}`);
    document.querySelector(".target")?.classList.remove("target");
    line.classList.add("target");
  });
  addEventListener("hashchange", followAddress);
  if (location.hash) followAddress();
}
