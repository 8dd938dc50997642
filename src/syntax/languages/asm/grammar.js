import { as, blockComment, lineComment, lineGrammar, quoted, re, then, words } from "../common.js";

const name = /[a-zA-Z_.][\w.$]*/;

// Whatever word comes first is an opcode, even `bl`, which is also one of x86's registers.
const operation = {
  symbol: as("opcode"),
  register: as("opcode"),
  modifier: as("opcode"),
  prefix: then("prefixed"),
};

export default lineGrammar({
  name: "asm",
  plain: /[,()\[\]{}+*!]/,
  tokens: {
    // In AArch64, `#16` is a number.
    comment: re`${lineComment(/\/\/|;|#[ \ta-zA-Z#]/)}|${blockComment}`,
    string: quoted,
    number: /[$#]?-?\d[\w.]*([eE][-+]\d+)?/,
    register: re`%\w+|${words(String.raw`
      [re]?([abcd]x|[sd]i|[sb]p|ip) [abcd][lh] ([sd]i|[sb]p)l r\d+[bwd]? [xyz]mm\d+ [xw]zr
      [xwbhsdqvzpk]\d+(\.\d*[bhsdq]|\/[mz])?`)}`,
    size: words("byte word [dqxyz]word [xyz]mmword ptr BYTE WORD [DQ]WORD [XYZ]MMWORD PTR"),
    modifier: re`@\w+|:\w+:|${words("eq ne [lg][te] h[is] l[os] mi pl ls[lr] asr [su]xt[bhwx] mul vl")}`,
    prefix: words("lock rep(n?[ez])? notrack"),
    local_label: /\.L[\w.$]*|L(BB|tmp|loh|func)\w*/,
    definition: re`${name}:|\d+:`,
    directive: /\.[\w.]+/,
    symbol: name,
  },
  states: {
    start: { ...operation, definition: as("label", "labelled") },
    labelled: operation,
    prefixed: { symbol: as("opcode") },
  },
});
