"""`record`: the passes of what is compiled inside a `with` block."""

import sys
from types import TracebackType
from typing import Literal, Self

from . import _core
from ._view import View

Library = Literal["tvm", "jax", "triton", "numba"]

_LIBRARIES: tuple[Library, ...] = ("tvm", "jax", "triton", "numba")


class Recording(View):
    """A view of passes, once its block has ended."""

    __module__ = "irview"
    _current: "Recording | None" = None

    def __init__(self, libraries: tuple[Library, ...]) -> None:
        self._libraries = libraries
        self._bundle = None
        self._absence = "this recording shows its passes once its `with` block has ended"

    def __getattr__(self, name: str) -> object:
        if name == "_core":
            raise _core.Error(self._absence)
        raise AttributeError(name)

    def __enter__(self) -> Self:
        from contextlib import ExitStack
        from importlib import import_module

        from . import _hooks

        if Recording._current:
            raise RuntimeError("irview is recording already")
        self._passes = _core.Recording()
        self._hooked = self._libraries or [name for name in _LIBRARIES if name in sys.modules]
        if not self._hooked:
            raise RuntimeError(
                "import TVM, JAX, Triton or Numba before record(), or name one: record('jax')"
            )
        # Hooks go on adding to this while they record.
        self._undo = ExitStack()
        with ExitStack() as if_failed:
            if_failed.push(self._undo)
            for name in self._hooked:
                getattr(_hooks, name)(import_module(name), self._passes, self._undo)
            if_failed.pop_all()
        Recording._current = self
        return self

    def __exit__(
        self, kind: type[BaseException] | None, _: BaseException | None, __: TracebackType | None
    ) -> None:
        from warnings import warn

        Recording._current = None
        self._undo.close()
        for name in () if self._libraries else _LIBRARIES:
            if name in sys.modules and name not in self._hooked:
                warn(f"{name} was not recorded; import it before record()", stacklevel=2)
        if passes := self._passes.finish():
            self._core = passes
            return
        if kind is not None:
            self._absence = f"no pass ran before the block raised {kind.__name__}"
            return
        self._absence = (
            "no pass ran while recording. A function that was compiled earlier comes from a cache: "
            "define it again, or call jax.clear_caches() or Numba's recompile()"
        )
        warn(self._absence, stacklevel=2)


def record(*libraries: Library) -> Recording:
    """Collects the passes of what is compiled inside a `with` block.

    It records the `libraries` that are named, or else those that have been imported.
    """
    for name in libraries:
        if name not in _LIBRARIES:
            raise ValueError(f"irview records {', '.join(_LIBRARIES)}, and not {name!r}")
    return Recording(libraries)
