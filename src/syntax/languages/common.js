// What the IR grammars share. They know tokens and line shapes, not instruction sets, and they
// accept every input, so tree-sitter's error recovery never runs. docs/languages.md is the guide.
//
// Two rules let the highlighter parse each distinct line only once (see highlight/shapes.rs):
// no token crosses "\n", and no token depends on the length or value of a run of digits or
// spaces, beyond whether the digits start with 0.

/** Any one of the space-separated words, each of which may be a regular expression. */
export const words = (list) => new RegExp(list.trim().split(/\s+/).join("|"));

/** A regular expression with others spliced in: re`@${name}`. */
export const re = (parts, ...inner) =>
  new RegExp(String.raw(parts, ...inner.map((pattern) => `(${pattern.source})`)));

/** A string in double quotes. One that is left open ends with its line. */
export const quoted = /"([^"\\\r\n]|\\[^\r\n])*"?/;

const literal = (pattern) =>
  typeof pattern === "string" ? new RegExp(pattern.replace(/\W/g, "\\$&")) : pattern;

export const decimal = /\d+(\.\d*)?([eE][-+]?\d+)?/;

export const lineComment = (opener) => re`${opener}[^\r\n]*`;

/** A C comment. The line breaks inside a closed one reach the grammar as "\r". */
export const blockComment = /\/\*([^*\n]|\*+[^*\/\n])*\**(\*\/)?/;

/** A transition that gives the token another name, and may go on to another state. */
export const as = (name, next) => ({ name, next });

/** A transition to another state. */
export const then = (next) => ({ next });

/** The token leaves the state as it is. Not for the tokens that `rest` lists. */
export const stay = {};

/**
 * Builds a grammar from a small state machine that runs over each line.
 *
 * - `plain`: characters that never start a token. The lexer skips them at almost no cost.
 * - `tokens`: the longest match wins, then the first listed. A name that starts with `_` is
 *   left out of the tree.
 * - `states`: for each state, what a token does there. A line begins in `start`. A token that
 *   names no next state leads to `rest`, and so does one that is not listed, unless the state
 *   has `otherwise: stay`. States form no cycle except through `rest`, so that the tree stays
 *   shallow however long the line is.
 * - `heads`: line openings that need to look ahead, as ordinary rules. They win over `start`.
 *
 * Every token is also an "extra", which tree-sitter shifts without a reduction. So in `rest`,
 * where most tokens are, the parser does almost nothing.
 */
export function lineGrammar({ name, plain, tokens, states, heads = () => [] }) {
  // Text copied from a web page has no-break spaces.
  const skipped = ` \\t\\u00A0\\uFEFF${plain.source.slice(1, -1)}`;
  tokens = { ...tokens, _other: new RegExp(`[^\\r\\n${skipped}]`) };

  const step = ($, token, { name, next }) => {
    const node = name ? alias($[token], $[name]) : $[token];
    return next ? seq(node, optional($[`_in_${next}`])) : node;
  };
  const state = (name) => ($) => {
    const { otherwise = name === "rest" ? stay : {}, ...moves } = states[name];
    const all = Object.keys(tokens).map((token) => [token, moves[token] ?? otherwise]);
    const taken = all.filter(([, move]) => move !== stay);
    return prec.right(choice(...taken.map(([token, move]) => step($, token, move))));
  };

  const rules = {
    source: ($) => repeat($._line),
    _line: ($) => seq(optional(seq($._head, ...(states.rest ? [repeat($._in_rest)] : []))), $._newline),
    _head: ($) => choice($._in_start, ...heads($).map((head) => prec(1, head))),
    _newline: () => /[\r\n]/,
  };
  for (const name of Object.keys(states)) rules[`_in_${name}`] = state(name);
  // As a string, a hidden token would become a rule of its own, and cost a reduction.
  for (const [name, pattern] of Object.entries(tokens)) rules[name] = () => literal(pattern);

  return grammar({
    // The prefix keeps our symbols apart from those of published grammars in the same program.
    name: `irview_${name}`,
    extras: ($) => [new RegExp(`[${skipped}]`), ...Object.keys(tokens).map((token) => $[token])],
    inline: ($) => [$._head],
    rules,
  });
}
