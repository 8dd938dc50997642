"""What the JupyterLab extension asks of Jupyter's server. So the editor has the same grammars as
the outputs, with no copy of them in the browser, and needs no kernel."""

import asyncio
from contextlib import suppress

from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from . import _core

# The editor sends only what is near the screen.
MOST_BYTES = 2 << 20


class Settings(APIHandler):
    @web.authenticated
    def get(self) -> None:
        fields = "name", "title", "aliases", "extensions"
        script = _core.output_script()
        languages = [dict(zip(fields, own, strict=True)) for own in _core.languages()]
        self.finish(
            {"languages": languages, "styles": dict(_core.scope_styles()), "script": script}
        )


class Spans(APIHandler):
    @web.authenticated
    async def post(self, language: str) -> None:
        if len(self.request.body) > MOST_BYTES:
            raise web.HTTPError(413, "the text is over the limit of 2 MiB")
        self.finish(await asyncio.to_thread(_spans, language, self.request.body))


def _spans(language: str, text: bytes) -> str:
    # With a dot, it could be the path of a language file.
    if "." not in language:
        with suppress(_core.Error):
            return _core.code(language, text.decode(errors="replace")).render("spans")
    raise web.HTTPError(404, "there is no such language")


def _load_jupyter_server_extension(server: ServerApp) -> None:
    base = url_path_join(server.web_app.settings["base_url"], "irview")
    server.web_app.add_handlers(  # type: ignore[no-untyped-call]
        ".*$", [(f"{base}/settings", Settings), (f"{base}/spans/([^/]+)", Spans)]
    )
