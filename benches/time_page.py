"""Time a page in Chromium: time_page.py FILE

Prints the milliseconds until it is usable, and the median and the worst of 30 clicks and 30 steps.
"""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
USABLE = f"""async () => {{
    while (!document.querySelector("[data-irview] pre [class^=U]")) await {PAINTED};
    await {PAINTED};
    return performance.now();
}}"""
# The time until the frame that shows the answer.
TIMED = f"""async action => {{
    await {PAINTED};
    const names = document.querySelector("[data-irview] pre")?.querySelectorAll("[class^=U]");
    const [start, heading] = [performance.now(), document.querySelector(".bar h2")?.firstChild];
    if (action == "click") names[Math.floor(names.length / 2)]?.click();
    else dispatchEvent(new KeyboardEvent("keydown", {{ key: "j" }}));
    do await {PAINTED};
    while (action == "step" && document.querySelector(".bar h2").firstChild == heading);
    return performance.now() - start;
}}"""

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(Path(sys.argv[1]).as_uri(), wait_until="commit")
    columns = [f"{page.evaluate(USABLE):.0f}"]
    while page.evaluate("!!document.querySelector('[data-packed]')"):
        page.wait_for_timeout(500)
    for action in ["click", "step"]:
        if action == "step" and not page.locator(".explorer").count():
            columns.append("–")
            continue
        times = [page.evaluate(TIMED, action) for _ in range(30)]
        columns.append(f"{statistics.median(times):.0f}, at worst {max(times):.0f}")
    print(" | ".join(columns))
