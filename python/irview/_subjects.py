"""The ways to make a view."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from . import _core
from ._objects import find_ir, source_of
from ._options import Options, Path
from ._view import View


def view(subject: object, language: Path | None = None, **options: Unpack[Options]) -> View:
    """A view of some text, a path, or an object of TVM, JAX, Triton, Numba, MLIR, xDSL or llvmlite.

    A class of your own joins with a method `__irview__`, which returns any of those, or a `View`.
    """
    wants_locations = any(map(options.get, ("source", "source_line", "remarks")))
    core = _core_of(subject, os.fspath(language) if language else None, wants_locations)
    return View(core)._with_all(options)


def _core_of(subject: Any, language: str | None, wants_locations: bool) -> _core.View:
    if isinstance(subject, View):
        return subject._core
    if isinstance(subject, str):
        if language is None and len(subject) < 1000 and os.path.isfile(subject):
            from warnings import warn

            warn(f"a str is taken for IR; to read the file, give Path({subject!r})", stacklevel=3)
        return _core.code(language, subject)
    if isinstance(subject, os.PathLike) and os.path.isdir(subject):
        return _core.dumps([subject], language)
    if isinstance(subject, bytes | os.PathLike):
        return _core.read(subject, language, wants_locations)
    if hasattr(type(subject), "__irview__"):
        return _core_of(subject.__irview__(), language, wants_locations)
    return find_ir(subject)


def code(language: Path | None, text: object, **options: Unpack[Options]) -> View:
    """A view of `str(text)`. The language is a name, a `.json` file, or `None` to detect it."""
    return view(str(text), language, **options)


def diff(
    old: object, new: object, language: Path | None = None, **options: Unpack[Options]
) -> View:
    """What changed from `old` to `new`. A name that only has a new number is not a change."""
    sides = [view(side, language)._alone() for side in (old, new)]
    if options.get("unfold"):
        sides = [side.option("abridged", False) for side in sides]
    return View(_core.diff(*sides))._with_all(options)


def summary(
    files: Mapping[str, tuple[object, object]],
    language: Path | None = None,
    **options: Unpack[Options],
) -> View:
    """A table of what changed in the functions of several files, each with its old and new IR."""
    pairs = [
        (name, view(old, language)._alone(), view(new, language)._alone())
        for name, (old, new) in files.items()
    ]
    return View(_core.summary(pairs))._with_all(options)


def passes(dumps: object, language: Path | None = None, **options: Unpack[Options]) -> View:
    """What each pass changed.

    It takes a log as text or a path, a folder of dumps or a list of their paths, or the name of
    each pass with the IR after it, as a dictionary or as pairs.
    """
    chosen = os.fspath(language) if language else None
    if isinstance(dumps, os.PathLike):
        core = (
            _core.dumps([dumps], chosen) if os.path.isdir(dumps) else _core.log_file(dumps, chosen)
        )
    elif isinstance(dumps, str | bytes | View):
        core = _core.log(view(dumps, language or "text")._core)
    elif isinstance(dumps, Iterable):
        items: list[Any] = list(dumps.items() if isinstance(dumps, Mapping) else dumps)
        if all(isinstance(item, str | os.PathLike) for item in items):
            core = _core.dumps(items, chosen)
        else:
            core = _core.passes([(str(name), view(ir, language)._alone()) for name, ir in items])
    else:
        raise TypeError(f"passes come from a log, dumps or pairs, not a {type(dumps).__name__}")
    return View(core)._with_all(options)


def stages(stages: Mapping[str, object], python: object = None, **options: Unpack[Options]) -> View:
    """Stages of one program side by side, after the `python` function that they came from."""
    views = [(name, view(stage)._alone()) for name, stage in stages.items()]
    source = source_of(python) if python else []
    return View(_core.stages(source + views))._with_all(options)


def remarks(text: object, since: object = None, **options: Unpack[Options]) -> View:
    """Optimisation remarks on their source; `since` older ones, only those that are newly missed."""
    old = None if since is None else view(since, "text")._core
    return View(_core.remarks(view(text, "text")._core, old))._with_all(options)
