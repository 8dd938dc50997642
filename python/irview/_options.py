"""A view's options, as keyword arguments."""

from collections.abc import Iterator, Mapping
from os import PathLike
from typing import TypedDict

Path = str | PathLike[str]

# One line, the first and the last, or a range. They count from 1.
Lines = int | tuple[int, int | None] | range


class Options(TypedDict, total=False):
    """Each calls the method of `View` that has its name.

    `True` calls it with no argument, a tuple with several, and a list or a dictionary once for
    each item.
    """

    function: str | list[str]
    lines: Lines
    source_line: tuple[str, int]
    around: str
    fold_unwind: bool
    outline: bool
    unfold: bool
    demangle: bool
    no_debug: bool
    simplify: bool
    number: bool
    context: int
    title: str
    theme: Path | type | None
    source: bool
    source_root: Path | list[Path]
    missed: bool
    highlight: Lines | list[Lines]
    underline: str | list[str]
    underline_span: tuple[int, int, int] | list[tuple[int, int, int]]
    note: tuple[int, str] | Mapping[int, str]
    exact: bool
    ignore_registers: bool
    side_by_side: bool
    width: int
    pass_: str | int | list[str | int]
    adding: str
    removing: str
    all: bool
    # These make one view from another, so they come last, and in this order.
    after: int
    against: object
    cfg: bool
    dataflow: bool
    remarks: object
    blame: bool
    summary: bool


NAMES = list(Options.__annotations__)

_REPEATABLE = "function", "source_root", "highlight", "underline", "underline_span", "note", "pass_"


def calls(options: Mapping[str, object]) -> Iterator[tuple[str, tuple[object, ...]]]:
    """The methods that some options stand for, with their arguments."""
    for name in options:
        if name not in NAMES:
            from difflib import get_close_matches

            hint = "".join(
                f"; did you mean {near!r}?" for near in get_close_matches(name, NAMES, 1)
            )
            raise TypeError(f"there is no option {name!r}{hint}")
    for name in sorted(options, key=NAMES.index):
        match options[name]:
            case None | False:
                pass
            case True:
                yield name, ()
            case value if name in ("against", "remarks"):
                yield name, (value,)
            case Mapping() as items:
                yield from ((name, item) for item in items.items())
            case list() if name not in _REPEATABLE:
                raise TypeError(f"{name} takes no list; a first and a last go in a tuple")
            case value:
                for item in value if isinstance(value, list) else [value]:
                    yield name, item if isinstance(item, tuple) else (item,)
