"""Outsized input and hostile conditions, under a cap on memory and time."""

import gzip
import random
import resource
import signal

import nbformat
import psutil
import pytest
from support import ROOT, Kernel, irview

FUNCTION = "define void @f() {{\n{}}}\n"
INPUTS = {
    "empty": "",
    "random": random.Random(1).randbytes(300_000).replace(b"\0", b"").decode("latin-1"),
    "one line of 50 MB": FUNCTION.format(f'  call void asm "{"nop; " * 10_000_000}"()\n'),
    "nested": FUNCTION.format("  " + "[{(<" * 25_000 + "\n"),
    "unclosed": FUNCTION.format('  /* a\n  call @"x\n' * 20_000),
    "truncated": FUNCTION.format("  br label %1\n1:\n  br label %2\n")[:-8],
}


def capped(file_size=resource.RLIM_INFINITY):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
        resource.setrlimit(resource.RLIMIT_FSIZE, (file_size, file_size))
        # A write past the limit then fails, as on a full disk.
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    return {"preexec_fn": limit, "timeout": 300}


@pytest.mark.parametrize("name", INPUTS)
def test_every_command_gives_a_result_or_a_reason(name, tmp_path):
    text = INPUTS[name]
    (tmp_path / "a.ll").write_text(text)
    (tmp_path / "b.ll").write_text(text.replace("\n  ", "\n  x ", 1))
    (tmp_path / "a.log").write_text(f"; *** IR Dump After A on f ***\n{text}")
    (tmp_path / "a.json").write_text(text)
    cell = nbformat.v4.new_code_cell("%%llvm --file a.ll --number")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    for command in [
        "a.ll --number --demangle --no-debug -o a.html",
        "diff a.ll b.ll -o a.html",
        "passes a.log -o a.html",
        "cfg a.ll -o a.dot",
        "dataflow a.ll -o a.svg",
        "stages a.ll b.ll -o a.html",
        "remarks a.ll",
        "a.ll --source --simplify --remarks b.ll",
        "a.ll --lang objdump --outline",
        f"cfg a.ll --lang {ROOT}/languages/qbe.json",
        "b.ll --lang a.json",
        "passes . --blame",
        "export a.ipynb",
        "run a.ipynb",
    ]:
        outcome = irview(*command.split(), optimised=len(text) > 1e6, cwd=tmp_path, **capped())
        assert outcome.returncode in [0, 1] or outcome.stderr.startswith("irview: error: "), command
        assert "panicked" not in outcome.stderr


def test_a_log_is_streamed_and_has_its_own_limit(tmp_path):
    dump = "; *** IR Dump After A on f ***\n" + FUNCTION.format(
        f"  call void @{'f' * 1000}()\n" * 1000
    )
    (tmp_path / "dumps.gz").write_bytes(gzip.compress(dump.encode() * 10) * 120)
    little = (resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    outcome = irview(
        "passes",
        tmp_path / "dumps.gz",
        "--list",
        "--all",
        optimised=True,
        preexec_fn=lambda: resource.setrlimit(*little),
    )
    assert len(outcome.stdout.splitlines()) == 1200, outcome.stderr

    with open(tmp_path / "sparse", "wb") as sparse:
        sparse.truncate(4 << 30)
    assert "limit of 4 GiB" in irview("passes", tmp_path / "sparse", **capped()).stderr
    assert "limit of 1 GiB" in irview(tmp_path / "sparse", **capped()).stderr


def test_a_full_disk_leaves_the_old_output_as_it_was(tmp_path):
    (tmp_path / "a.ll").write_text(FUNCTION.format("  ret void\n" * 2000))
    cell = nbformat.v4.new_markdown_cell("word " * 2000)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    (tmp_path / "a.html").write_text("old")
    for command in ["a.ll", "a.ll --number", "cfg a.ll", "export a.ipynb", "run a.ipynb"]:
        outcome = irview(*command.split(), "-o", "a.html", cwd=tmp_path, **capped(4096))
        assert outcome.returncode == 2 and "cannot write" in outcome.stderr, command
        assert len(list(tmp_path.iterdir())) == 3 and (tmp_path / "a.html").read_text() == "old"


def test_a_thousand_cells_and_fifty_restarts_leave_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("IRVIEW_CACHE", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    with Kernel("irview") as kernel:
        for number in range(1000):
            assert kernel.run(f"%%llvm\nret i32 {number}").text == f"ret i32 {number}"
        for _ in range(50):
            kernel.manager.restart_kernel()
            kernel.client.wait_for_ready(timeout=60)
            assert kernel.run("%%llvm | cat\nret void").text == "ret void"
    assert set(psutil.Process().children(recursive=True)) <= before
    assert len(list(tmp_path.glob("kernels/*"))) <= 2
