// What JupyterLab loads: a container, as webpack's Module Federation defines one. The extension needs
// only packages that JupyterLab shares, so it is served as it is written, and building it takes no Node.js.

(() => {
  const address = new URL("plugin.js", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  /** @type {Record<string, Record<string, {get(): Promise<() => unknown>}>>} */
  let shared = {};
  /** @param {string} name */
  const load = async (name) => (await Object.values(shared[name] ?? {})[0]?.get())?.();

  const container = {
    /** @param {typeof shared} scope */
    init(scope) {
      shared = scope;
    },
    async get() {
      const plugin = await (await import(address)).makePlugin(load);
      return () => ({ __esModule: true, default: plugin });
    },
  };
  const host = /** @type {{_JUPYTERLAB?: Record<string, unknown>}} */ (globalThis);
  host._JUPYTERLAB ??= {};
  host._JUPYTERLAB.irview = container;
})();
