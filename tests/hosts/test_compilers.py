"""Running compilers for their passes, and reading what they make."""

import os
import signal
import subprocess
import time

import pytest
from machine_graphs import Tally, compare
from support import BINARIES, Kernel, irview

SOURCE = """int g(int);
int sum(int *a, int n) {
    int s = 0;
    for (int i = 0; i < n; i++)
        s += a[i] > 0 ? a[i] : g(i);
    return s;
}
"""
CASES = "".join(f"case {n}: s = g(s + {n}) * {n + 2}; break;" for n in range(14))
SWITCHES = f"""int g(int); void h(); struct Guard {{ ~Guard(); }};
extern "C" int run(char *p, int s) {{
    while (*p) {{ switch (*p++) {{ {CASES} }} switch (*p++ - 9) {{ {CASES} }} }}
    return s;
}}
extern "C" int guarded(int s) {{ Guard guard; if (s) h(); return g(s); }}
extern "C" int forward(int (*f)(int), int s) {{ switch (s) {{ {CASES} }} return f(s); }}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "a.c").write_text(SOURCE)
    (tmp_path / "tmp").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    yield tmp_path
    assert list((tmp_path / "tmp").iterdir()) == []


def shell(command):
    return subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout


def passes(*arguments):
    listed = irview("passes", "--list", *arguments)
    assert listed.returncode == 0, listed.stderr
    return [row.split("\t")[1] for row in listed.stdout.splitlines()]


@pytest.mark.parametrize(
    "command, expected",
    [
        ("clang -O2 -S -emit-llvm a.c", "LoopRotatePass"),
        ("opt -O2 a.ll", "SROAPass"),
        ("llc a.ll", "(prologepilog)"),
        ("gcc -O2 -c a.c", "ivopts"),
        ("rustc -O --crate-type=lib a.rs", "SROAPass"),
        ("mlir-opt --cse a.mlir", "CSE"),
    ],
)
def test_a_compiler_needs_no_options(folder, command, expected):
    shell("clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm a.c")
    rust = "#[no_mangle] pub fn sum(a: &[u8]) -> u8 { let mut s = 0; for x in a { s ^= x } s }"
    (folder / "a.rs").write_text(rust)
    (folder / "a.mlir").write_text("func.func @sum() { %0 = arith.constant 1 : i32\n return }")
    names = passes("--function", "sum", "--", *command.split())
    assert any(expected in name for name in names), names
    assert not list(folder.glob("*t.*"))


def test_a_folder_of_dumps_is_the_same_as_the_log(folder):
    shell("clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm a.c")
    opt = "opt -O2 -disable-output -print-before-all -print-after-all a.ll"
    shell(f"{opt} 2> a.log && {opt} -ir-dump-directory=dumps && echo hello > dumps/notes.txt")
    assert passes("dumps") == passes("a.log") != []


def test_a_compiler_that_fails_still_shows_its_dumps(folder):
    ran = irview("passes", "--list", "--", "gcc", "-O2", "a.c")
    assert ran.returncode == 2 and "ivopts" in ran.stdout
    assert "undefined reference" in ran.stderr and "`gcc` failed" in ran.stderr


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_so_does_one_that_is_interrupted(folder, interrupt):
    script = 'gcc -O2 -c a.c "$@" && touch started && sleep 600'
    (folder / "slow-gcc").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "slow-gcc").chmod(0o755)
    command = [BINARIES / "irview", "passes", "--list", "--", "./slow-gcc"]
    running = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    while not (folder / "started").exists() and running.poll() is None:
        time.sleep(0.05)
    running.send_signal(interrupt)
    output, errors = running.communicate(timeout=60)
    assert "ivopts" in output and "was interrupted" in errors and running.returncode == 2


def test_binaries_open_through_their_tools(folder):
    (folder / "a.mlir").write_text("func.func @sum() { return }")
    shell("clang -O1 -g -c a.c && clang -O1 -g -c -emit-llvm a.c")
    shell("mlir-opt a.mlir --emit-bytecode -o a.mlirbc")
    shell("clang -O1 -g --target=wasm32 -c a.c -o a.wasm")
    for name in ["a.o", "a.bc", "a.wasm"]:
        shown = irview(name, "--source")
        assert "a.c:5  s += a[i] > 0" in shown.stdout, shown
    assert "a.mlir:1  func.func @sum" in irview("a.mlirbc", "--source").stdout
    with open("a.o") as piped:
        assert "<sum>:" in irview(stdin=piped).stdout

    missing = irview("a.bc", env={**os.environ, "PATH": ""})
    assert "a.bc: this is LLVM bitcode, which takes `llvm-dis`" in missing.stderr


def test_a_diff_of_machine_code_is_no_longer_than_that_of_its_assembly(folder):
    (folder / "b.c").write_text(SOURCE.replace("int s = 0", "int s = g(n)") + "int x(){return 1;}")
    (folder / "a.c").write_text(SOURCE + "int x(){return 1;}")
    shell("gcc -O2 -fno-asynchronous-unwind-tables -S a.c b.c && gcc -c a.s b.s")
    shell("objdump -dr a.o > a.txt && objdump -dr b.o > b.txt")

    def size(kind):
        stat = irview("diff", f"a.{kind}", f"b.{kind}", "--stat").stdout
        return sum(abs(int(count)) for count in stat.split())

    assert 0 < max(size("o"), size("txt")) <= size("s") + 4
    assert irview("diff", "a.txt", "b.txt", "--function", "x").returncode == 0


@pytest.mark.parametrize("target", ["x86_64", "aarch64", "riscv64", "armv7", "thumbv7m", "nvptx64"])
def test_graphs_of_assembly_are_those_of_its_machine_ir(target):
    triple = "nvptx64-nvidia-cuda" if target == "nvptx64" else f"{target}-linux-gnueabi"
    command = f"clang --target={triple} -O2 -g -S -emit-llvm -x c++ - -o -".split()
    ir = subprocess.run(command, input=SWITCHES, capture_output=True, text=True, check=True).stdout
    tally = Tally()
    compare(ir, triple, tally)
    assert tally.wrong == []
    assert tally.counts["functions"] >= 3 and tally.counts["from tables"] >= 40
    assert tally.counts["to handlers"] > 0 or target == "nvptx64"


def test_cells_do_the_same(folder, monkeypatch):
    languages = folder / "config/irview/languages"
    languages.mkdir(parents=True)
    (languages / "toy.json").write_text('{"version": 1, "name": "toy", "value": "r[0-9]"}')
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
    shell("mkdir dumps && gcc -O2 -c a.c -fdump-tree-all -dumpdir dumps/")
    with Kernel("irview") as kernel:

        def shown(cell):
            outputs = kernel.run(cell).of_type("display_data", "execute_result")
            return "".join(output["data"]["text/plain"] for output in outputs)

        assert "ivopts" in shown(f"%%c --passes | gcc -O2 -S -x c - -o -\n{SOURCE}")
        assert "SROAPass" in shown(f"%%c --passes | clang -O2 -c -x c - -o -\n{SOURCE}")
        assert "SROAPass" in shown("%%rust --passes -O\npub fn f(a: u8) -> u8 { let b = &a; *b }")
        assert "ivopts" in shown("%%gimple --passes --file dumps")
        assert "<sum>:" in shown("%%asm --file a.o")
        assert "↺" in shown(f"%%c --cfg | clang -O1 -c -x c - -o -\n{SOURCE}")
        assert "→ %y" in shown("%%llvm --dataflow\ndefine i8 @f(i8 %x) {\n%y = add i8 %x, 1\n}")
        shown("%%toy\nr1 = zero\nprint r1")
        assert shown("%%toy --diff --stat\nr2 = zero\nprint r2").strip() == "+0 -0"
