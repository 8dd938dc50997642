"""How each library is made to report its passes. Whatever a hook changes, it leaves to `undo`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from importlib import import_module
from inspect import signature
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import RLock
from typing import IO, Any
from warnings import warn

from . import _core
from ._core import Recording


def _wrap(owner: Any, name: str, undo: ExitStack) -> Callable[[Callable[..., Any]], None]:
    """Puts a function in the place of another, which it is given as its first argument."""

    def install(wrapper: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        setattr(owner, name, wraps(original)(lambda *args, **kw: wrapper(original, *args, **kw)))
        undo.callback(setattr, owner, name, original)

    return install


@contextmanager
def _running(
    passes: Recording, name: str, unit: str, read: Callable[[], _core.View]
) -> Iterator[None]:
    passes.begin(name, unit, read())
    after = None
    try:
        yield
        after = read()
    finally:
        passes.end(name, after)


def tvm(tvm: Any, passes: Recording, undo: ExitStack) -> None:
    """TVM calls an instrument before and after each pass, if the pass's context has it."""

    class Recorder:
        def run_before_pass(self, module: Any, info: Any) -> None:
            if is_on:
                passes.begin(str(info.name), "[module]", _core.code("tvmscript", module.script()))

        def run_after_pass(self, module: Any, info: Any) -> None:
            if is_on:
                passes.end(str(info.name), _core.code("tvmscript", module.script()))

    # A context that is made while recording keeps the instrument, which then does nothing.
    is_on, recorder = [True], tvm.instrument.pass_instrument(Recorder)()
    undo.callback(is_on.clear)
    kind = tvm.transform.PassContext

    @_wrap(kind, "__init__", undo)
    def _(make: Any, *arguments: Any, **named: Any) -> None:
        given = signature(make).bind(*arguments, **named).arguments
        make(**given | {"instruments": [*(given.get("instruments") or ()), recorder]})

    def instrument(context: Any) -> None:
        own = list(context.instruments)
        if not any(recorder.same_as(other) for other in own):
            context.override_instruments([*own, recorder])
            undo.callback(context.override_instruments, own)

    @_wrap(kind, "__enter__", undo)
    def _(enter: Any, context: Any) -> Any:
        enter(context)
        instrument(context)
        return context

    @_wrap(tvm.transform.Pass, "__call__", undo)
    def _(run: Any, step: Any, module: Any) -> Any:
        # Each thread has a default context of its own.
        instrument(kind.current())
        try:
            return run(step, module)
        except BaseException:
            # TVM tells no instrument that a pass has failed.
            passes.end(str(step.info.name), None)
            raise

    instrument(kind.current())


def jax(_jax: Any, passes: Recording, undo: ExitStack) -> None:
    """XLA dumps a module after each pass that changes it, if that compilation's options say so."""

    @_wrap(import_module("jax._src.compiler"), "compile_or_get_cached", undo)
    def _(
        compile: Any, backend: Any, module: Any, devices: Any, options: Any, *rest: Any, **kw: Any
    ) -> Any:
        with TemporaryDirectory(prefix="irview-") as folder, ExitStack() as restore:
            # The options are cached with the function, and so outlive this call.
            debug = options.executable_build_options.debug_options
            wanted = {
                "xla_dump_to": folder,
                "xla_dump_hlo_pass_re": ".*",
                "xla_dump_hlo_module_re": ".*",
                "xla_dump_hlo_as_text": True,
            }
            # These are a caller's `compiler_options`, which would win over ours.
            given = options.env_option_overrides
            restore.callback(setattr, options, "env_option_overrides", given)
            options.env_option_overrides = [pair for pair in given if pair[0] not in wanted]
            if own := dict(given).get("xla_dump_to", debug.xla_dump_to):
                warn(f"while irview records, XLA dumps nothing to {own}", stacklevel=1)
            for name, value in wanted.items():
                restore.callback(setattr, debug, name, getattr(debug, name))
                setattr(debug, name, value)
            restore.enter_context(import_module("jax._src.config").enable_compilation_cache(False))
            try:
                return compile(backend, module, devices, options, *rest, **kw)
            finally:
                if any(Path(folder).glob("*.txt")):
                    name = module.operation.attributes["sym_name"].value
                    passes.add(name, _core.dumps([folder], None))


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    old = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        os.environ.pop(name)
        os.environ.update({} if old is None else {name: old})


@contextmanager
def _standard_error_in(file: IO[bytes]) -> Iterator[None]:
    sys.stderr.flush()
    saved = os.dup(2)
    os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def triton(triton: Any, passes: Recording, undo: ExitStack) -> None:
    """Triton prints a module before each pass. It opens the file for that once in a process, so
    standard error is read instead, and only while passes run."""
    manager, one_at_a_time = import_module("triton._C.libtriton").ir.pass_manager, RLock()
    undo.enter_context(_variable("TRITON_ALWAYS_COMPILE", "1"))

    @_wrap(manager, "enable_debug", undo)
    def _(enable: Any, manager: Any) -> bool:
        with one_at_a_time, _variable("MLIR_ENABLE_DUMP", "1"), _variable("MLIR_DUMP_PATH", ""):
            enable(manager)
        return False

    # A compilation has one context, and several managers.
    logs: dict[Any, tuple[str, list[str]]] = {}

    @_wrap(manager, "run", undo)
    def _(run: Any, manager: Any, module: Any, *rest: Any) -> None:
        if module.context not in logs:
            logs[module.context] = module.get_entry_func_name(), []
        log = logs[module.context][1]
        with one_at_a_time, TemporaryFile() as file:
            try:
                with _standard_error_in(file):
                    run(manager, module, *rest)
            finally:
                file.seek(0)
                log.append(file.read().decode(errors="replace"))
                sys.stderr.writelines(re.findall(r"(?m)^\S.*: (?:error|warning): .*\n", log[-1]))
        # No dump follows the last pass, so the module stands in for one.
        banners = re.findall(r"(?m)^// -----// IR Dump Before .*\n", log[-1])
        if banners and "'builtin.module'" in banners[-1]:
            log.append(f"{banners[-1].replace('Before', 'After', 1)}{module}\n\n")

    @undo.callback
    def _() -> None:
        for kernel, log in logs.values():
            if text := "".join(log):
                passes.add(kernel, _core.log(_core.code("text", text)))


def numba(_numba: Any, passes: Recording, undo: ExitStack) -> None:
    """Numba's own passes change a function in place. LLVM's can be seen only all together."""

    @_wrap(import_module("numba.core.compiler_machinery").PassManager, "_runPass", undo)
    def _(run: Any, manager: Any, index: int, step: Any, state: Any) -> None:
        if getattr(state, "func_ir", None) is None:
            return run(manager, index, step, state)  # type: ignore[no-any-return]
        unit = state.func_id.func_qualname
        with _running(passes, step.name(), unit, lambda: _numba_ir(state.func_ir)):
            run(manager, index, step, state)

    @_wrap(import_module("numba.core.codegen").CPUCodeLibrary, "_optimize_final_module", undo)
    def _(optimise: Any, library: Any) -> None:
        def read() -> _core.View:
            return _core.code("llvm", str(library._final_module))

        with _running(passes, "LLVM's module passes", f"{library.name} (LLVM)", read):
            optimise(library)


def _numba_ir(function: Any) -> _core.View:
    lines = [f"def {function.func_id.func_qualname}({', '.join(function.arg_names)}):"]
    for label, block in sorted(function.blocks.items()):
        lines.append(f"  block{label}:")
        for statement in block.body:
            text = str(statement)
            if hasattr(statement, "truebr"):
                text = f"branch {statement.cond}, block{statement.truebr}, block{statement.falsebr}"
            elif text.startswith("jump "):
                text = f"jump block{statement.target}"
            lines += [f"    {line}" for line in text.splitlines()]
    return _core.code(str(Path(__file__).with_name("numba.json")), "\n".join(lines) + "\n")
