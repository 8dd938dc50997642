import { as, blockComment, decimal, lineComment, lineGrammar, quoted, re } from "../common.js";

export default lineGrammar({
  name: "llvm_mir",
  plain: /[,()<>\[\]{}=+]/,
  tokens: {
    comment: re`${lineComment(/[#;]/)}|${blockComment}`,
    string: quoted,
    // The place of an instruction among the slot indexes.
    slot: /\d+B/,
    number: re`-?${decimal}|0x[0-9a-fA-F]+`,
    block: /%?bb\.\d+[\w.]*/,
    register: /[%$][-\w.]+/,
    global: re`[@&]([\w$.]+|${quoted})`,
    metadata: /![\w.]*/,
    type: /:[a-z_]\w*|[isp]\d+|ptr/,
    // A target's opcodes have capitals, as in `ADD32rr` and `t2LDRi12`, and flags have none.
    opcode: /[a-z\d_]*[A-Z]\w*/,
    flag: /\w[-\w]*/,
  },
  states: { start: {} },
});
