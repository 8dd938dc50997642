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
    dumps = (
        f"; *** IR Dump After A on f{n} ***\ndefine void @f{n}() {{\n{body}}}\n" for n in range(600)
    )
    log.write_text("".join(dumps))
    assert "Comparing dumps" in in_terminal("irview", "passes", "--list", str(log))
    assert irview("passes", "--list", log).stderr == ""


def test_a_terminal_with_no_colours_gets_none(hostile):
    assert "\x1b" not in in_terminal("irview", hostile, TERM="vt100")


def test_only_long_output_is_paged(tmp_path):
    path, pager = tmp_path / "a.ll", "sed s/^/paged:/"
    path.write_text("ret\n" * 5)
    assert in_terminal("irview", str(path), PAGER=pager) == f"{RET}\n" * 5
    path.write_text("ret\n" * 50)
    assert in_terminal("irview", str(path), PAGER=pager) == f"paged:{RET}\n" * 50
    assert in_terminal("irview", str(path), "--no-pager", PAGER=pager) == f"{RET}\n" * 50
    for none in ["", "no-such-pager"]:
        assert in_terminal("irview", str(path), PAGER=pager, IRVIEW_PAGER=none) == f"{RET}\n" * 50


def test_quitting_less_ends_the_command(tmp_path):
    (tmp_path / "a.ll").write_text("ret\n" * 500_000)
    environment = os.environ | {"PAGER": "less"}
    child = pexpect.spawn(str(BINARIES / "irview"), [str(tmp_path / "a.ll")], env=environment)
    child.expect_exact("\x1b[32mret")
    child.send("q")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_git_can_use_it_in_three_ways(tmp_path):
    def shell(command):
        path = {"PATH": f"{BINARIES}:{os.environ['PATH']}"}
        options = {"cwd": tmp_path, "env": os.environ | path, "text": True}
        return subprocess.check_output(command, shell=True, **options)

    for name in "ab":
        (tmp_path / f"{name}.ll").write_text("%1 = add i32 1, 2\nret i32 %1\n")
    shell("git init -q && git add . && sed -i s/add/mul/ a.ll b.ll")
    change = "-%1 = add i32 1, 2\n+%1 = mul i32 1, 2\n ret i32 %1\n"
    both = f"a.ll\n{change}b.ll\n{change}"
    assert shell("GIT_EXTERNAL_DIFF='irview diff' git diff") == both
    assert shell("git difftool -y -x 'irview diff'") == both
    assert shell("git diff --color | irview") == shell("git diff")
    coloured = shell("git diff | irview --to ansi")
    assert RET in coloured and "\x1b[31m-\x1b[0m" in coloured


def test_open_gives_the_browser_a_page(hostile, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\ncp "${1#file://}" "$0.tmp" && mv "$0.tmp" "$0.html"\n')
    browser.chmod(0o755)
    environment = os.environ | {"BROWSER": str(browser), "TMPDIR": str(tmp_path)}
    assert irview(hostile, "--open", env=environment).returncode == 0
    subprocess.run(
        "until [ -e browser.html ]; do sleep .1; done",
        shell=True,
        cwd=tmp_path,
        timeout=60,
        check=True,
    )
    assert (tmp_path / "browser.html").read_text().startswith("<!DOCTYPE html>")
