"""The kernel's IR cells, as IPython's cell magics."""

import sys
from functools import partial
from typing import Any

from IPython.core.completer import CompletionContext, SimpleCompletion, context_matcher
from IPython.core.magic import no_var_expand

from . import _core
from ._subjects import view
from ._view import View


class CellError(Exception):
    """A mistake in a cell is none of Python's, so it gets no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Cells:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.core = _core.Cells()
        self.magics: set[str] = set()
        self.result: View | None = None

    def install(self) -> None:
        for name, _, aliases, extensions in _core.languages():
            for word in name, *aliases, *extensions:
                # IPython has a `%%python` of its own. Ours from an earlier load are replaced.
                if isinstance(self.shell.find_cell_magic(word) or partial(id), partial):
                    self.shell.register_magic_function(
                        no_var_expand(partial(self.run, word)), "cell", word
                    )
                    self.magics.add(word)
        self.shell.input_transformers_cleanup.insert(0, self.verbatim)
        self.shell.Completer.custom_matchers.append(self.complete)

    def language_of(self, cell: str) -> str | None:
        word = cell.lstrip().split(maxsplit=1)[0] if cell.strip() else ""
        return word[2:] if word.startswith("%%") and word[2:] in self.magics else None

    def verbatim(self, lines: list[str]) -> list[str]:
        """IPython would strip prompts and indentation from a body, and refuse an empty one."""
        cell = "".join(lines)
        if not (language := self.language_of(cell)):
            return lines
        header, _, body = cell.lstrip().partition("\n")
        arguments = language, header[2 + len(language) :].strip(), body or "\n"
        return [f"get_ipython().run_cell_magic{arguments!r}\n"]

    @context_matcher()  # type: ignore[untyped-decorator]
    def complete(self, context: CompletionContext) -> dict[str, Any]:
        lines = context.full_text.split("\n")[: context.cursor_line + 1]
        typed = "\n".join([*lines[:-1], lines[-1][: context.cursor_position]])
        if not self.language_of(typed):
            return {"completions": []}
        word, matches = self.core.complete(typed)
        completions = [SimpleCompletion(match) for match in matches]
        return {"completions": completions, "matched_fragment": word, "suppress": True}

    def run(self, language: str, line: str, body: str) -> View | None:
        """Shows IR, or sends it through tools. `--help` lists the options."""
        line, variables, self.result = f"{language} {line}", self.shell.user_ns, None
        try:
            for name in self.core.names_used(line, body):
                if name in variables:
                    self.core.define(name, view(variables[name])._alone())
            named = self.core.run(line, body, self)
        except (_core.Error, TypeError, OSError) as error:
            raise CellError(error) from None
        if named:
            variables[named[0]] = View(named[1])
        return self.result

    def stream(self, name: str, text: str) -> None:
        getattr(sys, name).write(text)

    def show(self, core: _core.View, bundle: tuple[str, str], is_result: bool) -> None:
        if is_result:
            self.result = View(core, bundle)
        else:
            View(core, bundle).show()
