import { as, blockComment, lineComment, lineGrammar, quoted, re, stay } from "../common.js";

export default lineGrammar({
  name: "ptx",
  plain: /[,()<>\[\]{};+|=]/,
  tokens: {
    comment: re`${lineComment(/\/\//)}|${blockComment}`,
    string: quoted,
    number: /-?\d[\w.]*/,
    register: /%[\w.]+/,
    predicate: /@!?%?\w+/,
    type: /\.([usbf]\d+(x\d+)?|bf\d+|pred|v\d+)/,
    directive: /\.\w+/,
    label: /\$L\w*:?|L?BB\d+_\d+:?|[a-zA-Z_$][\w$]*:/,
    // An opcode with its modifiers, as in `ld.shared::cta.f32`, or else a symbol.
    name: /[a-zA-Z_$][\w$]*(\.\w+(::\w+)*)*/,
  },
  states: { start: { name: as("opcode"), predicate: stay, label: stay } },
});
