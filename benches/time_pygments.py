"""Print the seconds and the bytes that Pygments takes to turn files into inline-styled HTML."""

import sys
import timeit
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

lexer = get_lexer_by_name(sys.argv[1])
formatter = HtmlFormatter(noclasses=True)
texts = [Path(path).read_text(encoding="utf-8") for path in sys.argv[2:]]


def html_bytes() -> int:
    return sum(len(highlight(text, lexer, formatter).encode()) for text in texts)


size = html_bytes()
print(timeit.timeit(html_bytes, number=1), size)
