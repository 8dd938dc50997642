"""Compiler IR, highlighted, compared and drawn, in notebooks and terminals.

irview.view(module)                     # text, a path, or a compiler's object
irview.diff(before, after).stat()
with irview.record() as run: ...        # the passes of TVM, JAX, Triton or Numba
%load_ext irview                        # %%llvm, %%mlir, %%c | clang …
"""

from . import _core
from ._core import Error

# The command imports this too, and `typing` alone would double the time that it takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._cprint import cprint
    from ._options import Options
    from ._record import Recording, record
    from ._subjects import code, diff, passes, remarks, stages, summary, view
    from ._view import Stat, Step, View
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'irview' has no attribute {name!r}")
        from . import _cprint, _record, _subjects, _view

        homes = vars(_view) | vars(_record) | vars(_cprint) | vars(_subjects)
        return globals().setdefault(name, homes[name])

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Error",
    "Options",
    "Recording",
    "Stat",
    "Step",
    "View",
    "code",
    "cprint",
    "diff",
    "languages",
    "passes",
    "record",
    "remarks",
    "stages",
    "summary",
    "themes",
    "view",
]
__version__ = _core.VERSION


def languages() -> list[str]:
    """The names of the built-in languages, and of those that the user has installed."""
    return [name for name, *_ in _core.languages()]


def themes() -> list[str]:
    """The names of the built-in themes."""
    return _core.themes()


def load_ipython_extension(shell: "Any") -> None:
    """`%load_ext irview` calls this."""
    from ._ipython import Cells

    shell.meta.irview = Cells(shell)
    shell.meta.irview.install()


def unload_ipython_extension(shell: "Any") -> None:
    """`%unload_ext` and `%reload_ext` call this."""
    shell.meta.pop("irview").uninstall()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "irview._server"}]
