import { as, lineComment, lineGrammar, quoted, re, stay, then, words } from "../common.js";

export default lineGrammar({
  name: "wat",
  plain: /[)]/,
  tokens: {
    comment: re`${lineComment(/;;/)}|\(;([^;\n]|;+[^;)\n])*;*(;\))?`,
    string: quoted,
    number: /[-+]?(\d[\w.]*([eEpP][-+]\d+)?|inf|nan(:\w+)?)/,
    name: /\$[^\s"();]+/,
    type: words(String.raw`[ifv]\d+ (func|extern|any|eq|exn)ref`),
    call: words("func call return_call ref\\.func start"),
    branch: words("block loop if br br_if br_table"),
    option: /(offset|align)=/,
    keyword: /[a-z][\w.]*/,
    _paren: "(",
  },
  states: {
    start: { _paren: stay, call: then("callee"), branch: then("target") },
    rest: { call: then("callee"), branch: then("target") },
    callee: { name: as("function") },
    target: { name: as("label") },
  },
});
