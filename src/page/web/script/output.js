// Starts the script in a notebook or an export. Each copy takes the outputs that no other has.

import { watchGraphs } from "./graph.js";
import { watchNames } from "./names.js";
import { addStyle } from "./style.js";

addStyle();
for (const root of document.querySelectorAll("div.irview-live:not([data-irview])")) {
  watchNames(/** @type {HTMLElement} */ (root));
  watchGraphs(root);
}
