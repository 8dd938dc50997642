// Colours an editor with the spans that the server finds. Until its answer is in, the old colours
// move with the text.

/** @import { Text } from "@codemirror/state" */
/** @import { DecorationSet, EditorView, ViewUpdate } from "@codemirror/view" */

/** This much before the screen is sent too, since a comment may have been opened there. */
const CONTEXT = 20_000;

/** What lies further on, which takes very long lines, stays plain. */
const MOST = 500_000;

/**
 * @param {import("./plugin.js").Packages} packages
 * @param {Record<string, string>} styles The CSS of each scope.
 * @param {(path: string, init: RequestInit) => Promise<unknown>} ask
 */
export function colouring({ language, view: { Decoration, ViewPlugin } }, styles, ask) {
  /** @param {string} scope */
  const mark = (scope) => Decoration.mark({ attributes: { style: styles[scope] ?? "", "data-scope": scope } });
  const marks = new Map(Object.keys(styles).map((scope) => [scope, mark(scope)]));

  /**
   * @param {EditorView} view
   * @param {{language: string, start: number}} ir Its language, and where it starts.
   */
  async function decorate({ state: { doc }, viewport }, ir) {
    const from = Math.max(ir.start, doc.lineAt(Math.max(0, viewport.from - CONTEXT)).from);
    const body = doc.sliceString(from, Math.min(viewport.to + CONTEXT, from + MOST));
    const answer = await ask(`spans/${encodeURIComponent(ir.language)}`, { method: "POST", body });
    const ranges = ir.start ? [mark("attribute.metadata").range(0, ir.start)] : [];
    let at = from;
    for (const [scope, text] of /** @type {{spans: [string | null, string][]}} */ (answer).spans) {
      const found = marks.get(scope ?? "");
      if (found) ranges.push(found.range(at, at + text.length));
      at += text.length;
    }
    return Decoration.set(ranges);
  }

  /** @param {(doc: Text) => {language: string, start: number} | undefined} find */
  function colours(find) {
    class Colours {
      /** @type {DecorationSet} */
      decorations = Decoration.none;
      /** @type {import("@codemirror/state").ChangeDesc[] | undefined} The edits since we asked, while we wait. */
      edits;
      isStale = false;

      /** @param {EditorView} view */
      constructor(view) {
        this.refresh(view);
      }

      /** @param {ViewUpdate} update */
      update({ view, changes, docChanged, viewportChanged }) {
        if (!docChanged && !viewportChanged) return;
        this.decorations = this.decorations.map(changes);
        this.edits?.push(changes);
        this.refresh(view);
      }

      /**
       * One question is open at a time.
       * @param {EditorView} view
       */
      async refresh(view) {
        const ir = find(view.state.doc);
        if (!ir) this.decorations = Decoration.none;
        this.isStale = this.edits !== undefined;
        if (!ir || this.isStale) return;
        this.edits = [];
        try {
          const found = await decorate(view, ir);
          this.decorations = this.edits.reduce((set, changes) => set.map(changes), found);
        } finally {
          this.edits = undefined;
        }
        if (this.isStale) this.refresh(view);
        view.dispatch();
      }
    }
    return ViewPlugin.fromClass(Colours, { decorations: (own) => own.decorations });
  }

  const plain = language.StreamLanguage.define({ token: (line) => line.skipToEnd() ?? null });
  return { plain, colours };
}
