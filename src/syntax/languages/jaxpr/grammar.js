import { as, decimal, lineComment, lineGrammar, re, stay, then, words } from "../common.js";

const name = /[a-zA-Z_]\w*/;

export default lineGrammar({
  name: "jaxpr",
  plain: /[,()\[\]{};.]/,
  tokens: {
    comment: lineComment(/#/),
    string: /'[^'\r\n]*'?/,
    number: re`-?(${decimal}|inf)|nan`,
    type: /:[a-zA-Z][\w<>]*(\{[^}\r\n]*\}?|\[[^\]\r\n]*\]?)/,
    constant: words("True False None"),
    keyword: words("lambda let in"),
    attribute: re`${name}=`,
    value: /[a-z]+|_/,
    word: name,
    _equals: "=",
  },
  states: {
    start: { value: then("results"), attribute: then("parameter") },
    results: { type: stay, value: stay, _equals: then("primitive") },
    primitive: { value: as("opcode"), word: as("opcode") },
    rest: { attribute: then("parameter"), _equals: then("primitive") },
    parameter: { value: as("word") },
  },
});
