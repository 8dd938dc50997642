"""Print the colours of every Pygments style as irview themes.

    python scripts/pygments_themes.py > src/page/theme/builtin/pygments.json

The colours belong to Pygments and its contributors: see NOTICE.md.
"""

import json
from typing import Any

from pygments.style import StyleMeta
from pygments.styles import get_all_styles, get_style_by_name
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


def look_of(style: StyleMeta, token: str) -> Any:
    # The published type stubs are for Pygments 2.
    return style.token_style(string_to_tokentype(token))  # type: ignore[attr-defined]


def describe(style: StyleMeta, token: str) -> str:
    look = look_of(style, token)
    words = [
        look.bold and "bold",
        look.italic and "italic",
        look.underline and "underline",
        look.color,
        look.bgcolor and f"bg:{look.bgcolor}",
    ]
    return " ".join(word.lower() for word in words if word)


def theme(style: StyleMeta) -> dict[str, object]:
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


def main() -> None:
    lines = [
        f"{json.dumps(name)}: {json.dumps(theme(get_style_by_name(name)))}"
        for name in sorted(get_all_styles())
    ]
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main()
