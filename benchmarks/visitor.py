"""A visitor with no browser: a WebSocket that speaks Streamlit's protocol.

Browsers would take the two cores that are being measured.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.serving import Server
from pages.hosts.streamlit.visitors import COOKIE


class Visitor:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.url, self.socket, self.session = url, socket, ""
        self.widgets: list[Any] = []  # the buttons and uploaders of the last run

    async def run(self, page: str, query: str = "", **state: Any) -> bool:
        """Ask for a page, with one widget's `state` if given. Returns whether it had no error."""
        request, is_clean = BackMsg(), True
        request.rerun_script.page_name, request.rerun_script.query_string = page, query
        if state:
            request.rerun_script.widget_states.widgets.add(**state)
        await self.socket.send(request.SerializeToString())
        while True:
            message = await self._receive()
            if message.HasField("new_session"):  # the page may start its run again
                self.widgets = []
            self.session = message.new_session.initialize.session_id or self.session
            element = message.delta.new_element
            if element.HasField("exception") or element.alert.format == element.alert.ERROR:
                is_clean = False
            if (kind := element.WhichOneof("type")) in ("button", "file_uploader"):
                self.widgets.append(getattr(element, kind))
            if message.HasField("script_finished") and message.script_finished == 0:
                return is_clean

    async def press(self, page: str, key: str) -> bool:
        """Click the button with this key. Returns whether there was one, and all went well."""
        found = [widget.id for widget in self.widgets if widget.id.endswith(key)]
        return bool(found) and await self.run(page, id=found[-1], trigger_value=True)

    async def wait(self, page: str) -> bool:
        """Look again, as the page does, until there is nothing left to cancel."""
        is_clean = True
        while any("own-cancel" in widget.id for widget in self.widgets):
            await asyncio.sleep(1)
            is_clean &= await self.run(page)
        return is_clean

    async def upload(self, page: str, name: str, content: bytes) -> bool:
        uploader = [widget for widget in self.widgets if hasattr(widget, "multiple_files")][-1]
        ask = {"request_id": name, "file_names": [name], "session_id": self.session}
        await self.socket.send(BackMsg(file_urls_request=ask).SerializeToString())  # type: ignore[arg-type]
        while not (message := await self._receive()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        state = {"uploaded_file_info": [file]}
        return await self.run(page, id=uploader.id, file_uploader_state_value=state)

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            files, headers = {"file": (name, content)}, {"X-Xsrftoken": str(token)}
            http.put(self.url + path, files=files, headers=headers).raise_for_status()

    async def _receive(self) -> ForwardMsg:
        return ForwardMsg.FromString(await self.socket.recv(decode=False))


@asynccontextmanager
async def visit(server: Server) -> AsyncIterator[Visitor]:
    url = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
    cookie = {"Cookie": f"{COOKIE}={secrets.token_urlsafe(32)}"}
    async with connect(
        url,
        additional_headers=cookie,
        max_size=None,
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    ) as ws:
        yield Visitor(server.url, ws)
