import { as, lineComment, lineGrammar, quoted, stay, then } from "../common.js";

export default lineGrammar({
  name: "clif",
  plain: /[,()<>\[\]{}:+]/,
  tokens: {
    comment: lineComment(/;/),
    string: quoted,
    number: /-?(\d[\w.]*(p[-+]\d+)?|s?NaN|Inf)/,
    location: /@[0-9a-f]+/,
    value: /v\d+/,
    block: /block\d+/,
    function: /%\w+|u\d+:\d+|fn\d+/,
    entity: /(sig|d?ss|gv|dt|jt|region|const|tag|heap|table)\d+/,
    type: /[ifbr]\d+(x\d+(xN)?)?/,
    word: /[a-zA-Z_][\w.]*/,
    _equals: "=",
  },
  states: {
    start: { word: as("opcode"), location: stay, value: then("results"), entity: then("results") },
    results: { value: stay, _equals: then("definition") },
    definition: { word: as("opcode") },
  },
});
