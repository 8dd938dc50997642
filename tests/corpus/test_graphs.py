"""Our graphs beside the compilers' own."""

import os
import re
from pathlib import Path

import pytest
from machine_graphs import Tally, compare
from support import irview

CORPUS = Path(os.environ["IRVIEW_CORPUS"])


def test_dataflow_has_the_edges_that_xla_draws():
    """XLA writes constants and the parts of tuples into their users, and names a root by its computation."""
    jax = CORPUS / "pipelines/jax"
    hlo = (jax / "block.unopt.hlo").read_text()
    roots = dict(re.findall(r"(?ms)^(\S+) \{$.*?^  ROOT (\S+)", hlo))
    drawn = re.findall(r'tooltip="(\S+) -> (\S+)"', (jax / "block.dot").read_text())
    theirs = {(roots.get(start, start), end) for start, end in drawn}

    dot = irview("dataflow", "--to", "dot", input=hlo).stdout
    edges = re.findall(r'(?m)^  "(.+?)" -> "(.+?)"', dot)
    constants = re.findall(r'"(\S+) = constant', dot)
    tuples = dict(re.findall(r"(?m)^  (\S+) = \S+ get-tuple-element\((\S+)\)", hlo))
    ours = {(tuples.get(a, a), b) for a, b in edges if a not in constants and b not in tuples}
    assert len(theirs) > 100 and ours == theirs


@pytest.mark.parametrize("target", ["x86_64", "aarch64", "riscv64", "thumbv7m"])
def test_assembly_has_the_edges_of_its_machine_ir(target):
    tally = Tally()
    for name in ["shapes-cpp-O2-g", "hashmap-O2-g", "interp-O2"]:
        ir = (CORPUS / f"llvm/{name}.ll").read_text()
        ir = re.sub(r'"(target|tune)-\w+"="[^"]*"|(?m:^target .*)', "", ir)
        compare(ir, f"{target}-linux-gnueabi", tally)
    assert tally.wrong == [] and tally.counts["from tables"] > 0
