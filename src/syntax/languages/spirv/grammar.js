import { as, lineComment, lineGrammar, quoted, then, words } from "../common.js";

export default lineGrammar({
  name: "spirv",
  plain: /[|]/,
  tokens: {
    comment: lineComment(/;/),
    string: quoted,
    number: /-?\d[\w.]*([eEpP][-+]\d+)?/,
    id: /%[\w.]+/,
    op_label: "OpLabel",
    op_function: "OpFunction",
    op_type: /OpType\w+/,
    op_branch: words("OpBranch OpSelectionMerge OpLoopMerge"),
    op_branch_if: "OpBranchConditional",
    opcode: /Op[A-Z]\w*/,
    enumerant: /[a-zA-Z_]\w*/,
    _equals: "=",
  },
  // What a result is depends on the opcode after it.
  heads: ($) => [
    seq(alias($.id, $.label), $._equals, $.op_label),
    seq(alias($.id, $.type), $._equals, $.op_type),
    seq(alias($.id, $.function), $._equals, $.op_function),
  ],
  states: {
    start: { id: then("result"), op_branch: then("target"), op_branch_if: then("condition") },
    result: { _equals: then("definition") },
    definition: { opcode: then("result_type") },
    result_type: { id: as("type") },
    condition: { id: then("target") },
    target: { id: as("label", "second_target") },
    second_target: { id: as("label") },
  },
});
