"""How each library hands out its IR. An object is known by its methods, so none is imported."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from . import _core

Stages = list[tuple[str, _core.View]]


def _has(subject: object, names: str) -> bool:
    return all(hasattr(subject, name) for name in names.split())


def _ir(language: str | None, text: object) -> _core.View:
    return _core.code(language, str(text)).option("abridged", True)


def _together(stages: Stages) -> _core.View:
    return stages[0][1] if len(stages) == 1 else _core.stages(stages)


def source_of(function: Any) -> Stages:
    """A function's own lines, under its file's name, which is what locations refer to."""
    import inspect
    import linecache

    function = inspect.unwrap(getattr(function, "fn", function))
    try:
        lines, first = inspect.getsourcelines(function)
    except OSError:
        return []
    path = function.__code__.co_filename
    whole = _core.code("python", "".join(linecache.getlines(path)))
    return [(os.path.basename(path), whole.option("lines", first, first + len(lines) - 1))]


def script_of(subject: Any, **options: object) -> str | None:
    """The TVMScript of a module, a function, an expression or a schedule."""
    printable = subject.mod if _has(subject, "mod trace") else subject
    script = getattr(printable, "script", None)
    return str(script(**options)) if callable(script) else None


def _tvm_schedule(schedule: Any) -> _core.View:
    stages = [("module", _ir("tvmscript", script_of(schedule)))]
    if schedule.trace is not None and schedule.trace.insts:
        stages.append(("trace", _core.code("python", str(schedule.trace))))
    return _together(stages)


def _tvm_executable(executable: Any) -> _core.View:
    def modules(module: Any) -> Iterator[Any]:
        yield module
        for imported in module.imports:
            yield from modules(imported)

    stages = [("vm", _ir("text", executable.as_text()))] if _has(executable, "as_text") else []
    for module in modules(getattr(executable, "mod", executable)):
        if text := module.inspect_source():
            same = sum(name.partition("#")[0] == module.kind for name, _ in stages)
            language = "c" if module.kind in ("c", "cuda", "opencl", "metal") else None
            stages.append((module.kind + (f"#{same + 1}" if same else ""), _ir(language, text)))
    if not stages:
        raise _core.Error("this module of TVM's has kept no source")
    return _together(stages)


def _triton_kernel(kernel: Any) -> _core.View:
    languages = {"ttir": "mlir", "ttgir": "mlir", "llir": "llvm", "ptx": "ptx", "amdgcn": "asm"}
    # `source` is the IR as it was generated, with the library's functions not yet inlined.
    texts = {name: text for name, text in kernel.asm.items() if name != "source"}
    stages = [
        (n, _ir(languages.get(n), text)) for n, text in texts.items() if isinstance(text, str)
    ]
    source = source_of(kernel.src.fn) if _has(kernel.src, "fn") else []
    return _together(source + stages)


def _numba_dispatcher(dispatcher: Any) -> _core.View:
    if not dispatcher.signatures:
        raise _core.Error("Numba has not compiled this function yet; call it first")
    stages, has_locations = source_of(dispatcher.py_func), False
    for signature, overload in dispatcher.overloads.items():
        types = f" ({', '.join(map(str, signature))})" if len(dispatcher.overloads) > 1 else ""
        for language in "llvm", "asm":
            text = getattr(dispatcher, f"inspect_{language}")(signature)
            # The rest are wrappers, and Numba's runtime.
            symbol, stage = overload.fndesc.mangled_name, _ir(language, text)
            if symbol not in text:
                raise _core.Error("Numba keeps no IR of a function that it loaded from its cache")
            has_locations |= "!DILocation" in text
            stages.append((language + types, stage.option("function", symbol).option("demangle")))
    view = _core.stages(stages)
    if has_locations:
        return view
    return view.title("Lines are linked to their source only with debug=True")


def _mlir_operation(subject: Any) -> _core.View:
    located = subject.operation.get_asm(enable_debug_info=True)
    return _ir("mlir", located if '.py":' in located else subject)


def _refusal(message: str) -> Callable[[Any], _core.View]:
    def refuse(_: object) -> _core.View:
        raise TypeError(message)

    return refuse


# The first whose attributes an object has is the one for it.
_KINDS: dict[str, Callable[[Any], _core.View]] = {
    "mod trace": _tvm_schedule,
    "script": lambda printable: _ir("tvmscript", script_of(printable)),
    "mod export_library": _tvm_executable,
    "inspect_source imports": _tvm_executable,
    "eqns pretty_print": lambda jaxpr: _ir("jaxpr", jaxpr.pretty_print(use_color=False)),
    "jaxpr lower": lambda traced: find_ir(traced.jaxpr),
    "as_text compiler_ir": lambda lowered: _ir("mlir", lowered.as_text(debug_info=True)),
    "as_text cost_analysis": lambda compiled: _ir("hlo", compiled.as_text()),
    "as_hlo_text": lambda computation: _ir("hlo", computation.as_hlo_text()),
    "mlir_module": lambda exported: _ir("mlir", exported.mlir_module()),
    "trace lower": _refusal(
        "a function has no IR without arguments; give its .trace(…) or .lower(…)"
    ),
    "asm src": _triton_kernel,
    "warmup params": _refusal(
        "a kernel has no IR until it is compiled; give what its launch returns"
    ),
    "inspect_llvm overloads": _numba_dispatcher,
    "operation context": _mlir_operation,
    "regions walk": lambda operation: _ir("mlir", operation),
    "functions triple": lambda module: _ir("llvm", module),
    "blocks module": lambda function: _ir("llvm", function),
}


def find_ir(subject: object) -> _core.View:
    """The IR of a compiler's object."""
    for names, read in _KINDS.items():
        if _has(subject, names) and not isinstance(subject, type):
            return read(subject)
    kind = type(subject)
    raise TypeError(
        f"irview finds no IR in a {kind.__module__}.{kind.__qualname__}; give it text or a path, "
        "or give the class a method __irview__ that returns one"
    )
