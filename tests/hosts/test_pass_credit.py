"""The passes that we credit, beside those that LLVM says changed something.

The programs are third-party code from the crates that irview depends on. The truth is
-print-changed, which for IR compares the whole module before and after each pass.
"""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from support import ROOT, irview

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


@pytest.fixture(scope="module")
def crates():
    metadata = run("cargo", "metadata", "--locked", "--format-version=1", f"-m{ROOT}/Cargo.toml")
    packages = json.loads(metadata.stdout)["packages"]
    return {package["name"]: Path(package["manifest_path"]).parent for package in packages}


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
