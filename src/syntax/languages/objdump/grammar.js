import { as, lineComment, lineGrammar, re, stay, then, words } from "../common.js";
import { modifier, prefix, register, size } from "../asm/tokens.js";

const operation = { word: as("opcode"), register: as("opcode"), modifier: as("opcode"), prefix: then("prefixed") };

export default lineGrammar({
  name: "objdump",
  plain: /[,()\[\]{}+*!]/,
  tokens: {
    comment: lineComment(/\/\/|; |@ /),
    heading: lineComment(/Disassembly of section|(Dump|End) of assembler/),
    // The address, with any bytes. Those end with a tab, but so may an opcode such as `add`.
    gutter: re`(${/(=> +)?0x[0-9a-f]+ +<[^\r\n\t]*\t/}|${/(0x)?[0-9a-f]+:/})${/([ \t]?([0-9a-f]+ |[a-f]*\d)[0-9a-f ]*\t)?/}`,
    function: /(0x)?[0-9a-f]+ +<[^\r\n\t]*/,
    symbol: /<[^\r\n]*/,
    relocation: /(R|IMAGE_REL|\w+_RELOC)_\w+/,
    number: /[$#]?-?\d[\w.]*/,
    register,
    size,
    modifier,
    prefix: re`${prefix}|${words("bnd cs data16")}`,
    word: /[a-zA-Z_.][\w.$@]*/,
    path: /\/[^\r\n\/][^\r\n]*/,
  },
  states: {
    start: { gutter: then("instruction"), function: as("header") },
    instruction: operation,
    prefixed: { word: as("opcode"), prefix: stay },
  },
});
