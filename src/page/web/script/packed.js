// The pieces of a large page are packed, and are unpacked when there is need or time.

/** Past this many, pieces wait until they come into view. */
const MOST_UNPACKED = 1500;

/** @param {string} packed */
export function unpack(packed) {
  const stream = new Blob([Uint8Array.fromBase64(packed)]).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** @type {WeakMap<Element, Promise<void>>} */
const fillings = new WeakMap();

/** @param {Element} piece */
function fill(piece) {
  const read = async () => {
    piece.innerHTML = await unpack(piece.getAttribute("data-packed") ?? "");
    piece.removeAttribute("data-packed");
  };
  const filling = fillings.get(piece) ?? read();
  fillings.set(piece, filling);
  return filling;
}

/**
 * The element with this id, even if it is a line that is still packed.
 * @param {string} id
 */
export async function findUnpacking(id) {
  const [, prefix, line] = /^(.*[LO])(\d+)$/.exec(id) ?? [];
  for (const piece of document.querySelectorAll("[data-packed]")) {
    const [own, first, last] = piece.getAttribute("data-lines")?.split(" ") ?? [];
    const hasLine = own === prefix && Number(first) <= Number(line) && Number(line) <= Number(last);
    if (hasLine || piece.id === id) await fill(piece);
  }
  return document.getElementById(id);
}

export async function watchPacked() {
  const pieces = [...document.querySelectorAll("[data-packed]")];
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) fill(target);
    },
    { rootMargin: "100%" },
  );
  for (const piece of pieces) observer.observe(piece);
  // Searching the page and finding a definition need them all.
  for (const piece of pieces.slice(0, MOST_UNPACKED)) {
    await new Promise((resume) => setTimeout(resume));
    await fill(piece);
    observer.unobserve(piece);
  }
}
