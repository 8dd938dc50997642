"""The command and the library on a pseudo-terminal, and in evcxr's REPL."""

import json
import os
import re
import subprocess

import pexpect
import pytest
from support import BINARIES, DEP, PROTOCOL, irview

RET = "\x1b[1m\x1b[32mret\x1b[0m"


def in_terminal(program, *arguments, **variables):
    child = pexpect.spawn(
        str(BINARIES / program), list(arguments), env=os.environ | variables, encoding="utf-8"
    )
    return child.read().replace("\r\n", "\n")


@pytest.fixture
def hostile(tmp_path):
    path = tmp_path / "a.ll"
    path.write_text("ret \x1b]0;title\x07")
    return str(path)


def test_a_terminal_gets_colour_and_a_last_newline(hostile):
    assert in_terminal("irview", hostile).startswith(f"{RET} ␛]")
    assert in_terminal("irview", hostile).endswith("\n")


def test_without_colour_controls_still_cannot_act(hostile):
    shown = "ret ␛]0;title␇\n"
    assert in_terminal("irview", hostile, NO_COLOR="1") == shown
    assert in_terminal("irview", hostile, TERM="dumb") == shown
    assert in_terminal("irview", hostile, "--to", "text") == shown
    assert (
        in_terminal("irview", hostile, hostile, NO_COLOR="1") == f"==> {hostile} <==\n{shown}" * 2
    )


def test_no_input_does_not_wait_for_the_keyboard():
    assert "give a file" in in_terminal("irview")


def test_cprint_suits_its_stream():
    error = "irview: error: unknown theme `drak`; did you mean `dark`"
    assert in_terminal("user_crate").startswith("\x1b[1m\x1b[32mdeclare")
    plain = in_terminal("user_crate", NO_COLOR="1")
    assert plain.startswith(f"declare void @from_a_program␇()\n{error}")
    piped = subprocess.check_output(BINARIES / "user_crate", text=True)
    assert piped.startswith(f"declare void @from_a_program\x07()\n{error}")


def test_the_repl_gets_ansi_in_order():
    cells = [
        DEP,
        'irview::cprint("ret i8 1"); println!("between"); irview::code("llvm", "ret i8 2")',
        f'irview::code("text", {json.dumps(PROTOCOL)})',
        'let moved = String::from("ret i8 3");',
        'irview::code("llvm", moved)',
        "std::thread::sleep(std::time::Duration::from_secs(2));",
    ]
    output = subprocess.check_output(
        ["evcxr", "--disable-readline"], input="\n".join(cells) + "\n", text=True, timeout=900
    )
    assert output.count(RET) == 3 and "<pre" not in output
    visible = re.sub("\x1b\\[[0-9;]*m|>> ", "", output)
    assert f"ret i8 1\nbetween\nret i8 2\n{PROTOCOL}\n" in visible


def test_a_diff_fits_the_terminal(tmp_path):
    for name, value in [("a.ll", "1"), ("b.ll", "2")]:
        (tmp_path / name).write_text(f"\tcall void @f({'i32 0, ' * 20}i32 {value})\n")
    shown = in_terminal("irview", "diff", "-y", *map(str, sorted(tmp_path.iterdir())), NO_COLOR="1")
    assert {line.index("│") for line in shown.splitlines()} == {39}
    assert max(map(len, shown.splitlines())) <= 80 and shown.count("i32") == 42


def test_a_long_log_gets_a_progress_bar_only_on_a_terminal(tmp_path):
    log = tmp_path / "a.log"
    body = "  call void @g()\n" * 1000
    log.write_text(f"; *** IR Dump After A on f ***\ndefine void @f() {{\n{body}}}\n" * 600)
    assert "Comparing dumps" in in_terminal("irview", "passes", "--list", str(log))
    assert irview("passes", "--list", log).stderr == ""
