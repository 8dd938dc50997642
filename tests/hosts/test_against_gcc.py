"""Our graphs of GIMPLE, beside the successors that GCC lists."""

import re
import subprocess

import pytest
from support import irview


def successors(dump):
    """The edges of each function in a dump with `-blocks`."""
    edges = {}
    for name, body in re.findall(r"(?ms)^;; Function (\S+) (.*?)^}", dump):
        blocks = re.findall(r"(?s)basic block (\d+),.*?succ:((?:[ \d]*\n;;)*[ \d]*)", body)
        edges[name] = {(start, end) for start, ends in blocks for end in re.findall(r"\d+", ends)}
    return edges


@pytest.mark.parametrize("form", ["optimized", "optimized-blocks", "optimized-eh"])
def test_the_edges_are_those_that_gcc_lists(crates, form, tmp_path):
    root = crates["tree-sitter"]

    def dump(form):
        options = [f"-I{root}/include", f"-I{root}/src", f"-fdump-tree-{form}=stdout"]
        command = ["gcc", "-O2", "-c", *options, root / "src/subtree.c"]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    text, theirs = dump(form), successors(dump("optimized-blocks"))
    assert sum(map(len, theirs.values())) > 500
    for index, (name, edges) in enumerate(theirs.items(), start=1):
        dot = irview("cfg", "-l", "gimple", "-f", f"#{index}", "--to", "dot", input=text).stdout
        assert set(re.findall(r'"<bb (\d+)>" -> "<bb (\d+)>"', dot)) == edges, name
