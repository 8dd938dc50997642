"""Print rows of the Python package's times. The arguments are files of TVMScript."""

import contextlib
import io
import statistics
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import irview


def milliseconds(work: Callable[[], object]) -> float:
    with contextlib.redirect_stdout(Terminal()):
        return statistics.median(timeit.repeat(work, number=1, repeat=15)) * 1e3


class Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


def import_time(modules: str) -> float:
    script = (
        f"import time; t = time.perf_counter(); import {modules}; print(time.perf_counter() - t)"
    )
    runs = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(15)]
    return statistics.median(runs) * 1e3


def row(task: str, theirs: float, ours: float) -> None:
    print(f"| {task} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.1f} |")


def main() -> None:
    pygments = import_time("pygments.lexers.python, pygments.formatters.html")
    row("`import`, beside Pygments' lexer and formatter", pygments, import_time("irview"))
    row("The same, up to the first view", pygments, import_time("irview; irview.view('')"))

    theirs = import_module("tvm.script.highlight").cprint
    scripts = [Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]]

    def race(place: str) -> None:
        times = [sum(milliseconds(partial(f, s)) for s in scripts) for f in (theirs, irview.cprint)]
        size = sum(map(len, scripts)) // len(scripts) // 1000
        row(f"`cprint` of {size} KB {place}, beside TVM's", *(t / len(scripts) for t in times))

    race("in a terminal")
    # Both then make HTML, and hand it to IPython.
    kernel = import_module("ipykernel.inprocess.manager").InProcessKernelManager()
    kernel.start_kernel()
    race("in a notebook")


if __name__ == "__main__":
    main()
