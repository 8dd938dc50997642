import base64
import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import psutil
from bs4 import BeautifulSoup
from jupyter_client.manager import start_new_kernel

ROOT = Path(__file__).resolve().parents[1]
BINARIES = ROOT / "target/debug"
DEP = f":dep irview = {{ path = {json.dumps(str(ROOT))} }}"

LOOP = """define i32 @"$a$"(i32 %n) {
  br label %1

1:
  %2 = phi i32 [ 0, %0 ], [ %3, %1 ]
  %3 = add i32 %2, 1
  %4 = icmp slt i32 %3, %n
  br i1 %4, label %1, label %5

5:
  ret i32 %3
}
"""

PROTOCOL = """EVCXR_END_CONTENT
EVCXR_BEGIN_CONTENT text/html
; EVCXR_BEGIN_CONTENT image/png
EVCXR_EXECUTION_COMPLETE
EVCXR_PANIC_NOTIFICATION
EVCXR_ERROR_OCCURRED
last"""


def irview(*arguments, optimised=False, **options):
    """The debug build checks for overflow, and is too slow for huge inputs."""
    command = [(ROOT / "target/release" if optimised else BINARIES) / "irview", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def check_example(name, expected):
    """Runs a notebook as the README does. Each of its displays must have the text `expected` of it."""
    subprocess.run([ROOT / "notebooks/run", name], check=True)
    page = BeautifulSoup((ROOT / f"notebooks/{name}.html").read_text(), "html.parser")
    displays = page.select(".output > :is(.irview, .irview-live)")
    for display, text in zip(displays, expected, strict=True):
        pictures = [base64.b64decode(img["src"].split(",")[1]) for img in display.select("img")]
        assert text in display.get_text() + b"".join(pictures).decode()


def have_ended(processes):
    def has_ended(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    for _ in range(300):
        if all(map(has_ended, processes)):
            return True
        time.sleep(0.1)
    return False


def open_offline(browser, path, **options):
    """The page at `path`, which must load with no request and no message on the console."""
    page, events = browser.new_page(offline=True, **options), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error.message))
    page.goto(path.as_uri())
    assert [event for event in events if not event.startswith("data:")] == [path.as_uri()]
    return page


@dataclass
class Cell:
    reply: dict
    # Each is a message's content, with its type under "type".
    outputs: list

    def of_type(self, *types):
        return [output for output in self.outputs if output["type"] in types]

    def stream(self, name):
        return "".join(out["text"] for out in self.of_type("stream") if out["name"] == name)

    @property
    def stdout(self):
        return self.stream("stdout")

    @property
    def stderr(self):
        return self.stream("stderr")

    @property
    def data(self):
        """The cell's result."""
        [result] = self.of_type("execute_result") or [{"data": {}}]
        return result["data"]

    @property
    def html(self):
        return self.data["text/html"]

    @property
    def text(self):
        return self.data["text/plain"]

    @property
    def listings(self):
        """The visible text of each display in the result."""
        return [pre.get_text() for pre in BeautifulSoup(self.html, "html.parser").find_all("pre")]

    @property
    def transcript(self):
        """The type and the plain text of each output."""
        shown = self.of_type("stream", "display_data", "execute_result")
        return [(out["type"], out.get("text") or out["data"]["text/plain"]) for out in shown]


class Kernel:
    def __init__(self, name, **options):
        self.manager, self.client = start_new_kernel(kernel_name=name, **options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.stop_channels()
        self.manager.shutdown_kernel()

    def attempt(self, code, on_output=lambda _: None, **options):
        outputs = []

        def collect(message):
            outputs.append(message["content"] | {"type": message["msg_type"]})
            on_output(outputs[-1])

        reply = self.client.execute_interactive(code, output_hook=collect, timeout=900, **options)
        return Cell(reply["content"], outputs)

    def run(self, code, **options):
        cell = self.attempt(code, **options)
        assert cell.reply["status"] == "ok", cell.outputs
        return cell

    def error(self, code, **options):
        """The message of a cell that must fail, and say so both in its output and in its reply."""
        cell = self.attempt(code, **options)
        assert cell.reply["status"] == "error" and cell.reply["ename"] and cell.reply["traceback"]
        assert cell.of_type("error")[0]["evalue"] == cell.reply["evalue"]
        return cell.reply["evalue"]
