import {
  as, blockComment, decimal, lineComment, lineGrammar, quoted, re, stay, then, words,
} from "../common.js";

const name = /[a-zA-Z_][-\w.]*/;

export default lineGrammar({
  name: "hlo",
  plain: /[,()<>\[\]{}:]/,
  tokens: {
    comment: re`${lineComment(/\/\//)}|${blockComment}`,
    string: quoted,
    number: re`-?(${decimal}|inf)|nan`,
    // f32[8,10]{1,0}
    type: /([suc]\d+|b?f\d+\w*|pred|token)\[[\d,<=? ]*\]?(\{[\w,:()#*]*\}?)?/,
    constant: words("true false"),
    keyword: words("HloModule ENTRY ROOT"),
    callee_attribute: re`${words("to_apply calls body condition select scatter")}=`,
    attribute: re`${name}=`,
    name: re`%?${name}`,
    _equals: "=",
  },
  heads: ($) => [seq($.name, $._equals, optional($._in_definition))],
  states: {
    start: { keyword: stay, name: as("computation") },
    // The type may be a tuple, with comments that number its parts.
    definition: { name: as("opcode"), otherwise: stay },
    rest: { callee_attribute: then("callee") },
    callee: { name: as("computation") },
  },
});
