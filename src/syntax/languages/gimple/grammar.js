import { as, blockComment, lineComment, lineGrammar, quoted, re, words } from "../common.js";

const name = /[a-zA-Z_][\w.]*/;

export default lineGrammar({
  name: "gimple",
  plain: /[,){};:\]]/,
  tokens: {
    comment: re`${lineComment(/;;|\/\//)}|${blockComment}`,
    debug: lineComment(/# DEBUG/),
    string: quoted,
    // How often something runs, or where it came from.
    estimate: /\[((local )?count: [^\]\r\n]*\]?|\d+\.\d+%\]|INV\]|[\w.\/]+:\d+:\d+( discrim \d+)?\])/,
    number: /-?\d[\w.]*(e[-+]\d+)?/,
    label: /<(bb \d+|[LD]\.?\d+)>/,
    keyword: words(`if else goto return switch case default try catch finally resx PHI MEM CLOBBER [A-Z_]+_EXPR`),
    type: words(`void char short int long float double signed unsigned _Bool bool const volatile struct union enum static
      s?size_?t(ype)? u?int\\d+_t vector`),
    arguments: /\(/,
    // With the block that it comes from, in a PHI. Any other name before a bracket is a function.
    value: re`\.?${name}(\((D|\d+)\))?`,
    operator: /[-+*\/%=<>!&|^~?]/,
  },
  // The query joins a name to the bracket after it, and must not reach back to the line above.
  states: { start: { arguments: as("opening"), _other: as("opening") } },
});
