import { decimal, lineComment, lineGrammar, quoted, re, words } from "../common.js";

const symbols = /[-+*\/<>=.&|!?:\\]+/;

export default lineGrammar({
  name: "accelerate",
  plain: /[,)\[\]]/,
  tokens: {
    comment: re`${lineComment(/--/)}|\{[^{}\r\n]*\}?`,
    string: re`${quoted}|'([^'\\\r\n]|\\[^\r\n]\w*)'`,
    number: re`-?(${decimal}|Infinity)|NaN`,
    variable: /[ax]\d+/,
    constant: words("True False minBound maxBound pi"),
    keyword: words(String.raw`
      let in use unit generate reshape replicate map zipWith\d* fold\d*(Seg)? scan[lr]\d*'?
      permute backpermute stencil\d*`),
    constructor_name: /[A-Z][\w']*/,
    // Any other name is a primitive.
    function: /[a-z_][\w']*/,
    operator: re`${symbols}|\(${symbols}\)`,
    _paren: "(",
  },
  states: { start: {} },
});
