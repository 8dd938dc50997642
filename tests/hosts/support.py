import json
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup

ROOT = Path(__file__).resolve().parents[2]
BINARIES = ROOT / "target/debug"
DEP = f":dep irview = {{ path = {json.dumps(str(ROOT))} }}"

PROTOCOL = """EVCXR_END_CONTENT
EVCXR_BEGIN_CONTENT text/html
; EVCXR_BEGIN_CONTENT image/png
EVCXR_EXECUTION_COMPLETE
EVCXR_PANIC_NOTIFICATION
EVCXR_ERROR_OCCURRED
last"""


@dataclass
class Cell:
    data: dict = field(default_factory=dict)
    stdout: str = ""
    stderr: str = ""

    @property
    def html(self):
        return self.data["text/html"]

    @property
    def text(self):
        return self.data["text/plain"]

    @property
    def listings(self):
        """The visible text of each display."""
        return [pre.get_text() for pre in BeautifulSoup(self.html, "html.parser").find_all("pre")]


class Kernel:
    def __init__(self, client):
        self.client = client

    def run(self, code):
        cell, errors = Cell(), []

        def collect(message):
            content = message["content"]
            if message["msg_type"] == "stream":
                setattr(cell, content["name"], getattr(cell, content["name"]) + content["text"])
            elif message["msg_type"] == "execute_result":
                assert not cell.data
                cell.data = content["data"]
            elif message["msg_type"] == "error":
                errors.extend(content["traceback"])

        reply = self.client.execute_interactive(code, output_hook=collect, timeout=900)
        assert reply["content"]["status"] == "ok", "\n".join(errors)
        return cell
