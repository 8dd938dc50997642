import {
  as, blockComment, decimal, lineComment, lineGrammar, quoted, re, stay, then, words,
} from "../common.js";

// Swift allows most of Unicode in a name, and the compiler calls generic parameters τ_0_0.
const tail = /[\w\u00A1-\uFEFE\uFF00-\uFFFF]*/;
const typeName = re`(_*[A-Z]|τ)${tail}`;
const name = re`[a-zA-Z_\u00A1-\uFEFE\uFF00-\uFFFF]${tail}`;

// `@name` is an attribute unless it stands where a function or a global does.
const symbol = { at_name: as("global") };
const operation = { word: as("opcode", "operand") };
const declaration = { func: then("function_name"), nominal: then("type_name") };

export default lineGrammar({
  name: "sil",
  plain: /[,()<>\]{}*?&~.:]/,
  tokens: {
    comment: re`${lineComment(/\/\//)}|${blockComment}`,
    string: quoted,
    number: re`-?${decimal}|0x[0-9a-fA-F]+`,
    // loc "main.swift":3:7, scope 2
    location: re`loc +(\* +)?"[^"\r\n]*":\d+:\d+(, +scope +\d+)?|scope +\d+`,
    value: /%\$?\w+/,
    block: /bb\d+/,
    global: /@[\w.]*\$[\w$.]*/,
    // The attributes that a table's entry can hold, in the type before its function.
    attribute: re`@${words(`
      escaping autoclosure Sendable MainActor isolated differentiable noDerivative
      dynamic_self _opaqueReturnTypeOf`)}`,
    convention: "@convention",
    at_name: re`@${name}`,
    // [take] or [_semantics "array.count"]
    option: /\[[a-z_]([^\[\]"%$\r\n]|"[^"\r\n]*")*\]/,
    // #Array.count!getter.1 or #Comparable."<="
    member: re`#(${name}|${quoted})(\.(${name}|${quoted}))*(![\w.]+)?`,
    type: re`\$\*?|(\$\*?)?${typeName}(\.${name})*`,
    constant: words("undef true false nil"),
    entity: words("sil sil_global"),
    _method: "method",
    func: "func",
    nominal: words("class struct enum protocol extension actor typealias associatedtype"),
    accessor: words("getter setter parent"),
    successor: words("normal error resume unwind"),
    debug_field: words("name argno"),
    keyword: words(`
      import let var init deinit subscript case default where for in to from on of as with
      any some each repeat inout throws rethrows async get set module
      public private fileprivate internal hidden shared (public|hidden|shared|package)_external
      non_abi package implicit inlined_at utf[0-9]+ objc_selector bytes
      static final override mutating required convenience indirect`),
    word: name,
    _equals: "=",
  },
  // Hand-written SIL names its blocks: `exit:` and `loop(%i : $Int):`.
  heads: ($) => [
    seq(alias(choice($.word, $.successor), $.block), token.immediate(/[:(]/)),
  ],
  states: {
    start: {
      ...operation,
      ...declaration,
      entity: then("entity"),
      value: then("results"),
      member: then("table_entry"),
      _method: as("keyword", "table_entry"),
      _equals: then("definition"),
    },
    results: { value: stay, _equals: then("definition") },
    // `struct` and `enum` are instructions here.
    definition: operation,
    operand: { ...symbol, option: stay },
    // sil hidden [ossa] [_semantics "array.count"] @name
    entity: { ...symbol, global: {}, otherwise: stay },
    // #Dog.bark: (Dog) -> () -> () : @name
    table_entry: { ...symbol, otherwise: stay },
    rest: { ...declaration, accessor: then("symbol"), convention: then("convention") },
    convention: { word: as("keyword"), _method: as("keyword") },
    symbol,
    function_name: { word: as("global"), keyword: as("global") },
    type_name: { type: as("type_definition") },
  },
});
