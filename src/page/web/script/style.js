// The rules that only the script needs. Without it, an output has its inline styles alone.

import { make } from "./dom.js";

const STYLE = `
[data-irview] :is(pre,svg) :is([class^=U],[class^=D]){cursor:pointer}
[data-irview]:not([data-lm-suppress-shortcuts]){outline:0}
[data-irview] .irview-cursor{outline:2px solid #0082ff!important;border-radius:2px}
[data-irview] tspan.irview-cursor{text-decoration:underline}
.irview-tip{position:fixed;inset:auto;margin:0;max-width:min(90vw,110ch);max-height:40vh;overflow:auto;
padding:5px 8px;border:1px solid #8888;border-radius:6px;box-shadow:0 4px 14px #0004;
font:12px/1.4 Menlo,Consolas,monospace;white-space:pre-wrap;overflow-wrap:anywhere}
.irview-tip>div *{display:inline!important;margin:0!important;padding:0!important;border:0!important;outline:0!important;background:none!important}
.irview-tip button,.irview-tools button{font:12px system-ui,sans-serif;color:inherit;background:#8882;
border:1px solid #8886;border-radius:5px;padding:2px 8px;cursor:pointer}
.irview-tip button{margin-top:4px}
.irview-tools{display:flex;gap:4px;justify-content:end;margin-bottom:4px}
.irview-view{max-height:75vh;overflow:auto;cursor:grab;user-select:none}
.irview-view>svg{display:block;margin:auto;max-width:none;background:none}
.irview-label{display:none}
@media screen{.irview-small :is(.block,.node,.edge)>text:not(.irview-label){display:none}
.irview-small .irview-label{display:block}}
.irview-view .irview-reach{stroke:#0000;stroke-width:12;fill:none;stroke-dasharray:none}
.irview-view .edge:hover>path[fill=none]{stroke:#0082ff;stroke-width:4}
.irview-view .irview-end>rect:first-child{stroke:#0082ff;stroke-width:3}
.irview-small .edge>path[fill=none],.irview-small g>rect:first-child{vector-effect:non-scaling-stroke}
@media(pointer:coarse){.irview-tip button,.irview-tools button{padding:8px 14px}}
@media print{.irview-tools{display:none}.irview-view{max-height:none}.irview-view>svg{width:auto!important;max-width:100%;height:auto!important}}`;

export function addStyle() {
  if (!document.querySelector("style.irview-style")) {
    document.head.append(make("style", { className: "irview-style" }, STYLE));
  }
}
