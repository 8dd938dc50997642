"""What headless Chromium computes for our output in real JupyterLab, without our extension.

Screenshots are left in target/screenshots.
"""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect
from servers import open_notebook, serve
from support import DEP, LOOP, ROOT, Kernel

SAMPLES = {
    name: (ROOT / f"tests/samples/sample.{name}").read_text()
    for name in ["llvm", "mlir", "sil", "tvmscript", "accelerate"]
}
AWKWARD = "\n$a$ \\(b\\) <img src=x onerror=alert(1)> &amp;\té " + "long " * 200
KERNELSPEC = {"name": "irview", "display_name": "irview"}
CHOSEN = {"light": "rgb(255, 255, 255)", "dark": "rgb(30, 30, 30)", "ansi": "rgb(30, 30, 30)"}

FASTER = LOOP.replace("add i32 %2, 1", "add nsw i32 %2, 2")
DUMPS = [f"; *** IR Dump After $Pass{i}$ on $a$ ***\n{ir}" for i, ir in enumerate([LOOP, FASTER])]
VIEWS = [
    f"%%llvm --number --highlight 5 --underline %3 --note '6:$a$ step' --title '$b$'\n{LOOP}",
    f"%%llvm --diff --side-by-side --number --context 1\n{FASTER}",
    f"%%llvm --passes\n{''.join(DUMPS)}",
    f"%%llvm --cfg\n{LOOP}",
]
THEMES = ["notebook", "light", "dark"]
LONG = "".join(
    LOOP.replace("$a$", f"f{i}").replace("5:", "5:\n" + "  call void @g(i32 %3)\n" * 88)
    for i in range(1000)
)

# For each listing: its text, its layout, and each colour with the background that it lies on.
MEASURE = """pres => pres.map(pre => {
    const backdrop = node => {
        const color = getComputedStyle(node).backgroundColor;
        return color === "rgba(0, 0, 0, 0)" ? backdrop(node.parentElement) : color;
    };
    const style = getComputedStyle(pre);
    return {
        text: pre.textContent,
        background: backdrop(pre),
        colors: [pre, ...pre.querySelectorAll("[style]")].map(node => getComputedStyle(node).color),
        font: style.fontFamily,
        rows: (pre.clientHeight - 12) / parseFloat(style.lineHeight),
        scrolls: (pre.scrollLeft = 50, pre.scrollLeft > 0) && !(pre.scrollLeft = 0),
    };
})"""


def contrast(a, b):
    def luminance(color):
        channels = [int(value) / 255 for value in re.findall(r"\d+", color)[:3]]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b

    darker, lighter = sorted([luminance(a), luminance(b)])
    return (lighter + 0.05) / (darker + 0.05)


def save(path, cells):
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), path)


@pytest.fixture(scope="module")
def lab(kernel, tmp_path_factory):
    """A URL for each notebook. Two hold stock evcxr's output, and only one of those is signed."""
    home = tmp_path_factory.mktemp("lab")
    views = [f'irview::code("{name}", r###"{text}"###)' for name, text in SAMPLES.items()]
    views.append(f'irview::code("sil", r#"{AWKWARD}"#)')
    views += [f'{views[0]}.theme("{name}")' for name in CHOSEN]
    data = kernel.run("".join(f"irview::cprint({view});" for view in views)).data
    # Only an untrusted notebook loses this, which proves which kind the page is showing.
    data["text/html"] += "<style id=trusted></style>"
    for name in ["trusted", "untrusted"]:
        output = nbformat.v4.new_output("display_data", data)
        save(home / f"{name}.ipynb", [new_code_cell(f"// {name}", outputs=[output])])

    # Views, as a reader who has not run or signed the notebook gets them.
    with Kernel("irview") as ours:
        themed = [v.replace("%%llvm", f"%%llvm --theme {t}") for t in THEMES for v in VIEWS[:3]]
        notebooks = {"views": VIEWS, "long": [f"%%llvm\n{LONG}"], "themed": themed}
        for name, sources in notebooks.items():
            outputs = [nbformat.v4.new_output("display_data", ours.run(s).data) for s in sources]
            save(home / f"{name}.ipynb", [new_code_cell(outputs=[output]) for output in outputs])

    # As one line, it would take the browser so long that the server gave up on it.
    text = 'format!("{:x<999}\\n", "").repeat(3400)'
    flood = [DEP, f'print!("{{}}", {text}); irview::cprint("after"); 6 * 7']
    save(home / "flood.ipynb", [new_code_cell(source) for source in flood])

    live = nbformat.read(ROOT / "notebooks/compilers.ipynb", as_version=4)
    for cell in live.cells:
        cell.source = DEP if cell.source.startswith(":dep") else cell.source
    nbformat.write(live, home / "compilers.ipynb")

    with serve(home, trusted=["trusted.ipynb"], has_extension=False) as url:
        yield lambda name: url(f"doc/tree/{name}.ipynb")


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()


def wait_for_all(locator, count):
    expect(locator.filter(visible=True)).to_have_count(count)
    return locator


@pytest.mark.parametrize("trust", ["trusted", "untrusted"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_output_is_legible_and_whole(lab, browser, trust, scheme):
    page = open_notebook(browser, lab(trust), scheme, height=2500)
    count = len(SAMPLES) + 1 + len(CHOSEN)
    listings = wait_for_all(page.locator("pre.irview"), count).evaluate_all(MEASURE)
    page.screenshot(path=ROOT / f"target/screenshots/{scheme}-{trust}.png")
    assert page.locator("style#trusted").count() == (trust == "trusted")
    page.close()

    default, chosen = listings[: -len(CHOSEN)], listings[-len(CHOSEN) :]
    assert [listing["text"] for listing in default] == [*SAMPLES.values(), AWKWARD]
    for listing in default:
        assert (
            listing["background"]
            == {"light": "rgb(255, 255, 255)", "dark": "rgb(17, 17, 17)"}[scheme]
        )
        assert min(contrast(color, listing["background"]) for color in listing["colors"]) >= 4
        assert "monospace" in listing["font"]
    assert all(len(set(listing["colors"])) >= 8 for listing in default[:-1])
    assert default[-1]["scrolls"] and default[-1]["rows"] < 2.5

    assert [listing["background"] for listing in chosen] == list(CHOSEN.values())
    for listing in chosen:
        assert min(contrast(color, listing["background"]) for color in listing["colors"]) >= 4


def test_a_click_marks_one_output_and_leaves_the_keys_to_jupyterlab(lab, browser):
    page = open_notebook(browser, lab("trusted"), "light", height=2500)
    outputs = page.locator("[data-irview]")
    outputs.first.locator("[class^=U]").first.click()
    marked = """outputs => outputs.map(output => [...output.querySelectorAll("[class]")]
        .some(name => getComputedStyle(name).paintOrder.startsWith("stroke")))"""
    first, *others = outputs.evaluate_all(marked)
    assert first and others and not any(others)
    cells = page.locator(".jp-Cell").count()
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(cells + 1)
    page.close()


def test_a_c_function_goes_through_clang_and_opt(lab, browser):
    page = open_notebook(browser, lab("compilers"), "light", height=4000)
    run_all(page)
    page.get_by_text("loads: 6 before, 0 after").wait_for(timeout=600_000)
    listings = wait_for_all(page.locator("pre.irview"), 5).evaluate_all(MEASURE)
    page.screenshot(path=ROOT / "target/screenshots/compilers.png")
    page.close()

    assert all(len(set(listing["colors"])) >= 5 for listing in listings)
    assert "alloca" in listings[0]["text"] and "alloca" not in listings[1]["text"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_views_work_untrusted(lab, browser, scheme):
    page = open_notebook(browser, lab("views"), scheme, height=1500)
    listing, diff, passes, graph = wait_for_all(page.locator("div.irview"), len(VIEWS)).all()
    step = passes.locator("details", has_text="$Pass1$")
    assert not step.locator("pre").first.is_visible()
    step.locator("summary").click()
    page.screenshot(path=ROOT / f"target/screenshots/views-{scheme}.png")

    assert page.locator("mjx-container").count() == 0
    assert "+  %3 = add nsw" in step.inner_text()
    width = "image => image.decode().then(() => image.naturalWidth)"
    assert graph.locator("img").evaluate(width) > 200

    numbers, lines = (pre.bounding_box() for pre in listing.locator("pre").all())
    assert (numbers["y"], numbers["height"]) == (lines["y"], lines["height"])
    page.mouse.move(lines["x"] + 1, lines["y"] + 5)
    page.mouse.down()
    page.mouse.move(lines["x"] + 500, lines["y"] + lines["height"] - 5)
    page.mouse.up()
    copied = page.evaluate("getSelection().toString()")
    assert copied.strip() == LOOP.replace("1\n  %4", "1\n; ^^ $a$ step\n  %4").strip()

    changed = diff.locator("pre", has_text="nsw")
    left, right = (box.bounding_box() for box in changed.locator("xpath=./span").all()[3:5])
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    tints = "spans => spans.map(span => getComputedStyle(span).backgroundColor)"
    assert len(set(changed.locator("span").evaluate_all(tints))) == 3
    is_boxed = "span => getComputedStyle(span).outlineStyle == 'solid'"
    boxed = f"spans => spans.filter({is_boxed}).map(span => span.textContent)"
    assert changed.locator("span").evaluate_all(boxed) == ["1", "nsw", "2"]
    page.close()


def test_a_long_module_opens_as_folded_functions(lab, browser):
    page = open_notebook(browser, lab("long"), "light", height=1500)
    wait_for_all(page.locator("div.irview"), 1)
    assert page.locator("pre.irview:visible").count() == 0
    page.locator("summary").nth(1).click()
    page.screenshot(path=ROOT / "target/screenshots/long.png")
    assert page.locator("pre.irview:visible").inner_text().startswith('define i32 @"f1"')
    assert "left out" in page.locator("summary").last.inner_text()
    page.close()


# Each piece of text, with its colour and that of all the layers behind it.
TEXTS = """frames => frames.flatMap(frame => [...frame.querySelectorAll("*")]).flatMap(node => {
    const backdrop = node => {
        const [r, g, b, a = 1] = getComputedStyle(node).backgroundColor.match(/[\\d.]+/g).map(Number);
        const under = a < 1 ? backdrop(node.parentElement) : [0, 0, 0];
        return [r, g, b].map((over, i) => Math.round(over * a + under[i] * (1 - a)));
    };
    const own = [...node.childNodes].filter(child => child.nodeType == 3 && child.data.trim());
    return own.map(text => [text.data, getComputedStyle(node).color, backdrop(node).join()]);
})"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_is_legible_in_any_theme_on_any_page(lab, browser, scheme):
    page = open_notebook(browser, lab("themed"), scheme, height=2800)
    texts = wait_for_all(page.locator("div.irview"), 3 * len(THEMES)).evaluate_all(TEXTS)
    page.screenshot(path=ROOT / f"target/screenshots/themed-{scheme}.png")
    page.close()
    assert len(texts) > 500 and [text for text in texts if contrast(*text[1:]) < 4] == []


@pytest.mark.alone
def test_run_all_stops_at_a_cell_that_fails_at_once(browser, tmp_path):
    step = "%%llvm --name a | opt -S\n"
    chain = [step + LOOP, "%%llvm --nmae a\na", *[step + "a"] * 3]
    save(tmp_path / "chain.ipynb", [new_code_cell(source) for source in chain])
    with serve(tmp_path, has_extension=False) as url:
        page = open_notebook(browser, url("doc/tree/chain.ipynb"), "light", height=1500)
        run_all(page)
        page.get_by_text("unexpected argument").wait_for()
        expect(page.locator(".jp-InputPrompt")).to_have_text(["[1]:", "[2]:", *["[ ]:"] * 3])
        assert page.locator("pre.irview").count() == 1
        page.close()


def test_a_flood_of_text_loses_nothing_after_it(lab, browser):
    page = open_notebook(browser, lab("flood"), "light", height=1500)
    run_all(page)
    page.locator(".jp-OutputArea-executeResult", has_text="42").wait_for(timeout=600_000)
    assert page.locator("pre.irview").text_content() == "after"
    assert page.get_by_text("rate exceeded").count() == 0
    page.close()
