"""`irview run` on the real kernel, and exported pages in Chromium."""

import re
import subprocess

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from support import irview, open_offline

HOSTILE = [
    "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>",
    "<svg onload='window.ran = 1'><image href='http://127.0.0.1:9/a.png'/></svg>",
    "<style>p, body, pre { color: red !important; display: none }</style><p>styled</p>",
    "<style>@import 'http://127.0.0.1:9/a.css';</style><link rel=stylesheet href=a.css>",
    "<div style='position:fixed; inset:0; background:url(http://127.0.0.1:9/a.png)'>x</div>",
    "<div style='position:fixed; top:0; left:0; width:100vw; height:100vh; background:red'></div>",
    "</div></section></main><table><tr><td><b><!--",
    "<iframe src='http://127.0.0.1:9/'></iframe><meta http-equiv=refresh content='0;url=a'>",
    "<video poster=a.png src=a.mp4></video><plaintext>",
]


@pytest.fixture
def write(tmp_path):
    def write(*cells):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "n.ipynb")
        return tmp_path / "n.ipynb"

    return write


def html_cell(html):
    return new_code_cell("", outputs=[new_output("display_data", {"text/html": html})])


def test_a_hostile_notebook_runs_nothing_fetches_nothing_and_spoils_nothing(write, browser):
    cells = [make(html) for html in HOSTILE for make in [html_cell, new_markdown_cell]]
    path = write(*cells, new_markdown_cell("last"))
    assert irview("export", path).returncode == 0
    page = open_offline(browser, path.with_suffix(".html"))

    assert page.evaluate("window.ran") is None
    assert page.locator("main > .cell").count() == len(cells) + 1
    last = page.locator("main > .cell:last-child p")
    look = last.evaluate("p => [getComputedStyle(p).color, getComputedStyle(p).fontWeight]")
    assert look == ["rgb(31, 35, 40)", "400"]
    # A click fails if anything covers its target.
    last.click()


def test_trusted_scripts_run_and_style_sheets_keep_their_own_output_styled(write, browser):
    path = write(html_cell("<script>window.ran = 1</script><style>i {color: red}</style><i>a</i>"))
    for options, ran in [([], None), (["--trusted"], 1)]:
        irview("export", path, *options)
        page = open_offline(browser, path.with_suffix(".html"))
        assert page.evaluate("window.ran") == ran
        assert page.locator("i").evaluate("i => getComputedStyle(i).color") == "rgb(255, 0, 0)"


def test_several_notebooks_give_the_same_bytes_each_time(write, tmp_path):
    first = write("%%llvm\nret void").rename(tmp_path / "first.ipynb")
    second, out = write("%%llvm\nret void"), tmp_path / "out"
    assert "one page" in irview("export", first, second, "-o", out).stderr
    assert irview("export", first, "-o", second).returncode == 2
    out.mkdir()
    outcome = irview("export", first, tmp_path / "gone.ipynb", second, "-o", out)
    assert outcome.returncode == 2 and "gone.ipynb" in outcome.stderr
    assert (out / "n.html").read_text() == irview("export", second, "-o", "-").stdout
    assert sorted(page.name for page in out.iterdir()) == ["first.html", "n.html"]


def test_run_saves_a_valid_notebook_that_nbconvert_shows_in_colour(write, tmp_path, browser):
    (tmp_path / "beside.ll").write_text("ret void")
    path, saved = (
        write("%%llvm --file beside.ll", 'println!("a"); 6 * 7', ""),
        tmp_path / "out.ipynb",
    )
    outcome = irview("run", path, "-o", saved)
    assert outcome.returncode == 0 and "[2/3] println!" in outcome.stderr
    notebook = nbformat.read(saved, as_version=4)
    nbformat.validate(notebook)
    assert [out.output_type for out in notebook.cells[1].outputs] == ["stream", "execute_result"]
    assert notebook.cells[1].execution_count == 2 and notebook.metadata.kernelspec.name == "irview"

    subprocess.run(["jupyter", "nbconvert", "--to=html", saved], check=True)
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.goto(saved.with_suffix(".html").as_uri())
    look = page.locator("pre.irview b").evaluate(
        "b => [getComputedStyle(b).color, getComputedStyle(b).fontFamily]"
    )
    assert look[0] == "rgb(0, 146, 0)" and "monospace" in look[1]


@pytest.mark.parametrize(
    "cell, options, cause",
    [
        ("%%llvm | opt -S\nnot IR", [], "expected top-level entity"),
        ("%%text | sleep 600", ["--timeout", "0.5"], "timeout of 500ms"),
        ("assert_eq!(1, 2);", [], "left: 1"),
    ],
)
def test_a_failing_cell_is_named_and_nothing_is_written(write, cell, options, cause):
    path = write("%%llvm\nret void", cell, "%%text | echo after")
    before = path.read_bytes()
    outcome = irview("run", path, *options)
    assert outcome.returncode == 2 and not path.with_suffix(".html").exists()
    assert (
        f"code cell 2 (`{cell.splitlines()[0]}`) failed" in outcome.stderr
        and cause in outcome.stderr
    )

    assert irview("run", path, "--allow-errors", "--no-input", *options).returncode == 0
    page = path.with_suffix(".html").read_text()
    assert cause in page and "after\n" in page
    assert (
        "would overwrite" in irview("run", path, "-o", path).stderr and path.read_bytes() == before
    )


def function(name, operand="1"):
    calls = f"  call void @g(i32 {operand})\n" * 3
    return f"define void @{name}() {{\n{calls}  ret void\n}}\n"


def exported(write, browser, *cells):
    path = write(*cells)
    assert irview("export", path, "--no-input").stderr == ""
    return open_offline(browser, path.with_suffix(".html"))


def test_everything_prints(write, browser, tmp_path):
    long_line = f"  call void @wide({'i32 1, ' * 40}i32 777)\n"
    cases = "".join(f"i8 {n}, label %b{n} " for n in range(14))
    blocks = "".join(f"b{n}:\n  call void @in_block{n}()\n  ret void\n" for n in range(14))
    table = "".join(f"<td>column{n}</td>" for n in range(16))
    page = exported(
        write,
        browser,
        "%%llvm --number --highlight 12\n" + "  fence\n" * 10 + long_line + "  ret i8 12\n",
        "%%llvm\n" + "".join(function(f"f{n}", f"9{n}9") for n in range(70)),
        f"%%llvm --cfg\ndefine void @f() {{\n  switch i8 0, label %b0 [{cases}]\n{blocks}}}",
        html_cell(f"<table><tr>{table}<td>Z</td></tr></table>"),
    )
    page.pdf(path=tmp_path / "n.pdf")
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "n.pdf", "-"], text=True)
    assert re.search(r"12 +ret i8 12", text) and re.search(r"\bZ\b", text)
    assert all(part in text for part in ["777", "i32 9699", "in_block0", "in_block13"])


def copied(page, start, end):
    """What a drag from the start of one element to the end of another selects."""
    page.evaluate("getSelection().empty()")
    first, last = start.bounding_box(), end.bounding_box()
    page.mouse.move(first["x"] + 1, first["y"] + 5)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 2, last["y"] + last["height"] - 5, steps=5)
    page.mouse.up()
    return page.evaluate("getSelection().toString()")


def test_a_copy_is_valid_ir(write, browser):
    declaration = "declare void @g(i32)\n"
    module = declaration + "".join(function(f"f{n}") for n in range(70))
    page = exported(
        write,
        browser,
        f"%%llvm --title Title --number\n{declaration}{function('f')}",
        f"%%llvm --diff --side-by-side --number\n{declaration}{function('f', '2')}",
        f"%%llvm\n{module}",
    )
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    page.set_viewport_size({"width": 1200, "height": 12000})
    titled, diff, folded = page.locator("div.irview").all()

    def check(text):
        outcome = subprocess.run(["opt", "-disable-output"], input=text, text=True, check=False)
        assert outcome.returncode == 0, text
        return text

    assert "define" in check(copied(page, titled.locator("code"), titled.locator("pre").last))
    for side, operand in [("old", "1"), ("new", "2")]:
        panes = diff.locator(f".irview-{side}")
        text = check(declaration + copied(page, panes.first.locator("b").first, panes.last))
        assert text.count(f"@g(i32 {operand})") == 3 == text.count("call")
    listings = folded.locator("pre")
    assert check(copied(page, listings.first, listings.last)).count("define") == 70
