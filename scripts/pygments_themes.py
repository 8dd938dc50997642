"""Print the colours of every Pygments style as irview themes.

    python scripts/pygments_themes.py > src/page/theme/builtin/pygments.json

The colours belong to Pygments and its contributors: see NOTICE.md.
"""

import json

from irview._pygments import theme_of
from pygments.styles import get_all_styles, get_style_by_name


def main() -> None:
    lines = [
        f"{json.dumps(name)}: {json.dumps(theme_of(get_style_by_name(name)))}"
        for name in sorted(get_all_styles())
    ]
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main()
