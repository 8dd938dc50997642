"""The Python package, as tests/run has installed it."""

import gzip
import json
import random
import re
import signal
import subprocess
import sys
import threading
import time

import irview
import pexpect
import pytest
import support
from irview._options import NAMES
from pygments.styles import get_style_by_name
from support import LOOP, ROOT

FASTER = LOOP.replace("add i32 %2, 1", "add nsw i32 %2, 2")
LOG = "".join(f"; *** IR Dump After P{i} on f ***\n{ir}" for i, ir in enumerate([LOOP, FASTER]))


def python(script, *options):
    return subprocess.check_output([sys.executable, *options, "-c", script], text=True)


@pytest.mark.parametrize(
    ("command", "make"),
    [
        ("a.ll --lines 2:5 --number", lambda: irview.view(LOOP, lines=(2, 5), number=True)),
        ("a.ll --lines 2:5", lambda: irview.view(LOOP).lines(range(2, 6))),
        ("a.ll --lines 9:", lambda: irview.view(LOOP, lines=(9, None))),
        ("a.ll --note 2:x --note 5:y", lambda: irview.view(LOOP, note={2: "x", 5: "y"})),
        ("a.ll --highlight 2,5:6", lambda: irview.view(LOOP, highlight=[2, (5, 6)])),
        ("a.ll --underline 6:3-4", lambda: irview.view(LOOP, underline_span=(6, 3, 4))),
        ("a.ll --outline --title t", lambda: irview.code("llvm", LOOP).outline().title("t")),
        ("cfg a.ll", lambda: irview.view(LOOP, cfg=True, number=False)),
        ("dataflow a.ll --around %3", lambda: irview.view(LOOP).dataflow().around("%3")),
        ("diff a.ll b.ll -y", lambda: irview.diff(LOOP, FASTER, side_by_side=True)),
        ("diff a.ll b.ll --summary", lambda: irview.diff(LOOP, FASTER).summary()),
        ("passes log --pass 2", lambda: irview.passes(LOG, pass_=2)),
        ("passes log --blame -f a", lambda: irview.passes(LOG, blame=True, function="a")),
        ("passes log --after 1", lambda: irview.passes(LOG).after(1)),
        ("passes log --against log", lambda: irview.passes(LOG).against(LOG)),
    ],
)
def test_a_view_is_what_the_command_shows(tmp_path, command, make):
    for name, text in {"a.ll": LOOP, "b.ll": FASTER, "log": LOG}.items():
        (tmp_path / name).write_text(text)
    shown = support.irview(*command.split(), "--to", "html", cwd=tmp_path)
    assert shown.stdout and shown.stdout.strip() == make().to_html().strip()


def test_each_option_of_the_command_is_a_method_and_a_keyword():
    helps = [support.irview(*words, "-h").stdout for words in [[], *zip(["diff", "passes", "cfg"])]]
    options = set(re.findall(r"(?m)^ +(?:-\w, )?--([\w-]+)", "".join(helps)))
    # These are parameters, results and destinations in Python.
    options -= {"lang", "stat", "list", "to", "output", "open", "no-pager", "help", "version"}
    assert {"pass_" if name == "pass" else name.replace("-", "_") for name in options} - set(
        NAMES
    ) == set()
    assert all(callable(getattr(irview.View, name)) for name in NAMES)


def test_results_are_pythons():
    stat = irview.diff(LOOP, FASTER).stat()
    assert (stat, str(stat), stat.added) == ((1, 1), "+1 -1", 1)
    assert not irview.diff(LOOP, LOOP.replace("%3", "%next")).stat()
    steps = irview.passes({"input": LOOP, "faster": FASTER}).steps()
    assert [(step.index, step.name, step.is_first_dump) for step in steps] == [
        (1, "input", True),
        (2, "faster", False),
    ]
    table = json.loads(irview.summary({"a.ll": (LOOP, FASTER)}).render("json"))
    assert "a.ll" in json.dumps(table)


def test_mistakes_are_exceptions(tmp_path):
    with pytest.raises(FileNotFoundError) as missing:
        irview.view(tmp_path / "a.ll")
    assert missing.value.filename == str(tmp_path / "a.ll")
    for error, message, make in [
        (TypeError, "no IR in a builtins.object", lambda: irview.view(object())),
        (TypeError, "no IR in a builtins.int", lambda: irview.cprint(1)),
        (TypeError, "did you mean 'function'", lambda: irview.view(LOOP, functon="f")),
        (irview.Error, "did you mean `llvm`", lambda: irview.code("lvm", "")),
        (irview.Error, "did you mean `monokai`", lambda: irview.view(LOOP, theme="monokay")),
        (ValueError, "no function matches", lambda: str(irview.view(LOOP, function="x"))),
        (irview.Error, "no pass dumps", lambda: irview.passes(LOOP)),
        (TypeError, "takes no list", lambda: irview.view(LOOP, lines=[1, 3])),
        (irview.Error, "cannot be given", lambda: irview.view(LOOP).lines(-1)),
        (irview.Error, "does not write png", lambda: irview.view(LOOP).save(tmp_path / "a.png")),
        (irview.Error, "no function", irview.stages({"a": "x", "b": "y"}, function="f").check),
        (irview.Error, "takes a diff", irview.view(LOOP).stat),
        (irview.Error, "several stages", irview.stages({"a": LOOP, "b": FASTER}).cfg),
        (ValueError, "and not 'torch'", lambda: irview.record("torch")),
    ]:
        with pytest.raises(error, match=message):
            make()


def test_files_as_people_save_them(tmp_path):
    saved = {
        "crlf.ll": LOOP.replace("\n", "\r\n").encode(),
        "UTF16.LL": LOOP.encode("utf-16"),
        "a.ll.gz": gzip.compress(LOOP.encode()),
    }
    for name, content in saved.items():
        (tmp_path / name).write_bytes(content)
        assert str(irview.view(tmp_path / name)) == str(irview.view(content)) == LOOP
    bitcode = subprocess.check_output(["opt"], input=LOOP.encode())
    assert not irview.diff(bitcode, LOOP, function="a").stat()


def test_a_file_is_saved_whole_or_not_at_all(tmp_path):
    irview.passes(LOG).save(page := tmp_path / "a.HTML")
    irview.view(LOOP).cfg().save(picture := tmp_path / "a.svg")
    assert page.read_text().lower().startswith("<!doctype") and "<svg" in picture.read_text()
    with pytest.raises(irview.Error, match="only a graph"):
        irview.view(LOOP).save(picture)
    assert "<svg" in picture.read_text() and len(list(tmp_path.iterdir())) == 2


def test_a_class_joins_with_one_method():
    class Mine:
        def __irview__(self):
            return irview.code("llvm", LOOP)

    assert irview.diff(Mine(), FASTER).stat() == (1, 1)


def test_cprint_has_tvms_signature(capsys, monkeypatch):
    class Printable:
        def script(self, show_meta=False):
            return f"x   = {show_meta}"

    irview.cprint(Printable(), "dark", show_meta=True)
    irview.cprint(Printable(), black_format=True)
    assert capsys.readouterr().out == "x   = True\nx = False\n"
    monkeypatch.setenv("TVM_PYGMENTIZE_STYLE", "monokay")
    with pytest.raises(irview.Error, match="monokay"):
        irview.cprint("x = 1")
    own = irview.view(LOOP, theme=get_style_by_name("monokai"))
    assert own.to_html() == irview.view(LOOP, theme="monokai").to_html()


@pytest.mark.parametrize("statement", ["irview.cprint({})", "sys.displayhook(irview.view({}))"])
def test_a_terminal_gets_colour_and_a_pipe_text(statement):
    script = "import irview, sys; " + statement.format(r"'ret i32 0 ; \x07'")
    shown = pexpect.spawn(sys.executable, ["-c", script], encoding="utf-8").read()
    assert "\x1b[" in shown and "\x07" not in shown
    assert python(script).startswith("ret i32 0 ; ")


def test_any_text_stays_text():
    pieces = ["<b>", "&", "\x1b[1m", "\0", "é", "😀", "\n", "\r", "%x", "$", '"', "/*", " "]
    chance = random.Random(7)
    for language in irview.languages() * 5:
        text = "".join(chance.choices(pieces, k=30))
        view = irview.code(language, text)
        assert str(view) == text == "".join(s for _, s in json.loads(view.render("spans"))["spans"])
        assert "\x1b" not in "".join(view._repr_mimebundle_().values())


def test_an_output_has_the_kernels_cap():
    bundle = irview.view(LOOP * 50_000, unfold=True)._repr_mimebundle_()
    assert len(bundle["text/html"]) < 2_300_000 and "holds 2 MB" in bundle["text/html"]


def test_other_threads_run_and_ctrl_c_stops_long_work():
    endless = "while true; do printf '; *** IR Dump After P on f ***\\n'; sleep 0.01; done"
    with subprocess.Popen(["sh", "-c", endless], stdout=subprocess.PIPE) as compiler:

        def interrupt():
            time.sleep(0.3)
            signal.raise_signal(signal.SIGINT)

        threading.Thread(target=interrupt).start()
        with pytest.raises(KeyboardInterrupt):
            irview.passes(ROOT / f"/dev/fd/{compiler.stdout.fileno()}")
        compiler.kill()
    assert irview.diff(LOOP, FASTER).stat() == (1, 1)


def test_the_stubs_are_true():
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "irview._core"], check=True, cwd="/")
