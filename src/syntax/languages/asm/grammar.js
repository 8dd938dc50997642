import { as, blockComment, lineComment, lineGrammar, quoted, re, stay, then } from "../common.js";
import { modifier, prefix, register, size } from "./tokens.js";

const name = /[a-zA-Z_.][\w.$]*/;

// Whatever word comes first is an opcode, even `bl`, which is also one of x86's registers.
const operation = {
  symbol: as("opcode"),
  register: as("opcode"),
  modifier: as("opcode"),
  prefix: then("prefixed"),
  predicate: then("prefixed"),
};

export default lineGrammar({
  name: "asm",
  plain: /[,()\[\]{}+*!]/,
  tokens: {
    // In AArch64, `#16` is a number. In SASS, a semicolon ends the instruction.
    comment: re`${lineComment(/\/\/|;[^\r\n]|#[ \ta-zA-Z#]|@[ \t]/)}|${blockComment}`,
    // What SASS has before an instruction, for the scheduler: `--:-:1:-:2`.
    control: /[-0-9a-f]+:[-\d]+:[-\d]+:[-Y]:[0-9a-f]+/,
    string: quoted,
    number: /[$#]?-?\d[\w.]*([eE][-+]\d+)?/,
    predicate: /@!?U?P(\d+|T)/,
    modifier,
    register,
    size,
    prefix,
    local_label: /\.L[\w.$]*|L(BB|tmp|loh|func)\w*/,
    definition: re`${name}:|\d+:`,
    directive: /\.[\w.]+/,
    symbol: name,
  },
  states: {
    start: { ...operation, definition: as("label", "labelled"), control: stay, comment: stay },
    labelled: operation,
    prefixed: { symbol: as("opcode") },
  },
});
