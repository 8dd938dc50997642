"""Print the seconds that a view takes to become HTML: FILE OLD EXPRESSION, of `text` and `old`."""

import statistics
import sys
import timeit
from pathlib import Path

import irview

text, old = (Path(path).read_text(encoding="utf-8") for path in sys.argv[1:3])
names = {name: getattr(irview, name) for name in irview.__all__} | {"text": text, "old": old}
print(
    statistics.median(timeit.repeat(f"{sys.argv[3]}.to_html()", number=1, repeat=9, globals=names))
)
