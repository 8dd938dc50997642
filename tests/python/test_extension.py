"""The extension, in JupyterLab and in Notebook. Screenshots are left in target/screenshots."""

import json
import urllib.error
import urllib.request

import irview
import nbformat
import pytest
from playwright.sync_api import expect
from servers import PATIENCE, open_notebook, serve
from support import LOOP, ROOT

SAMPLES = {path.suffix[1:]: path.read_text() for path in sorted(ROOT.glob("tests/samples/*"))}
SCOPES = "nodes => nodes.map(node => [node.dataset.scope, node.textContent])"
IMITATION = """<div class="irview-live"><script class="irview">window.hasRun = true</script>
<img src=x onerror="window.hasRun = true"></div>"""


def scopes(language, text):
    spans = json.loads(irview.code(language, text).render("spans"))["spans"]
    return [span for span in spans if span[0]]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    home = tmp_path_factory.mktemp("extension")
    new = nbformat.v4

    def save(name, kernel, cells):
        metadata = {"kernelspec": {"name": kernel, "display_name": kernel}}
        nbformat.write(new.new_notebook(cells=cells, metadata=metadata), home / f"{name}.ipynb")

    for kernel in ["irview", "python3"]:
        for app in ["doc", "notebooks"]:
            save(f"{kernel}-{app}", kernel, [new.new_code_cell()])
    save("samples", "irview", [new.new_code_cell(f"%%{n}\n{t}") for n, t in SAMPLES.items()])
    bundles = [view._repr_mimebundle_() for view in (irview.view(LOOP), irview.view(LOOP).cfg())]
    outputs = [new.new_output("display_data", b) for b in [*bundles, {"text/html": IMITATION}]]
    save("untrusted", "python3", [new.new_code_cell(f"%%llvm\n{LOOP}", outputs=outputs)])
    (home / "long.ll").write_text(LOOP * 20_000 + "; the end\n")
    with serve(home) as url:
        yield url


@pytest.mark.parametrize("kernel", ["irview", "python3"])
@pytest.mark.parametrize("app", ["doc/tree", "notebooks"])
def test_a_cell_is_coloured_as_it_is_typed(url, browser, kernel, app):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(url(f"{app}/{kernel}-{app.split('/')[0]}.ipynb"))
    editor = page.locator(".jp-Cell .cm-content")
    editor.click()
    page.keyboard.type("%%llvm\n%é = add i32 1, 2 ; if 😀\nret i8 7")
    expect(editor.locator("[data-scope=keyword]").last).to_have_text("ret")
    expect(editor.locator("[data-scope=comment]")).to_have_text("; if 😀")
    expect(editor.locator("[data-scope=number]").last).to_have_text("7")
    expect(editor.locator("span[class]")).to_have_count(0)

    # With no header, it is the kernel's language again.
    page.keyboard.press("Control+a")
    page.keyboard.type("if 1")
    expect(editor.locator("span[class]").first).to_have_text("if")
    expect(editor.locator("[data-scope]")).to_have_count(0)
    page.close()


def test_the_editor_has_our_scopes_on_the_samples(url, browser):
    page = open_notebook(browser, url("doc/tree/samples.ipynb"), "light", height=7000)
    for index, (language, text) in enumerate(SAMPLES.items()):
        marks = page.locator(".jp-Cell").nth(index).locator("[data-scope]")
        expect(marks).to_have_count(len(scopes(language, text)) + 1)
        assert marks.evaluate_all(SCOPES)[1:] == scopes(language, text)
    page.close()


def test_a_long_file_is_coloured_to_its_end(url, browser):
    page = browser.new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(url("doc/tree/long.ll"))
    page.locator("[data-scope=keyword]").first.click()
    page.keyboard.press("Control+End")
    expect(page.locator("[data-scope=comment]")).to_have_text("; the end")
    page.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_untrusted_outputs_answer_clicks_and_run_nothing(url, browser, scheme):
    page = open_notebook(browser, url("doc/tree/untrusted.ipynb"), scheme, height=1150)
    expect(page.locator(".irview-view svg")).to_be_visible()
    uses = page.locator(".jp-OutputArea pre.irview").get_by_text("%3", exact=True)
    uses.first.click()
    expect(uses.last).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert page.evaluate("window.hasRun") is None
    page.screenshot(path=ROOT / f"target/screenshots/extension-{scheme}.png")
    page.close()


def test_the_server_wants_a_token_and_a_known_language(url):
    for address, status in [
        (url("irview/spans/llvm").split("?")[0], 403),
        (url("irview/spans/own.json"), 404),
    ]:
        with pytest.raises(urllib.error.HTTPError) as refusal:
            urllib.request.urlopen(address, data=b"ret void")
        assert refusal.value.code == status
