import { as, decimal, lineComment, lineGrammar, quoted, re, stay, then, words } from "../common.js";

const name = /[a-zA-Z_][\w$]*/;
const suffix = /[-\w$.]+/;
const dotted = re`${name}(\.[\w$]+)+`;
const scalar = /[su]?i\d+|(b|t)?f\d+(E\d+M\d+[A-Z\d]*)?|index/;
const container = words("tensor memref vector complex tuple");

// The custom form is `dialect.op`, the generic one `"dialect.op"`.
const operation = { dotted_word: as("opcode"), string: as("opcode") };

export default lineGrammar({
  name: "mlir",
  plain: /[,()<>\]:+]/,
  tokens: {
    comment: lineComment(/\/\//),
    string: quoted,
    number: re`-?${decimal}|0x[0-9a-fA-F]+`,
    value: re`%${suffix}(#\d+|:\d+)?`,
    block: re`\^${suffix}`,
    symbol: re`@([\w$.]+|${quoted})`,
    location: /loc|#loc\d*/,
    attribute: /#[\w$.]+/,
    dialect_type: /![\w$.]+/,
    // The dimensions in `tensor<4x?xf32>` belong to the type.
    type: re`${scalar}|${container}|((\d+|\?|\*|\[\d+\])x)+(${scalar}|${container})?`,
    // The llvm dialect leaves its prefix off nested types.
    nested_type: words("none ptr struct array void"),
    constant: words("true false unit"),
    dimension: /[ds]\d+/,
    keyword: words(`
      module func return call attributes to step iter_args ins outs into else do
      affine_map affine_set dense sparse floordiv ceildiv mod`),
    _times: "x",
    dotted_word: dotted,
    word: name,
    _equals: "=",
  },
  states: {
    start: { ...operation, value: then("results") },
    results: { value: stay, _equals: then("definition") },
    // An op of the enclosing op's default dialect has no prefix.
    definition: { ...operation, word: as("opcode") },
    // A region on one line: `{ %0 = arith.constant 1 }`.
    rest: { _equals: then("inline_definition") },
    inline_definition: { dotted_word: as("opcode") },
  },
});
