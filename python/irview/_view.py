"""`View`: what to show, which is rendered only when it is shown."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from typing import Literal, NamedTuple

from . import _core
from ._options import Path, calls

Format = Literal["text", "ansi", "html", "page", "svg", "dot", "json", "spans"]


class Stat(NamedTuple):
    """How many lines a change adds and removes."""

    added: int
    removed: int

    def __str__(self) -> str:
        return f"+{self.added} -{self.removed}"

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)


class Step(NamedTuple):
    """One run of one pass, or an `(unattributed)` change with its suspects."""

    index: int  # type: ignore[assignment]  # It hides the tuple's method.
    name: str
    unit: str
    stat: Stat
    is_first_dump: bool
    suspects: list[str]
    depth: int


def _interval(first: int | range, last: int | None | Literal["first"]) -> tuple[int, int | None]:
    if isinstance(first, range):
        if first.step != 1:
            raise ValueError("a range of lines cannot have a step")
        return first.start, first.stop - 1
    return first, first if last == "first" else last


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


class View:
    """IR that is ready to show. Make one with `view`, `code`, `diff`, `passes` or `record`.

    No method changes a view: each returns another. `str` gives it as plain text.
    """

    __module__ = "irview"

    def __init__(self, core: _core.View, bundle: tuple[str, str] | None = None) -> None:
        self._core = core
        self._bundle = bundle

    def _with(self, option: str, *arguments: object) -> View:
        try:
            return View(self._core.option(option, *arguments))
        except OverflowError:
            raise _core.Error(f"{option} cannot be given {arguments}") from None

    def _with_all(self, options: Mapping[str, object]) -> View:
        view = self
        for name, arguments in calls(options):
            view = getattr(view, name)(*arguments)
        return view

    def _alone(self) -> _core.View:
        """For what takes one piece of IR."""
        if stages := self.stages:
            names = ", ".join(map(repr, stages))
            raise _core.Error(f"this has several stages; pick one with .stages[…], from {names}")
        return self._core

    # What to show

    def function(self, name: str) -> View:
        """Only this function: its raw or demangled name, or a part of one. It may be repeated."""
        return self._with("function", name)

    def lines(self, first: int | range, last: int | None | Literal["first"] = "first") -> View:
        """Only these lines, counted from 1. `None` goes on to the end."""
        return self._with("lines", *_interval(first, last))

    def source_line(self, file: str, line: int) -> View:
        """Only the instructions that came from this line of source."""
        return self._with("source_line", file, line)

    def outline(self) -> View:
        """The functions with their sizes, in place of the text."""
        return self._with("outline")

    def unfold(self) -> View:
        """Folds no function, and hides nothing of a compiler's object."""
        whole = self._with("abridged", False)
        return whole._with("unfold") if self._core.is_listing() else whole

    def demangle(self) -> View:
        """Shows symbols demangled."""
        return self._with("demangle")

    def no_debug(self) -> View:
        """Hides debug information."""
        return self._with("no_debug")

    def simplify(self) -> View:
        """Hides all metadata, attributes, directives, unused labels and long constants."""
        return self._with("simplify")

    def number(self) -> View:
        """Shows the input's line numbers."""
        return self._with("number")

    def context(self, lines: int) -> View:
        """Only this many lines around each mark or change, or edges around a value."""
        return self._with("context", lines)

    def title(self, title: str) -> View:
        """Puts a title above."""
        return View(self._core.title(title))

    def theme(self, theme: Path | type) -> View:
        """Chooses the theme: a name such as `"dark"`, a file, or a Pygments style."""
        if isinstance(theme, type):
            from json import dumps

            from ._pygments import theme_of

            theme = dumps(theme_of(theme))
        return View(self._core.theme(os.fspath(theme)))

    # Source and remarks

    def source(self) -> View:
        """Puts each line of source above the instructions that came from it."""
        import linecache

        # The cells of a notebook are there, as files with no date.
        entries = list(linecache.cache.items())
        cells = [(path, "".join(e[2])) for path, e in entries if len(e) == 4 and e[1] is None]
        return self._with("source_among", cells)

    def source_root(self, folder: Path) -> View:
        """Lets source files be read under this folder too."""
        return self._with("source_root", folder)

    def remarks(self, remarks: object) -> View:
        """Shows optimisation remarks, given as text or a path, at their instructions."""
        from ._subjects import view

        return self._with("remarks", view(remarks, "text")._core)

    def missed(self) -> View:
        """Of remarks, only what was missed."""
        return self._with("missed")

    # Marks

    def highlight(self, first: int | range, last: int | None | Literal["first"] = "first") -> View:
        """Highlights lines."""
        return self._with("highlight", *_interval(first, last))

    def underline(self, text: str) -> View:
        """Underlines some text, such as `%x`, wherever it is shown."""
        return self._with("underline", text)

    def underline_span(self, line: int, first: int, last: int) -> View:
        """Underlines some columns of a line, counted from 1."""
        return self._with("underline_span", line, first, last)

    def note(self, line: int, text: str) -> View:
        """Attaches a note to a line."""
        return self._with("note", line, text)

    # Graphs

    def cfg(self) -> View:
        """The control-flow graph of the function that is picked, or of the only one."""
        return View(self._alone().option("cfg"))

    def dataflow(self) -> View:
        """The operations of one function, with an edge from each value to its uses."""
        return View(self._alone().option("dataflow"))

    def around(self, value: str) -> View:
        """In dataflow, only what is near this value."""
        return self._with("around", value)

    def fold_unwind(self) -> View:
        """Leaves out of a graph the blocks that only panic or unwind."""
        return self._with("fold_unwind")

    # Diffs and passes

    def exact(self) -> View:
        """Compares the text, so that renumbering is a change."""
        return self._with("exact")

    def ignore_registers(self) -> View:
        """In assembly, ignores the choice of registers and offsets on the stack."""
        return self._with("ignore_registers")

    def side_by_side(self) -> View:
        """Puts the old and the new side by side, or the source and the IR."""
        return self._with("side_by_side")

    def width(self, columns: int) -> View:
        """Sets the columns for both sides, outside HTML."""
        return self._with("width", columns)

    def pass_(self, name: str | int) -> View:
        """Only the passes whose name has this in it, or the one with this index."""
        return self._with("pass", str(name))

    def adding(self, text: str) -> View:
        """Only the passes that add this text."""
        return self._with("adding", text)

    def removing(self, text: str) -> View:
        """Only the passes that take out this text."""
        return self._with("removing", text)

    def all(self) -> View:
        """Also lists the passes that changed nothing."""
        return self._with("all")

    def after(self, index: int) -> View:
        """The IR after the pass with this index."""
        return self._with("after", index)

    def against(self, other: object) -> View:
        """A diff of each function, at the first pass where other passes have it differently."""
        from ._subjects import passes

        return self._with("against", passes(other)._core)

    def blame(self) -> View:
        """Each function's last IR, with the passes that made and last changed each line."""
        return self._with("blame")

    def summary(self) -> View:
        """A table of counts: by function for a diff, and by pass for passes."""
        return self._with("summary")

    # Results

    @property
    def language(self) -> str:
        """The language's name, as given or detected."""
        return self._core.language()

    @property
    def stages(self) -> dict[str, View]:
        """Each stage by its name, if there are several."""
        return {name: View(core) for name, core in self._core.stages()}

    def check(self) -> None:
        """Raises `Error` if the view cannot be shown."""
        self._core.check()

    def stat(self) -> Stat:
        """How many lines a diff adds and removes."""
        return Stat(*self._core.stat())

    def caveat(self) -> str | None:
        """What a diff left out, or could not compare."""
        return self._core.caveat()

    def steps(self) -> list[Step]:
        """The passes that a view of passes lists."""
        rows = self._core.steps()
        return [Step(*row[:3], Stat(*row[3]), *row[4:]) for row in rows]

    def ending(self) -> str | None:
        """Where the passes end, if that leaves something unknown."""
        return self._core.ending()

    # Output

    def render(self, to: Format = "text") -> str:
        """The whole view. `"html"` is a fragment, and `"page"` a web page of its own."""
        return self._core.page() if to == "page" else self._core.render(to)

    def to_html(self) -> str:
        """HTML with inline styles. Unlike a notebook output, it is never cut short."""
        return self.render("html")

    def to_ansi(self) -> str:
        """The text with ANSI colours."""
        return self.render("ansi")

    def save(self, path: Path) -> None:
        """Writes a file, whole or not at all, in the format that its extension calls for."""
        self._core.save(path)

    def show(self) -> None:
        """Displays it now: as HTML in a notebook, in colour in a terminal, as text in a pipe."""
        marimo, ipython = sys.modules.get("marimo"), sys.modules.get("IPython")
        if marimo and marimo.running_in_notebook():
            marimo.output.append(marimo.as_html(self))
        elif ipython and hasattr(ipython.get_ipython(), "kernel"):
            from IPython.display import publish_display_data

            publish_display_data(self._in_notebook())  # type: ignore[no-untyped-call]
        else:
            # A pipe on Windows may have no `⋯`.
            encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
            text = self._on_stdout().encode(encoding, "replace").decode(encoding)
            print(text, end="" if text.endswith("\n") else "\n")

    def _on_stdout(self) -> str:
        return self._core.render("terminal" if _is_terminal() else "pipe")

    def _in_notebook(self) -> dict[str, str]:
        html, text = self._bundle or self._core.bundle()
        return {"text/html": html, "text/plain": text}

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        return {"text/plain": repr(self)} if _is_terminal() else self._in_notebook()

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        try:
            # Debuggers and notebooks ask for this unbidden, so it is no longer than an output.
            text = self._on_stdout() if _is_terminal() else self._in_notebook()["text/plain"]
        except _core.Error as error:
            return f"<irview.View that cannot be shown: {error}>"
        return text.removesuffix("\n")
