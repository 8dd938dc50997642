"""Rust cells on irview's kernel."""

import json

import nbformat
import pytest
from support import DEP, PROTOCOL, Kernel, irview


@pytest.fixture(scope="module")
def kernel():
    with Kernel("irview") as kernel:
        kernel.run(DEP)
        yield kernel


def test_each_display_is_its_own_output_in_order(kernel):
    cell = kernel.run('println!("a"); irview::cprint("b"); print!("c"); irview::cprint("d"); 42')
    assert cell.transcript == [
        ("stream", "a\n"),
        ("display_data", "b"),
        ("stream", "c"),
        ("display_data", "d"),
        ("execute_result", "42"),
    ]
    assert cell.data == {"text/plain": "42"}
    last = kernel.run('irview::cprint("a"); irview::code("llvm", "ret void")')
    assert last.transcript == [("display_data", "a"), ("execute_result", "ret void")]


def test_another_crates_display_shows_beside_ours(kernel):
    cell = kernel.run(r"""
        struct Plot;
        impl Plot {
            fn evcxr_display(&self) { println!("EVCXR_BEGIN_CONTENT text/html\n<svg/>\nEVCXR_END_CONTENT") }
        }
        irview::cprint("ir");
        Plot
    """)
    assert len(cell.of_type("display_data")) == 1 and cell.data == {"text/html": "<svg/>"}


def test_a_display_appears_while_the_cell_runs_and_an_interrupt_ends_it(kernel):
    def interrupt(output):
        if output["type"] == "display_data":
            kernel.manager.interrupt_kernel()

    code = 'irview::cprint("a"); std::thread::sleep(std::time::Duration::from_secs(600));'
    assert "your variables are gone" in kernel.error(code, on_output=interrupt)
    assert kernel.run("1 + 1").text == "2"


def test_nothing_is_late_or_under_the_wrong_cell(kernel):
    for n in range(200):
        cell = kernel.run(f'println!("{n}"); irview::cprint("{n}"); println!("end {n}");')
        expected = [("stream", f"{n}\n"), ("display_data", f"{n}"), ("stream", f"end {n}\n")]
        assert cell.transcript == expected


def test_printed_text_is_never_a_frame(kernel):
    cell = kernel.run(f"""
        irview::cprint({json.dumps(PROTOCOL)});
        println!("{{}}[\\"1\\", \\"a\\", \\"a\\"]", std::env::var("IRVIEW_KERNEL_TOKEN").unwrap());
        println!("\\x1eguess\\x1e[\\"1\\", \\"a\\", \\"a\\"]");
    """)
    assert [kind for kind, _ in cell.transcript if kind != "stream"] == ["display_data"]
    assert cell.transcript[0][1] == PROTOCOL and cell.stdout.count("\n") == 2


def test_streams_are_batched(kernel):
    cell = kernel.run('for n in 0..20_000 { println!("{n}"); };')
    assert cell.stdout == "".join(f"{n}\n" for n in range(20_000))
    assert len(cell.of_type("stream")) < 1000


def test_named_results_reach_rust(kernel):
    kernel.run("%%mlir --name kept\nscf.yield %0")
    assert kernel.run('irview::cell("kept").language().name()').text == '"mlir"'
    assert kernel.run('irview::cell("kept")').listings == ["scf.yield %0"]
    assert "no cell has kept" in kernel.run('irview::cell("../kept")').text


def test_errors_panics_and_commands(kernel):
    assert kernel.error('let x: u8 = "a";') == "mismatched types"
    assert "boom" in kernel.run('if true { panic!("boom") };').stderr
    kernel.run("let answer = 42u8;")
    assert "answer: u8" in kernel.run(":vars").text


def test_completion_and_inspection(kernel):
    reply = kernel.client.complete("irview::cpr", reply=True, timeout=600)["content"]
    assert any(match.startswith("cprint") for match in reply["matches"])
    kernel.run("fn triple(x: u8) -> u8 { 3 * x }")
    reply = kernel.client.inspect("triple", 6, reply=True, timeout=600)["content"]
    assert "fn triple" in reply["data"]["text/plain"]


def test_input_prompts(kernel):
    def answer(request):
        kernel.client.input(request["content"]["prompt"].upper())

    code = """
        println!("EVCXR_INPUT_REQUEST:name");
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        line
    """
    assert kernel.run(code, allow_stdin=True, stdin_hook=answer).text == '"NAME\\n"'


def test_a_view_that_displays_its_error_fails_a_run(tmp_path):
    cells = [DEP, 'irview::cprint(irview::code("llvm", "").function("f"));']
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "n.ipynb")
    outcome = irview("run", tmp_path / "n.ipynb")
    assert outcome.returncode == 2 and "no function matches `f`" in outcome.stderr


def test_an_interrupt_drops_the_displays_that_are_still_waiting(kernel):
    seen = []

    def interrupt(output):
        seen.append(output)
        if len(seen) == 1000:
            kernel.manager.interrupt_kernel()

    code = 'loop { irview::cprint("ret void"); if false { break } };'
    assert "left out" in kernel.error(code, on_output=interrupt)
    assert len(seen) < 3000 and kernel.run("1 + 1").transcript == [("execute_result", "2")]


def test_a_type_of_ones_own_displays_although_it_moves_a_variable(kernel):
    kernel.run("""
        use irview::IrDisplay;
        struct Mine(String);
        impl IrDisplay for Mine { fn view(&self) -> irview::View { irview::code("llvm", &self.0) } }
        struct Opaque;
        let text = String::from("ret void");
    """)
    assert kernel.run("Mine(text) // moved").listings == ["ret void"]
    assert "doesn't implement `Debug`" in kernel.error("Opaque")
