"""Our graphs beside the compilers' own."""

import os
import re
from pathlib import Path

import pytest
from machine_graphs import Tally, compare
from support import irview

CORPUS = Path(os.environ["IRVIEW_CORPUS"])


def test_dataflow_has_the_edges_that_xla_draws():
    """XLA writes constants into their users, and has nodes for nothing else that we lack."""
    jax = CORPUS / "pipelines/jax"
    dot = irview("dataflow", jax / "block.unopt.hlo", "--to", "dot").stdout
    ours = set(re.findall(r'(?m)^  "(.+?)" -> "(.+?)"', dot))
    theirs = set(re.findall(r'tooltip="(\S+) -> (\S+)"', (jax / "block.dot").read_text()))
    constants = set(re.findall(r'"(\S+) = constant', dot))
    assert len(theirs) > 100
    assert theirs == {(start, end) for start, end in ours if start not in constants}


@pytest.mark.parametrize("target", ["x86_64", "aarch64", "riscv64", "thumbv7m"])
def test_assembly_has_the_edges_of_its_machine_ir(target):
    tally = Tally()
    for name in ["shapes-cpp-O2-g", "hashmap-O2-g", "interp-O2"]:
        ir = (CORPUS / f"llvm/{name}.ll").read_text()
        ir = re.sub(r'"(target|tune)-\w+"="[^"]*"|(?m:^target .*)', "", ir)
        compare(ir, f"{target}-linux-gnueabi", tally)
    assert tally.wrong == [] and tally.counts["from tables"] > 0
