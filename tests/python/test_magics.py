"""Views and IR cells in a real ipykernel."""

import psutil
import pytest
from support import LOOP, Kernel, have_ended

CELLS = [
    f"%%llvm --name a --note '2:$x {{y}}'\n{LOOP}",
    "%%llvm --diff a | opt -S -passes=instcombine,loop-deletion\na",
    "%%LL --cfg\n_",
    "%%c --passes --list | clang -O1 -S -x c - -o -\nint f(int x) { return x + x; }",
    "%%text\n  >>> indented\n  ... text\n",
    "%%llvm --file a.ll",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("magics")
    (folder / "a.ll").write_text(LOOP)
    return folder


@pytest.fixture(scope="module")
def python(folder):
    with Kernel("python3", cwd=folder) as kernel:
        kernel.run("import irview\n%load_ext irview")
        yield kernel


def shown(cell):
    return [(out["type"], out["data"]) for out in cell.of_type("display_data", "execute_result")]


def test_cells_are_the_kernels(python, folder):
    with Kernel("irview", cwd=folder) as ours:
        for cell in CELLS:
            assert shown(python.run(cell)) == shown(ours.run(cell)) != []
        for cell in ["%%llvm --nmae a\nret void", "%%llvm | opt -S\nnot IR at all"]:
            assert python.error(cell) == ours.error(cell)


def test_views_display_themselves_in_order(python):
    cell = python.run("irview.cprint('ret i8 1'); print('x'); irview.view('ret i8 2')")
    assert cell.transcript == [
        ("display_data", "ret i8 1"),
        ("stream", "x\n"),
        ("execute_result", "ret i8 2"),
    ]
    assert cell.listings == ["ret i8 2"]


def test_results_are_variables(python):
    python.run("%%llvm --name old\nret i8 1")
    assert python.run("new = str(old).replace('1', '2'); old.language").text == "'llvm'"
    assert python.run("%%llvm --diff old --stat\nnew").text.strip() == "+1 -1"
    python.run("old = 'ret i8 2\\n'")
    assert python.run("%%llvm --diff old --stat\nnew").text.strip() == "+0 -0"
    python.run("del old")
    assert "no result is named" in python.error("%%llvm\nold")
    assert "no IR in a builtins.module" in python.error("%%llvm\nirview")


def test_ipython_keeps_its_own_magics_and_completes_ours(python):
    python.run("%reload_ext irview")
    assert python.run("%%python\nprint(6 * 7)").stdout == "42\n"
    assert python.run("%%llvm\nret i8 1").listings == ["ret i8 1\n"]
    reply = python.client.complete("%%llvm --no-d", reply=True, timeout=60)["content"]
    assert reply["matches"] == ["--no-debug"] and reply["cursor_start"] == 7


def test_an_interrupt_kills_the_tool(python):
    tools = []

    def interrupt(output):
        if output["type"] == "stream" and not tools:
            tools.append(psutil.Process(int(output["text"])))
            python.manager.interrupt_kernel()

    cell = python.attempt("%%text | sh -c 'echo $$ >&2; sleep 600'\nx y", on_output=interrupt)
    assert cell.reply["ename"] == "KeyboardInterrupt" and have_ended(tools)
