import { as, decimal, lineComment, lineGrammar, quoted, re, then, words } from "../common.js";

const name = /[a-zA-Z_\u00A1-\uFEFE\uFF00-\uFFFF][\w\u00A1-\uFEFE\uFF00-\uFFFF]*/;
const path = re`${name}(\.${name})*`;
const dialect = words("T Tx R I");
const dtype = re`(u?int|b?float)\d+(_e\d+m\d+[a-z\d]*)?(x(vscalex)?\d+)?|e\d+m\d+_float\d+|bool|handle`;

// Inside a closed triple-quoted string, line breaks reach the grammar as "\r".
const triple = (q) => new RegExp(String.raw`${q}{3}(${q}{0,2}([^${q}\\\n]|\\[^\n]))*(${q}{3})?`);
const singleQuoted = /'([^'\\\r\n]|\\[^\r\n])*'?/;

export default lineGrammar({
  name: "tvmscript",
  plain: /[,()\[\]{}:;]/,
  tokens: {
    comment: lineComment(/#/),
    dtype: re`"${dtype}"|'${dtype}'|${dialect}\.${dtype}`,
    string: re`[rbfRBF]{0,2}(${quoted}|${singleQuoted}|${triple('"')}|${triple("'")})`,
    number: re`${decimal}|\.\d+|0x[0-9a-fA-F]+`,
    // In 2022, Relax wrote `Tensor` and `Tuple` with no prefix.
    type: re`(${dialect}\.)?${words("Buffer Tensor DTensor Tuple Shape Object Prim Callable Ptr")}`,
    intrinsic: re`${dialect}\.${path}|range`,
    constant: words("True False None"),
    def: "def",
    class: "class",
    import: words("import from"),
    word_operator: words("and or not in is"),
    keyword: words(`
      for while if elif else with as return assert break continue pass lambda yield
      try except finally raise del global nonlocal`),
    _name: path,
    at_name: re`@${path}`,
    operator: /[-+*\/%=<>!&|^~]+/,
  },
  states: {
    start: { at_name: as("decorator"), def: then("function_name"), class: then("class_name") },
    rest: { def: then("function_name") },
    function_name: { _name: as("function_name"), intrinsic: as("function_name") },
    class_name: { _name: as("class_name"), type: as("class_name") },
  },
});
