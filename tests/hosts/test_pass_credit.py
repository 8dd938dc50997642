"""The passes that we credit, beside those that LLVM says changed something.

The programs are third-party code from the crates that irview depends on. The truth is
-print-changed, which for IR compares the whole module before and after each pass.
"""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass

import pytest
from support import irview

BANNER = re.compile(
    r"(?m)^\*\*\* IR (?:Dump After|Deleted After|Pass) (?P<name>.*?)(?: on (?P<unit>.*?))?"
    r"(?P<verdict> omitted because no change| invalidated| ignored)? \*\*\*$"
)


@dataclass
class Row:
    index: str
    name: str
    unit: str
    added: str
    removed: str
    suspects: str = ""

    @property
    def is_credited(self):
        return (self.added, self.removed) != ("0", "0")


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True)


def unoptimised(*options):
    return run("clang", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-o-", *options)


@pytest.fixture(scope="module")
def c(crates):
    root = crates["tree-sitter"]
    source = root / "src/get_changed_ranges.c"
    return unoptimised("-O3", f"-I{root}/include", f"-I{root}/src", source).stdout


def check(log, truth, least):
    """No pass is falsely credited, no change is lost, and 95% are credited by name."""
    rows = listed(log)
    # A pass that only renumbers shows with --exact.
    exact = {row.index: row for row in listed(log, "--exact") if not row.suspects}
    unattributed = [row for row in rows if row.suspects]
    runs = iter(row for row in rows if not row.suspects)
    names = {row.name for row in rows}
    changed, credited = 0, 0
    for banner in BANNER.finditer(truth):
        # Pass managers and analyses have no dumps.
        if banner["verdict"] == " ignored" or banner["name"] not in names:
            continue
        row = next(row for row in runs if row.name == banner["name"])
        if row.index == "1":
            continue
        if banner["verdict"] == " omitted because no change":
            assert not row.is_credited, f"falsely credited: {row}"
            continue
        row = exact[row.index]
        changed, credited = changed + 1, credited + row.is_credited
        function = row.unit.split()[-1].strip("()")
        assert row.is_credited or any(
            int(later.index) >= int(row.index)
            and row.name in later.suspects
            and (function in later.unit or later.unit == "[module]")
            for later in unattributed
        ), f"lost: {row}"
    print(f"{credited} of {changed} credited")
    assert changed > least and credited >= 0.95 * changed


def listed(log, *options):
    rows = irview("passes", "--list", "--all", *options, input=log).stdout.splitlines()
    return [Row(*row.split("\t")) for row in rows]


def check_opt(ir, level, least):
    def log(*options):
        return run("opt", level, "-disable-output", *options, text=ir).stderr

    truth = log("-print-changed", "-print-module-scope")
    check(log("-print-after-all"), truth, least)
    check(log("-print-before-all", "-print-after-all"), truth, least)


def test_c(c):
    check_opt(c, "-O3", 400)


def test_cpp(crates):
    swift = crates["symbolic-demangle"] / "vendor/swift"
    source = swift / "lib/Demangling/Punycode.cpp"
    options = ["-std=c++17", "-DLLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING", f"-I{swift}/include"]
    check_opt(unoptimised("-O2", *options, source).stdout, "-O2", 400)


def test_rust(crates, tmp_path):
    def log(option):
        fixed = [
            "--crate-type=lib",
            "--edition=2021",
            "--cap-lints=allow",
            "-O",
            "-Ccodegen-units=1",
        ]
        source, output = crates["shlex"] / "src/lib.rs", f"--emit=llvm-ir={tmp_path}/out.ll"
        return run("rustc", *fixed, "-Clink-dead-code", source, output, option).stderr

    # Dumps of the whole module would take gigabytes here.
    check(log("-Cllvm-args=-print-after-all"), log("-Cllvm-args=-print-changed"), 1000)


def test_machine_passes(c):
    ir = run("opt", "-O2", "-S", text=c).stdout
    log, truth = (
        run("llc", "-O2", "-o", "-", option, text=ir).stderr
        for option in ["-print-after-all", "-print-changed"]
    )
    check(log, truth, 50)


def definitions(ir):
    """For each function, the name and the opcode of each instruction that has a result."""
    functions = re.findall(r"(?ms)^define [^@]*@(\w+)(.*?)^}", ir)
    result = re.compile(r"(?m)^  (%\S+) = (?:tail )?(\w+)")
    return {name: result.findall(body) for name, body in functions}


def test_blame_follows_values_as_their_names_do(crates, tmp_path):
    """LLVM keeps a value's name while it lives. Blame is given a log without the names."""
    root = crates["tree-sitter"]
    options = ["-O2", "-fno-discard-value-names", f"-I{root}/include", f"-I{root}/src"]
    run("opt", "-o", tmp_path / "a.bc", text=unoptimised(*options, root / "src/lexer.c").stdout)

    def log(*options):
        return run("opt", "-O2", "-disable-output", *options, tmp_path / "a.bc").stderr

    first, *rest = BANNER.split(log("-print-changed", "-print-module-scope"))
    changes = [
        (name, dump)
        for name, _, verdict, dump in zip(*[iter(rest)] * 4, strict=True)
        if not verdict
    ]
    makers = {}
    for name, dump in [("first dump", first), *changes]:
        last = definitions(dump)
        makers = {(f, own): makers.get((f, own), name) for f in last for own in last[f]}

    unnamed = log("--discard-value-names", "-print-before-all", "-print-after-all")
    blame, verdicts = irview("passes", "--blame", input=unnamed).stdout, Counter()
    for function, body in re.findall(r"(?ms)│ define [^@]*@(\w+)(.*?)│ }", blame):
        margins = re.findall(r"(?m)^(?:\d+ )?(first dump|\S+) +(?:\d+ (\S+))? *│   %", body)
        for own, (maker, changer) in zip(last[function], margins, strict=True):
            assert {maker, changer} <= {"", "first dump", "(unattributed)", *dict(changes)}
            # The numbers of temporaries tell nothing.
            if not own[0][1:].isdigit():
                # A value that takes the place of a like one is shown as a change to that.
                is_same = makers[function, own] == maker
                verdicts["same" if is_same else "changed" if changer else "other"] += 1
    print(verdicts)
    total = verdicts.total()
    assert total > 300 and verdicts["same"] > 0.85 * total and verdicts["other"] < 0.03 * total
