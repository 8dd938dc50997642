// Tells JupyterLab which cells and files are IR, and gives untrusted outputs their clicks.

import { colouring } from "./colouring.js";

/**
 * @typedef {object} Packages
 * @property {typeof import("@codemirror/language")} language
 * @property {typeof import("@codemirror/state")} state
 * @property {typeof import("@codemirror/view")} view
 * @typedef {{name: string, title: string, aliases: string[], extensions: string[]}} Language
 * @typedef {{languages: Language[], styles: Record<string, string>, script: string}} Settings
 */

/**
 * Runs our own script on each output that has not run it. Nothing in it comes from the notebook.
 * @param {string} script
 */
function watchOutputs(script) {
  /** @param {Node} node */
  const hasOutput = (node) => node instanceof Element && node.matches(".irview-live,:has(.irview-live)");
  new MutationObserver((changes) => {
    if (!changes.some((change) => [...change.addedNodes].some(hasOutput))) return;
    document.head.appendChild(Object.assign(document.createElement("script"), { textContent: script })).remove();
  }).observe(document.body, { childList: true, subtree: true });
}

/**
 * The language that a cell's header names.
 * @param {Language[]} languages
 * @param {import("@codemirror/state").Text} cell
 */
function fromHeader(languages, cell) {
  const [header, word] = /^\s*%%([^\s|]+).*\n?/.exec(cell.sliceString(0, 10_000)) ?? [];
  const name = word?.toLowerCase() ?? "";
  const found = languages.find((own) => [own.name, ...own.aliases, ...own.extensions].includes(name));
  return header && found ? { language: found.name, start: header.length } : undefined;
}

/** @param {(name: string) => Promise<unknown>} load Gives one of JupyterLab's packages. */
export async function makePlugin(load) {
  const names = ["language", "state", "view"];
  const loaded = await Promise.all(names.map(async (name) => [name, await load(`@codemirror/${name}`)]));
  const packages = /** @type {Packages} */ (Object.fromEntries(loaded));
  const editors = /** @type {typeof import("@jupyterlab/codemirror")} */ (await load("@jupyterlab/codemirror"));
  const { ServerConnection } = /** @type {typeof import("@jupyterlab/services")} */ (
    await load("@jupyterlab/services")
  );

  /** @type {import("@jupyterlab/application").JupyterFrontEndPlugin<void>} */
  const plugin = {
    id: "irview:plugin",
    description: "Colours IR as it is typed, and answers clicks in irview's outputs.",
    autoStart: true,
    requires: [editors.IEditorExtensionRegistry, editors.IEditorLanguageRegistry],
    /**
     * @param {import("@jupyterlab/codemirror").IEditorExtensionRegistry} extensions
     * @param {import("@jupyterlab/codemirror").IEditorLanguageRegistry} registry
     */
    async activate(app, extensions, registry) {
      const server = app.serviceManager.serverSettings;
      /** @type {(path: string, init?: RequestInit) => Promise<unknown>} */
      const ask = async (path, init = {}) => {
        const response = await ServerConnection.makeRequest(`${server.baseUrl}irview/${path}`, init, server);
        if (!response.ok) throw await ServerConnection.ResponseError.create(response);
        return response.json();
      };
      const { languages, styles, script } = /** @type {Settings} */ (await ask("settings"));
      const { plain, colours } = colouring(packages, styles, ask);
      watchOutputs(script);

      // This hides the kernel's own language for as long as a cell has our header.
      const inCells = [
        packages.state.Prec.highest(
          packages.language.language.computeN(["doc"], ({ doc }) => (fromHeader(languages, doc) ? [plain] : [])),
        ),
        // The facet must never be empty.
        packages.state.Prec.lowest(plain),
        colours((cell) => fromHeader(languages, cell)),
      ];
      extensions.addExtension({
        name: "irview",
        factory: ({ inline, model }) =>
          editors.EditorExtensionRegistry.createImmutableExtension(
            inline && !/markdown|gfm/.test(model.mimeType) ? inCells : [],
          ),
      });

      const taken = registry.getLanguages().flatMap((own) => own.extensions ?? []);
      for (const { name, title, extensions: all } of languages) {
        const [own, mime] = [all.filter((extension) => !taken.includes(extension)), `text/x-irview-${name}`];
        if (own.length === 0) continue;
        const support = new packages.language.LanguageSupport(
          plain,
          colours(() => ({ language: name, start: 0 })),
        );
        const spellings = own.flatMap((extension) => [extension, extension.toUpperCase()]);
        registry.addLanguage({ name: `irview-${name}`, displayName: title, mime, extensions: spellings, support });
      }
    },
  };
  return plugin;
}
