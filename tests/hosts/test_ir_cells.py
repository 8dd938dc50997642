"""IR cells, with the real clang, opt, mlir-opt and rustc."""

import os
import shutil
import time

import psutil
import pytest
from support import PROTOCOL, Kernel, have_ended

C = "int twice(int x) { return x + x; }"
CLANG = "clang -S -emit-llvm -Xclang -disable-O0-optnone -x c - -o -"


@pytest.fixture(scope="module")
def kernel():
    with Kernel("irview") as kernel:
        yield kernel
        assert psutil.Process(kernel.manager.provisioner.pid).children() == []


def completions(kernel, code):
    reply = kernel.client.complete(code, reply=True, timeout=60)["content"]
    return [code[: reply["cursor_start"]] + match for match in reply["matches"]]


@pytest.mark.parametrize("language", ["llvm", "mlir", "sil", "tvmscript", "c", "rust", "python"])
def test_a_body_is_shown_in_its_language(kernel, language):
    body = f"return <b> $1$\n{PROTOCOL}"
    cell = kernel.run(f"%%{language} --theme dark\n{body}")
    assert cell.listings == [body] and cell.text == body
    assert '<b style="color:#c586c0">return</b>' in cell.html


def test_a_file_stands_for_the_body(kernel, tmp_path):
    path = tmp_path / "a b.txt"
    path.write_text("ret void\r\n", encoding="utf-16")
    assert kernel.run(f"%%llvm --file '{path}'").listings == ["ret void\n"]
    assert "not both" in kernel.error(f"%%llvm --file '{path}'\nret void")
    assert kernel.error("%%llvm --file gone.ll").startswith("gone.ll: No such file")


def test_stages_chain_and_results_are_reused(kernel):
    first = kernel.run(f"%%c --name unoptimised | {CLANG}\n{C}")
    assert "alloca" in first.text and '#009200">define' in first.html
    assert "alloca" not in kernel.run("%%llvm | opt -passes=mem2reg | opt -S\n_").text
    assert "shl nsw" in kernel.run("%%llvm | opt -O2 -S\nunoptimised\n").text
    assert "did you mean `unoptimised`" in kernel.error("%%llvm\nunoptimized")
    # Bitcode goes through llvm-dis.
    assert "alloca" in kernel.run("%%llvm | opt\nunoptimised").text


def test_mlir_opt_and_a_versioned_name(kernel):
    tool = os.path.realpath(shutil.which("mlir-opt"))
    cell = kernel.run(f"%%mlir | {tool} --mlir-print-op-generic\nfunc.func private @f()")
    assert '#009200">"func.func"' in cell.html


@pytest.mark.parametrize(
    "emit, expected", [("mir", "fn twice("), ("llvm", "shl i32"), ("asm", "twice")]
)
def test_rustc(kernel, emit, expected):
    cell = kernel.run(f"%%rust --emit {emit} -O\npub fn twice(x: u32) -> u32 {{ x + x }}")
    assert expected in cell.text


def test_there_is_no_shell(kernel):
    assert kernel.run("%%text | echo $HOME * > out; 'a|b'").text == "$HOME * > out; a|b\n"


def test_warnings_do_not_hide_the_output(kernel):
    cell = kernel.run(f"%%c | {CLANG}\nint f(void) {{ }}")
    assert "warning:" in cell.stderr and "define" in cell.text


def test_a_tool_that_fails_or_is_missing(kernel):
    cell = kernel.attempt("%%llvm | opt -S\nnonsense here")
    assert "expected top-level entity" in cell.stderr
    assert cell.reply["evalue"] == "`opt` failed, with exit status: 1"
    assert kernel.attempt("%%text | sh -c 'echo why; false'").stdout == "why\n"
    assert "did you mean `clang`" in kernel.error("%%c | clnag\n")
    assert "did you mean `llvm`" in kernel.error("%%lvm\n")
    assert "did you mean `dark`" in kernel.error("%%llvm --theme drak\n")


def test_a_hung_tool_is_interrupted_with_all_that_it_started(kernel):
    started = []

    def interrupt(output):
        if output["type"] == "stream":
            started.extend(psutil.Process(kernel.manager.provisioner.pid).children(recursive=True))
            kernel.manager.interrupt_kernel()

    code = "%%text | sh -c 'sleep 600 & echo hung >&2; wait'\n" + "x" * 1_000_000
    assert kernel.error(code, on_output=interrupt) == "interrupted"
    assert len(started) == 3 and have_ended(started)
    assert kernel.run("%%llvm\nret void").text == "ret void"


def test_headers_complete(kernel):
    assert completions(kernel, "%%ml") == ["%%mlir"]
    assert completions(kernel, "%%llvm --th") == ["%%llvm --theme"]
    assert completions(kernel, "%%llvm --name é --theme mono")[0].endswith("é --theme monokai")
    assert completions(kernel, "%%rust --emit m") == ["%%rust --emit mir"]
    assert "%%mlir |mlir-opt" in completions(kernel, "%%mlir |mlir-o")
    assert completions(kernel, "%%llvm --file tests/sam") == ["%%llvm --file tests/samples/"]
    assert "--file" in kernel.run("%%llvm --help").stdout


def test_a_diff_is_against_the_input_a_name_or_the_last_result(kernel):
    kernel.run(f"%%c --name slow | {CLANG}\n{C}")
    against_input = kernel.run("%%llvm --diff --function twice | opt -passes=mem2reg -S\n_").text
    assert "-  %2 = alloca" in against_input and "\n   ret i32" in against_input
    # The cell kept its IR, and not the diff.
    assert kernel.run("%%llvm --diff slow --function twice\n_").text == against_input
    again = kernel.run(f"%%c --diff --function twice | {CLANG}\n{C}")
    assert "+  %2 = alloca" in again.text
    assert "no cell has kept a result named `gone`" in kernel.error("%%llvm --diff gone\n_")
    assert "no earlier MLIR" in kernel.error("%%mlir --diff\nmodule {}")
    assert completions(kernel, "%%llvm --diff sl") == ["%%llvm --diff slow"]


def test_dumps_on_standard_error_become_a_view_of_passes(kernel):
    cell = kernel.run(f"%%c | {CLANG} | opt -passes=dce,mem2reg -print-after-all -S\n{C}")
    [(_, passes), (_, result)] = cell.transcript
    assert "PromotePass on twice  +1 -5" in passes and "define" in result


def test_a_crashed_tool_still_shows_its_dumps(kernel):
    dump = "; *** IR Dump After A on f ***\ndefine void @f() {\n  ret"
    cell = kernel.attempt(f"%%text | sh -c 'cat >&2; exit 3'\nfirst\n{dump}")
    assert cell.reply["status"] == "error" and cell.stderr == "first\n"
    assert "cut off at line 3" in cell.of_type("display_data")[0]["data"]["text/plain"]
    assert "cut off" in kernel.run(f"%%llvm --passes\n{dump}").text


def test_a_view_that_cannot_be_shown_fails_the_cell(kernel):
    assert "did you mean `twice`" in kernel.error(f"%%c --function twcie | {CLANG}\n{C}")
    assert "`--lines` has no effect on a graph" in kernel.error(
        "%%llvm --cfg --lines 1:2\nret void"
    )


@pytest.mark.alone
def test_an_interrupt_keeps_the_dumps_and_ends_a_read_that_hangs(kernel, tmp_path):
    def interrupt_at(kind):
        def interrupt(output):
            if output["type"] == kind:
                time.sleep(1)
                kernel.manager.interrupt_kernel()

        return interrupt

    dump = "; *** IR Dump After Last on f ***\ndefine void @f() {\n  ret void\n}\n"
    code = f"%%text | sh -c 'cat >&2; sleep 600'\nstarted\n{dump}"
    cell = kernel.attempt(code, on_output=interrupt_at("execute_input"))
    assert cell.reply["evalue"] == "interrupted" and "Last on f" in cell.transcript[-1][1]

    os.mkfifo(tmp_path / "pipe")
    code = f"%%llvm --file {tmp_path}/pipe"
    assert kernel.error(code, on_output=interrupt_at("execute_input")) == "interrupted"
    assert kernel.run("%%llvm\nret void").text == "ret void"


def test_small_slips_get_help(kernel, tmp_path):
    assert "must be the first line" in kernel.error("// a comment\n%%llvm\nret void")
    assert "--file" in kernel.run("%%llvm -h").stdout
    (tmp_path / "a b").mkdir()
    (tmp_path / "a b/c'd.ll").write_text("ret void")
    [folder] = completions(kernel, f"%%llvm --file {tmp_path}/a")
    [whole] = completions(kernel, folder)
    assert kernel.run(whole).text == "ret void"
