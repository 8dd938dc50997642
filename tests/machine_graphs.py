"""Compares our graphs of assembly with the Machine IR that the assembly was printed from."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass, field

from support import irview


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    wrong: list = field(default_factory=list)


def machine_edges(dump):
    """Those that we must have, which go through blocks with no instructions, and those that we may."""
    successors, is_empty = {}, {}
    for number, text in re.findall(r"(?ms)^bb\.(\d+)(.*?)(?=^bb\.|\Z)", dump):
        listed = re.search(r"successors: (.*)", text)
        successors[number] = re.findall(r"%bb\.(\d+)", listed[1]) if listed else []
        is_empty[number] = not re.search(
            r"(?m)^  (?!successors|liveins|DBG_|EH_L|CFI_|JUMPT)", text
        )

    def resolved(block):
        if not is_empty[block]:
            return [block]
        return [real for later in successors[block] for real in resolved(later)]

    pairs = [(a, b) for a in successors if not is_empty[a] for b in successors[a]]
    return {(a, real) for a, b in pairs for real in resolved(b)}, set(pairs)


def our_edges(dot):
    """Each edge's label, by the numbers of its blocks. We may cut one of LLVM's blocks in several."""

    def number(name):
        found = re.search(r"(?:bb\.|BB\d+_)(\d+)", name)
        return found[1] if found else name

    edges = re.findall(r'(?m)^  "(.+)" -> "(.+?)"(?: \[label="(.*?)")?', dot)
    return {(number(a), number(b)): label for a, b, label in edges if "+" not in b}


def compare(ir, triple, tally):
    command = ["llc", f"-mtriple={triple}", "-relocation-model=pic", "-print-changed=quiet"]
    command += ["-mcpu=sm_80", "-mattr=+ptx70"] if triple.startswith("nvptx") else []
    compiled = subprocess.run(command, input=ir, capture_output=True, text=True, check=True)
    dumps = re.findall(r"(?ms)^# Machine code for function (\S+):(.*?)^# End", compiled.stderr)
    for name, dump in dict(dumps).items():
        drawn = irview("cfg", "--function", name, "--to", "dot", input=compiled.stdout)
        ours, (theirs, allowed) = our_edges(drawn.stdout), machine_edges(dump)
        extra = {edge for edge in ours.keys() - theirs - allowed if ours[edge] != "if it returns"}
        tally.counts["functions"] += 1
        tally.counts["edges"] += len(theirs)
        tally.counts["from tables"] += sum(label.isdigit() for label in ours.values())
        tally.counts["to handlers"] += sum(label == "unwind" for label in ours.values())
        if extra or theirs - ours.keys() or drawn.returncode:
            tally.wrong.append((triple, name, extra, theirs - ours.keys(), drawn.stderr))
