"""Print rows of the Python package's times. The arguments are files of TVMScript."""

import contextlib
import io
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import irview
from IPython.display import publish_display_data
from jupyter_client.manager import start_new_kernel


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


def race(task: str, ours: Callable[[str], object], scripts: list[str]) -> None:
    """Times `ours` and TVM's `cprint` in turns, so that a drift in speed affects both."""

    def seconds(work: Callable[[str], object], script: str) -> float:
        # A kernel sends the last output from another thread, which would hold up this one.
        time.sleep(0.005)
        start = time.perf_counter()
        work(script)
        return time.perf_counter() - start

    both = import_module("tvm.script.highlight").cprint, ours
    with contextlib.redirect_stdout(Terminal()):
        rounds = [[[seconds(f, s) for f in both] for s in scripts] for _ in range(9)]
    means = [[statistics.mean(side) for side in zip(*pairs, strict=True)] for pairs in rounds]
    row(task, *(statistics.median(side) * 1e3 for side in zip(*means, strict=True)))


def in_a_notebook(scripts: list[str]) -> None:
    race("The same in ipykernel", irview.cprint, scripts)
    outputs = {script: irview.view(script)._repr_mimebundle_() for script in scripts}
    send: Callable[[dict[str, str]], None] = publish_display_data
    race("Of that, IPython sending our output", lambda script: send(outputs[script]), scripts)


def main() -> None:
    pygments = import_time("pygments.lexers.python, pygments.formatters.html")
    row("`import`, beside Pygments' lexer and formatter", pygments, import_time("irview"))
    row("The same, up to the first view", pygments, import_time("irview; irview.view('')"))

    scripts = [Path(path).read_text(encoding="utf-8") for path in sys.argv[1:]]
    size = sum(map(len, scripts)) // len(scripts) // 1000
    race(f"`cprint` of {size} KB in a terminal, beside TVM's", irview.cprint, scripts)

    manager, kernel = start_new_kernel(kernel_name="python3", cwd=str(Path(__file__).parent))
    try:
        reply = kernel.execute_interactive(
            f"import time_python; time_python.in_a_notebook({scripts!r})",
            output_hook=lambda message: print(message["content"].get("text", ""), end=""),
        )
    finally:
        manager.shutdown_kernel()
    if reply["content"]["status"] != "ok":
        sys.exit(reply["content"]["evalue"])


if __name__ == "__main__":
    main()
