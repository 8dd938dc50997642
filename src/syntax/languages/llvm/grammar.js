import {
  as, blockComment, decimal, lineComment, lineGrammar, quoted, re, stay, then, words,
} from "../common.js";

const name = /[-\w$.]+/;
const bare = /[\w$.][-\w$.]*/;
const variable = /\[\[[A-Z_#$]([^\[\] \r\n]|\[[^\[\] \r\n]*\])*\]\]/;
const identifier = re`${name}|${quoted}`;

// An opcode is whatever word comes first, so next year's instructions need no entry here.
const operation = {
  word: as("opcode"),
  typed_opcode: then("operand_type"),
  tail: then("operation"),
};

export default lineGrammar({
  name: "llvm",
  plain: /[,()<>\]}*|]/,
  tokens: {
    comment: re`${lineComment(/;/)}|${blockComment}`,
    // What follows FileCheck's prefix is IR, with `[[X:%.*]]` for a value and `{{.*}}` for anything.
    check: token(prec(1, /;+ *(CHECK[-\w]*|[A-Z][A-Z\d_]*(-[A-Z\d_]+)+):/)),
    string: re`c?${quoted}|\{\{[.\[(%#$^][^}\r\n]*\}\}`,
    number: re`[-+]?${decimal}|[usf]?0x[KLMHR]?[0-9a-fA-F]+`,
    // Front ends name their types `%struct.node` or `%"core::fmt::Error"`.
    named_type: /%(struct|class|union)\.[-\w$.]+|%"((struct|class|union)\.|[^"\r\n]*::)[^"\r\n]*"/,
    local: re`%${identifier}|%?${variable}`,
    global: re`[@$]${identifier}`,
    metadata: /![-\w$.\\]*|\^\d+|#[a-z]\w*/,
    attribute_group: /#\d+/,
    field: re`(${bare}|"[^"\r\n]*"):`,
    type: words(String.raw`
      [ib]\d+ ptr void half bfloat float double fp\d+ x\d+_(fp\d+|amx|mmx) ppc_fp\d+
      token metadata opaque`),
    label_type: "label",
    type_keyword: "type",
    constant: words("true false null none undef poison zeroinitializer"),
    enumerator: /(DW_|DIFlag|DISPFlag|CSK_)\w+/,
    keyword: words("define declare global constant alias ifunc attributes target to unwind from asm"),
    typed_opcode: words("alloca load getelementptr"),
    tail: words("tail musttail notail"),
    _times: words("x vscale"),
    word: /[a-zA-Z_][\w.]*/,
    // Takes what `field` scanned in vain, or a long run of dots would be scanned once per dot.
    _bare: bare,
    _equals: "=",
    _bracket: "[",
    _brace: "{",
  },
  heads: ($) => [seq(alias($.local, $.named_type), $._equals, $.type_keyword)],
  states: {
    start: { ...operation, field: as("label"), local: then("result"), check: stay, _other: stay },
    result: { _equals: then("definition") },
    definition: operation,
    operation: { word: as("opcode") },
    // getelementptr inbounds %Pair, ptr %p
    operand_type: { word: stay, local: as("named_type") },
    rest: { label_type: then("target"), _bracket: then("incoming_value") },
    target: { local: as("label"), named_type: as("label") },
    // phi i32 [ %value, %block ]
    incoming_value: Object.fromEntries(
      ["local", "global", "number", "constant"].map((token) => [token, then("target")]),
    ),
  },
});
