"""Our answers beside LLVM's own, on generated C."""

import random
import re
import subprocess

import pytest
from support import irview


def statement(chance, depth=0):
    def block():
        return (
            "{" + "".join(statement(chance, depth + 1) for _ in range(chance.randint(1, 2))) + "}"
        )

    x, y, n = *chance.choices("abc", k=2), chance.randint(2, 9)
    simple = [f"{x} += g({y});", f"p[{x} & 15] ^= {y};", f"{x} = p[{n}] * {n} + {y};"]
    kinds = [
        lambda: chance.choice(simple),
        lambda: f"if ({x} > {n}) {block()} else {block()}",
        lambda: f"for (int i = 0; i < {chance.choice([n, 'n', x])}; i++) {block()}",
        lambda: f"switch ({x}) {{ case 1: case {n}: {block()} break; default: {block()} }}",
        lambda: f"if ({x} < 0) return {y};",
    ]
    return chance.choice(kinds if depth < 3 else kinds[:1])()


def tool(command, text, **options):
    return subprocess.run(
        command.split(), input=text, capture_output=True, text=True, check=True, **options
    )


@pytest.fixture(scope="module")
def source():
    chance = random.Random(1)
    bodies = ["".join(statement(chance) for _ in range(3)) for _ in range(8)]
    header = "int f{}(int *p, int n, int a, int b, int c) {{ {} return a + b + c; }}\n"
    return "int g(int);\n" + "".join(header.format(*each) for each in enumerate(bodies))


def clang(source, options):
    return tool(f"clang {options} -S -emit-llvm -x c - -o -", source).stdout


@pytest.mark.parametrize("options", ["-O0", "-O2 -g", "-O2 -fno-discard-value-names"])
def test_the_edges_are_those_of_dot_cfg(source, options, tmp_path):
    def edges(dot, node):
        """With the blocks numbered in the order that they are listed."""
        order = re.findall(rf"(?m)^\s*{node} \[.*label=", dot)
        pairs = re.findall(rf"(?m)^\s*{node}(?::\w+)? -> {node}", dot)
        return [(order.index(start), order.index(end)) for start, end in pairs]

    ir = clang(source, options)
    tool("opt -passes=dot-cfg -disable-output", ir, cwd=tmp_path)
    count = 0
    for name in (f"f{index}" for index in range(8)):
        ours = irview("cfg", "--function", name, "--to", "dot", input=ir).stdout
        theirs = (tmp_path / f".{name}.dot").read_text()
        assert edges(ours, '"([^"]+)"') == edges(theirs, r"(Node\w+)")
        count += ours.count(" -> ")
    assert count > 20


@pytest.mark.parametrize("hiding", ["--no-debug", "--simplify"])
def test_what_options_leave_is_still_valid(source, hiding):
    ir = clang(source.replace("int f", "int _Z2f").replace("(int *p", "i(int *p"), "-O2 -g")
    options = [hiding, "--demangle", "--title", "T", "--note", "1:N", "--underline", "%0"]
    shown = irview(*options, input=ir).stdout
    assert '@"f0(int)"' in shown and "!dbg" not in shown
    assert tool("opt -passes=verify -disable-output", shown).stderr == ""


def test_demangling_agrees_with_cxxfilt_on_libstdcxx():
    library = tool("clang -print-file-name=libstdc++.so.6", "").stdout.strip()
    symbols = sorted(set(re.findall(r"\b_Z\w+", tool(f"nm -D {library}", "").stdout)))
    text = "\n".join(symbols) + "\n"
    ours = irview("--lang", "text", "--demangle", input=text).stdout
    theirs = tool("c++filt --no-verbose", text).stdout
    assert len(symbols) > 3000
    assert re.sub(r" \[(complete|deleting)\]", "", ours).splitlines() == theirs.splitlines()


def test_source_lines_are_those_of_the_line_table(tmp_path):
    """As many instructions are from each line as llvm-symbolizer says, inlined ones included."""
    code = "static int sq(int x) {\nreturn x * x;\n}\nint f(int *p, int n) {\nint s = 0;\n"
    (tmp_path / "a.c").write_text(code + "while (n--)\ns += sq(p[n]);\nreturn s;\n}\n")
    for output in ["-S", "-c"]:
        tool(f"clang -O1 -g -falign-loops=1 {output} a.c", "", cwd=tmp_path)
    listing = tool("objdump -d --no-show-raw-insn a.o", "", cwd=tmp_path).stdout
    addresses = [f"0x{address}" for address in re.findall(r"(?m)^ +(\w+):\t", listing)]
    frames = tool("llvm-symbolizer -e a.o", "\n".join(addresses), cwd=tmp_path).stdout
    for line in [2, 6, 7, 8]:
        shown = irview("a.s", "--source-line", f"a.c:{line}", cwd=tmp_path).stdout
        expected = sum(f"a.c:{line}:" in chain for chain in frames.split("\n\n"))
        assert len(re.findall(r"(?m)^\t", shown)) == expected > 0, shown

    # --source puts every instruction under the line of its innermost frame.
    lines, line = [], 0
    for row in irview("a.s", "--source", "-f", "f", cwd=tmp_path).stdout.splitlines():
        if heading := re.match(r"# (?:a\.c:(\d+)|no line)", row):
            line = int(heading[1] or 0)
        elif re.match(r"\t\w", row):
            lines.append(line)
    innermost = [re.search(r"a\.c:(\d+)", chain) for chain in frames.strip().split("\n\n")]
    assert lines == [int(frame[1]) for frame in innermost]
