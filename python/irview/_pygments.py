"""A Pygments style as a theme. scripts/pygments_themes.py makes the built-in ones with this."""

from typing import Any

from pygments.token import string_to_tokentype

TOKENS = {
    "attribute": "Name.Decorator",
    "attribute.metadata": "Comment.Preproc",
    "comment": "Comment.Single",
    "constant": "Name.Constant",
    "constant.builtin": "Keyword.Constant",
    "constructor": "Name.Class",
    "function": "Name.Function",
    "function.builtin": "Name.Builtin",
    "keyword": "Keyword",
    "keyword.import": "Keyword.Namespace",
    "keyword.operator": "Operator.Word",
    "label": "Name.Label",
    "module": "Name.Namespace",
    "number": "Number",
    "operator": "Operator",
    "property": "Name.Attribute",
    "punctuation": "Punctuation",
    "string": "String",
    "string.escape": "String.Escape",
    "tag": "Name.Tag",
    "type": "Keyword.Type",
    "type.definition": "Name.Class",
    "variable": "Name.Variable",
    "variable.builtin": "Name.Builtin.Pseudo",
}


def look_of(style: Any, token: str) -> Any:
    return style.token_style(string_to_tokentype(token))


def describe(style: Any, token: str) -> str:
    look = look_of(style, token)
    words = [
        look.bold and "bold",
        look.italic and "italic",
        look.underline and "underline",
        look.color,
        look.bgcolor and f"bg:{look.bgcolor}",
    ]
    return " ".join(word.lower() for word in words if word)


def theme_of(style: Any) -> dict[str, object]:
    text = look_of(style, "Text").color
    scopes = {scope: describe(style, token) for scope, token in TOKENS.items()}
    # Where a style leaves builtins plain, intrinsics still stand out, as functions.
    if scopes["function.builtin"] in ("", describe(style, "Text")):
        del scopes["function.builtin"]
    return {
        "foreground": text and text.lower(),
        "background": (getattr(style, "background_color", "") or "#ffffff").lower(),
        "scopes": scopes,
    }
