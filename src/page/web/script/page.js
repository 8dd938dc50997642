// Starts the script in a page of our own.

import { watchContents } from "./contents.js";
import { explore } from "./explorer.js";
import { watchGraphs } from "./graph.js";
import { watchNames } from "./names.js";
import { watchPacked } from "./packed.js";
import { addStyle } from "./style.js";

addStyle();
for (const root of document.querySelectorAll("div.irview-live")) {
  watchNames(/** @type {HTMLElement} */ (root));
  watchGraphs(root);
}
watchPacked();
const explorer = document.querySelector("div#explorer");
if (explorer instanceof HTMLElement) explore(explorer);
else watchContents();
