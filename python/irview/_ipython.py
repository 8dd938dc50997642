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
                # IPython has a `%%python` of its own.
                if not self.shell.find_cell_magic(word):
                    self.shell.register_magic_function(
                        no_var_expand(partial(self.run, word)), "cell", word
                    )
                    self.magics.add(word)
        self.shell.input_transformers_cleanup.insert(0, self.verbatim)
        self.shell.Completer.custom_matchers.append(self.complete)

    def uninstall(self) -> None:
        for word in self.magics:
            del self.shell.magics_manager.magics["cell"][word]
        self.shell.input_transformers_cleanup.remove(self.verbatim)
        self.shell.Completer.custom_matchers.remove(self.complete)

    def split(self, cell: str) -> tuple[str, str, str] | None:
        """The language, the options and the body of a cell that is ours."""
        language, options, body = self.core.split(cell) or ("", "", "")
        return (language.lower(), options, body) if language.lower() in self.magics else None

    def verbatim(self, lines: list[str]) -> list[str]:
        """IPython would strip prompts and indentation from a body, and refuse an empty one."""
        if not (parts := self.split("".join(lines))):
            return lines
        language, options, body = parts
        return [f"get_ipython().run_cell_magic({language!r}, {options!r}, {body or ' '!r})\n"]

    @context_matcher()  # type: ignore[untyped-decorator]
    def complete(self, context: CompletionContext) -> dict[str, Any]:
        lines = context.full_text.split("\n")[: context.cursor_line + 1]
        typed = "\n".join([*lines[:-1], lines[-1][: context.cursor_position]])
        if not self.split(typed):
            return {"completions": []}
        word, matches = self.core.complete(typed)
        completions = [SimpleCompletion(match) for match in matches]
        return {"completions": completions, "matched_fragment": word, "suppress": True}

    def run(self, language: str, line: str, body: str) -> View | None:
        """Shows IR, or sends it through tools. `--help` lists the options."""
        line, variables, self.result = f"{language} {line}", self.shell.user_ns, None
        try:
            for name in self.core.names_used(line, body):
                self.core.define(
                    name, view(variables[name])._alone() if name in variables else None
                )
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
