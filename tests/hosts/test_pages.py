"""Pages and exports answering clicks and keys, in Chromium and in Firefox."""

import base64
import json
import os
import shutil
import subprocess

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect
from support import LOOP, ROOT, irview

FUNCTION = LOOP.replace('"$a$"(i32 %n)', "NAME(i32 %n) #3").replace("\n\n", "\n")
ATTRIBUTES = 'attributes #3 = { "</script><img src=x onerror=alert(1)>" }'
MODULE = f"{FUNCTION.replace('NAME', 'f')}{FUNCTION.replace('NAME', 'g')}{ATTRIBUTES}\n"
BEFORE = FUNCTION.replace("NAME", "f")
RENAMED = BEFORE.replace("%3", "%next").replace("slt", "ult")
LOG = "".join(
    f"; *** IR Dump After {name} on f ***\n{ir}"
    for name, ir in [
        ("First", BEFORE),
        ("Unsign", RENAMED),
        ("Start", RENAMED.replace("#3 {", "#3 {\n  call void @start()")),
    ]
)

# The text of each name that has a mark.
MARKED = """() => [...document.querySelectorAll("[class^=U],[class^=D]")]
    .filter(name => getComputedStyle(name).paintOrder.startsWith("stroke"))
    .map(name => name.textContent)"""


@pytest.fixture
def show(browser, tmp_path, monkeypatch):
    """Runs the command on some files, and opens its page."""
    monkeypatch.chdir(tmp_path)
    pages, errors = [], []

    def show(command, files, place="", **options):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        written = irview(*command.split(), "-o", "out.html")
        assert written.returncode < 2, written.stderr
        pages.append(browser.new_page(**options))
        pages[-1].on("pageerror", lambda error: errors.append(error.message))
        pages[-1].on("dialog", lambda dialog: (errors.append("alert"), dialog.dismiss()))
        pages[-1].goto((tmp_path / "out.html").as_uri() + place)
        return pages[-1]

    yield show
    for page in pages:
        page.close()
    assert errors == []


def name(page, text):
    return page.locator(f":is([class^=U],[class^=D]):text-is('{text}')")


def test_a_click_marks_a_name_in_its_own_function(show):
    page = show("a.ll", {"a.ll": MODULE})
    name(page, "%3").first.click()
    assert page.evaluate(MARKED) == ["%3"] * 4
    name(page, "%5").first.click()
    assert page.evaluate(MARKED) == ["%3", "%3", "%3", "%5", "5", "%3"]
    name(page, "%3").first.click()
    assert page.evaluate(MARKED) == ["%5", "5"]


def test_a_definition_shows_as_text_even_if_it_is_not_listed(show):
    for command in ["a.ll --function g", "a.ll"]:
        page = show(command, {"a.ll": MODULE})
        name(page, "#3").first.hover()
        expect(page.locator(".irview-tip > div")).to_have_text(ATTRIBUTES)
    page.get_by_text("Go to definition").click()
    expect(page.locator("#L21 .irview-cursor")).to_have_text("#3")


def test_the_keyboard_does_the_same(show):
    page = show("a.ll --function f", {"a.ll": MODULE})
    for key in ["Tab", *["ArrowRight"] * 2, "Enter", "n"]:
        page.keyboard.press(key)
    assert page.evaluate(MARKED) == ["%n", "%n"]
    expect(page.locator("#L6 .irview-cursor")).to_have_text("%n")
    page.keyboard.press("Escape")
    assert page.evaluate(MARKED) == []


def test_a_mark_is_on_both_sides_of_a_diff(show):
    page = show("diff a.ll b.ll -y --context 9", {"a.ll": BEFORE, "b.ll": RENAMED})
    name(page, "%next").first.click()
    assert page.evaluate(MARKED) == ["%3", "%next"] * 4
    expect(page.locator(".sides > *")).to_have_text(["a.ll", "b.ll"])


def test_contents_filter_and_a_line_of_a_packed_page_has_an_address(show):
    module = "".join(FUNCTION.replace("NAME", f"f{n}") + f"; {'x' * 2000}\n" for n in range(1400))
    page = show("a.ll", {"a.ll": module}, "#L11005")
    expect(page.locator("#L11005.target")).to_be_in_viewport()
    assert "needs JavaScript" in page.content()
    page.keyboard.press("/")
    page.keyboard.type("f1399")
    expect(page.locator("nav a:not([hidden])")).to_have_text(["f1399"])
    page.keyboard.press("Enter")
    expect(name(page, "@f1399")).to_be_in_viewport()


def test_the_explorer_follows_a_value_from_pass_to_pass(show):
    page = show("passes a.log", {"a.log": LOG}, "#pass=1&function=f")
    name(page, "%3").first.click()
    expect(page.locator(".passes button:has(b)")).to_have_text(["2Unsignf●+1-1"])
    page.keyboard.press("j")
    page.keyboard.press("j")
    page.keyboard.press("2")
    expect(page.locator(".blame").first).to_contain_text("3 Start")
    assert page.evaluate(MARKED) == ["%next"] * 4
    page.keyboard.press("3")
    expect(page.locator(".block.changed")).to_contain_text("@start")
    assert page.evaluate(MARKED) == ["%next"] * 4
    assert page.url.endswith("#pass=3&function=f&view=graph")
    page.reload()
    expect(page.locator(".block.changed")).to_have_count(1)


def test_a_graph_zooms_and_shows_labels_when_small(show):
    page = show("cfg a.ll", {"a.ll": BEFORE})
    expect(name(page, "%4").first).to_be_visible()
    for _ in range(3):
        page.get_by_title("Zoom: -").click()
    expect(page.locator(".irview-label")).to_have_text(["0", "1", "5"])
    expect(name(page, "%4").first).to_be_hidden()
    page.locator(".irview-label").nth(1).click()
    expect(name(page, "%4").first).to_be_visible()


def test_stages_light_each_other_up(show, tmp_path):
    (tmp_path / "a.c").write_text("int f(int a, int b) {\n  a *= b;\n  return a ^ 77;\n}\n")
    subprocess.run("clang -O1 -g -S a.c; clang -O1 -g -S -emit-llvm a.c", shell=True, check=True)
    page = show("stages a.c a.ll a.s --simplify", {})
    page.locator("#L3").hover()
    lit = """() => [...document.querySelectorAll(".line")]
        .filter(line => getComputedStyle(line).backgroundColor != "rgba(0, 0, 0, 0)")
        .map(line => line.textContent).join("")"""
    text = page.evaluate(lit)
    assert text.count("77") == 3 and "mul" not in text


def test_a_phone_has_the_list_behind_a_button(show):
    page = show("passes a.log", {"a.log": LOG}, viewport={"width": 390, "height": 700})
    expect(page.locator("nav")).to_be_hidden()
    page.get_by_text("Passes", exact=True).click()
    page.locator(".passes button").last.click()
    expect(page.locator(".bar h2")).to_contain_text("3 Start")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.screenshot(path=ROOT / "target/screenshots/phone.png")


def test_an_export_runs_our_script_and_no_imitation(show):
    svg = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)">
        <script>alert(2)</script><a href="javascript:alert(3)"/><text onclick="alert(4)">t</text></svg>"""
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    html = f"""<div class="irview-live"><div class="irview-graph"><img src="{source}"></div></div>
        <script class="irview">alert(5)</script>"""
    imitation = {"output_type": "display_data", "metadata": {}, "data": {"text/html": html}}
    cells = [
        {"cell_type": "code", "source": "x", "outputs": [imitation], "execution_count": 1},
        *[{"cell_type": "code", "source": f"%%llvm\n{BEFORE}", "outputs": []}] * 2,
    ]
    metadata = {"kernelspec": {"name": "irview"}}
    notebook = json.dumps({"nbformat": 4, "metadata": metadata, "cells": cells})
    page = show("export a.ipynb", {"a.ipynb": notebook})
    assert page.locator(".irview-view svg").evaluate("svg => svg.innerHTML.trim()") == (
        "<text>t</text>"
    )
    assert page.locator("script").count() == 1
    assert "alert" not in page.locator(".irview-view").inner_html()
    name(page, "%3").first.click()
    assert page.evaluate(MARKED) == ["%3"] * 4


def test_firefox_does_the_same(tmp_path):
    """Playwright needs a newer Firefox than Debian's, so this goes through Mozilla's driver."""
    (tmp_path / "a.log").write_text(LOG)
    irview("passes", "a.log", "-o", "a.html", cwd=tmp_path)
    (ROOT / "target/screenshots").mkdir(exist_ok=True)
    program = os.path.realpath(shutil.which("firefox-esr") or shutil.which("firefox"))
    firefox = Marionette(bin=program, headless=True, gecko_log=str(tmp_path / "firefox.log"))
    try:
        firefox.start_session()
        firefox.navigate((tmp_path / "a.html").as_uri())

        def find(path):
            return Wait(firefox, timeout=60).until(lambda _: firefox.find_elements("xpath", path))

        find("//*[@class='pane']//*[text()='%3']")[0].click()
        find("//button[contains(., 'Start')]")[0].click()
        for view, sign in [("IR with blame", "blamed"), ("Graph", "irview-view")]:
            find(f"//button[.='{view}']")[0].click()
            find(f"//*[@class='{sign}']")
            assert firefox.execute_script(f"return ({MARKED})()") == ["%next"] * 4
        picture = firefox.screenshot(format="binary", full=False)
        (ROOT / "target/screenshots/firefox.png").write_bytes(picture)
    finally:
        firefox.cleanup()
