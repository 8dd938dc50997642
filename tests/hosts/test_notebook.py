"""The library under stock evcxr_jupyter."""

import json
import re

from support import BINARIES, PROTOCOL, ROOT

# evcxr forwards streams on another thread, so idle can overtake them.
LINGER = "std::thread::sleep(std::time::Duration::from_secs(2));"


def test_a_last_expression_is_html_beside_plain_text(kernel):
    cell = kernel.run(r'irview::code("llvm", "\nret <2 x i8> \x1b[2J")')
    assert '<b style="color:#009200">ret</b>' in cell.html
    assert cell.listings == ["\nret <2 x i8> ␛[2J"]
    assert cell.text == " \nret <2 x i8> ␛[2J"


def test_displays_keep_their_order_and_their_cell(kernel):
    cell = kernel.run('for x in ["a", "b", "c"] { irview::cprint(x); } irview::code("sil", "d")')
    assert cell.listings == ["a", "b", "c", "d"]
    assert cell.text == "a\nb\nc\nd"
    assert kernel.run('irview::cprint("e");').listings == ["e"]
    assert kernel.run("1 + 1").data == {"text/plain": "2"}


def test_a_thousand_displays(kernel):
    cell = kernel.run('for i in 0..1000 { irview::cprint(format!("ret i32 {i}")); }')
    assert cell.listings == [f"ret i32 {i}" for i in range(1000)]


def test_endless_displays_stop_with_a_notice(kernel):
    *shown, notice = kernel.run('for _ in 0..100_000 { irview::cprint("a"); }').listings
    assert shown == ["a"] * 2000 and "2000 displays" in notice


def test_code_kept_from_an_earlier_cell_joins_the_current_one(kernel):
    kernel.run('let show: Box<dyn Fn(&str)> = Box::new(|x| irview::cprint(x)); show("old");')
    cell = kernel.run('show("a"); irview::cprint("b"); show("c");')
    assert cell.listings == ["a", "b", "c"]
    assert kernel.run('show("d");').listings == ["d"]


def test_variables_outlive_their_display(kernel):
    kernel.run('let ir = String::from("ret void"); let view = irview::code("llvm", &ir);')
    for _ in range(2):
        assert kernel.run("irview::cprint(&ir); view").listings == ["ret void"] * 2


def test_a_last_expression_that_evcxr_shows_with_debug_still_displays(kernel):
    kernel.run('let moved = String::from("ret void");')
    cell = kernel.run('irview::cprint("first"); irview::code("llvm", moved)')
    assert cell.listings == ["first", "ret void"]
    assert kernel.run('irview::code("llvm", "7".parse::<u8>()?)').listings == ["7"]


def test_debug_is_only_text_where_it_is_meant(kernel):
    view = 'irview::code("llvm", "ret void")'
    debug = "View(llvm) {\n    ret void\n}"
    assert kernel.run(f"({view}, 42)").data == {"text/plain": f"({debug}, 42)"}
    assert kernel.run(f"Some({view})").data == {"text/plain": f"Some({debug})"}
    cell = kernel.run(f'println!("{{:?}}", {view}); {LINGER}')
    assert (cell.data, cell.stdout) == ({}, f"{debug}\n")


def test_protocol_lines_are_text(kernel):
    for language in ["text", "llvm"]:
        cell = kernel.run(f'irview::code("{language}", {json.dumps(PROTOCOL)})')
        assert cell.listings == [PROTOCOL]
        assert [line.rstrip() for line in cell.text.splitlines()] == PROTOCOL.splitlines()
    in_a_vec = kernel.run(f'vec![irview::code("text", {json.dumps(PROTOCOL)})]')
    assert in_a_vec.text.endswith("    last\n}]")


def test_a_partial_line_is_not_swallowed(kernel):
    cell = kernel.run(f'print!("before, "); irview::cprint("a"); println!("after"); {LINGER}')
    assert (cell.listings, cell.stdout) == (["a"], "before, after\n")


def test_a_users_type_displays_from_a_cell_and_from_a_crate(kernel):
    kernel.run(f':dep user_crate = {{ path = "{ROOT}/tests/hosts/user_crate" }}')
    kernel.run("""
        use irview::IrDisplay;
        struct Mine;
        impl IrDisplay for Mine { fn view(&self) -> irview::View { irview::code("sil", "br bb1") } }
    """)
    assert kernel.run("Mine").listings == ["br bb1"]
    assert kernel.run('user_crate::Function("f")').listings == ["declare void @f()"]
    assert kernel.run('"a string"').data == {"text/plain": '"a string"'}


def test_a_program_started_by_a_cell_is_not_in_a_notebook(kernel):
    program = f'std::process::Command::new("{BINARIES}/user_crate").output().unwrap().stdout'
    cell = kernel.run(f"String::from_utf8({program}).unwrap()")
    assert cell.text.startswith('"declare void @from_a_program')


def test_themes_errors_and_warnings(kernel):
    assert "background-color:#272822" in kernel.run('irview::code("ll", "").theme("monokai")').html
    assert "did you mean `dark`" in kernel.run('irview::code("ll", "").theme("drak")').listings[0]
    cell = kernel.run(f'for _ in 0..2 {{ irview::cprint(irview::code("cobol", "ret")); }} {LINGER}')
    assert cell.listings == ["ret"] * 2
    assert cell.stderr.count("unknown language `cobol`") == 1


def test_output_is_capped_with_a_notice(kernel):
    cell = kernel.run(r"""
        irview::cprint("first");
        irview::cprint(irview::code("llvm", "ret i32 0\n".repeat(100_000)));
        irview::cprint("never");
    """)
    assert 1_900_000 < len(cell.html) < 2_001_000
    first, shown, notice = cell.listings
    lines = shown.count("\n")
    assert (first, shown) == ("first", "ret i32 0\n" * lines)
    assert f"line {lines + 1} to line 100000" in notice and "to_html()" in notice
    assert cell.text == f"first\n{shown}{notice}"


def test_one_huge_line_is_capped_too(kernel):
    shown, notice = kernel.run('irview::code("text", "é<".repeat(4_000_000))').listings
    assert re.fullmatch("(é<)+é?", shown) and len(shown) > 600_000
    assert "the rest of line 1" in notice


def test_views_display_even_when_they_take_their_variables(kernel):
    kernel.run('let [old, new] = ["ret i8 1", "ret i8 2"].map(String::from);')
    assert "-ret i8 1\n+ret i8 2\n" in kernel.run("irview::diff(&old, &new)").listings
    cell = kernel.run('irview::passes([("parse", old), ("fold", new)])')
    assert "-ret i8 1\n+ret i8 2\n" in cell.listings
