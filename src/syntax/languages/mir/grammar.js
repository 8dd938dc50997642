import { as, lineComment, lineGrammar, quoted, re, then, words } from "../common.js";

const name = /[a-z_]\w*/;

export default lineGrammar({
  name: "mir",
  plain: /[,()<>\[\]{};:&*=.!]/,
  tokens: {
    // The bar starts the text beside an allocation's bytes.
    comment: lineComment(/\/\/|│/),
    string: re`b?${quoted}|'([^'\\\r\n]|\\[^\r\n][^'\r\n ]*)'`,
    lifetime: /'\w+/,
    // <impl at lib.rs:7:1: 7:35>
    location: /\w+\.rs(:\d+:\d+(: +\d+:\d+)?)?/,
    number: /-?\d\w*(\.\d\w*)?/,
    local: /_\d+/,
    block: /bb\d+/,
    constant: words("true false"),
    debug: "debug",
    keyword: words(`
      fn let mut const static scope move copy as raw dyn impl for unsafe at inlined
      goto switchInt return unreachable drop assert resume unwind continue otherwise success
      cleanup terminate discriminant Storage(Live|Dead) (Add|Sub|Mul)(WithOverflow|Unchecked)?
      Div Rem Sh[lr](Unchecked)? Bit(And|Or|Xor) Eq Ne Lt Le Gt Ge Cmp Not Neg Offset PtrMetadata`),
    primitive: words(String.raw`[iuf]\d+ [iu]size bool char str`),
    type: /[A-Z]\w*/,
    _module: re`${name}::`,
    name,
  },
  states: { start: { debug: then("debug") }, debug: { name: as("local") } },
});
