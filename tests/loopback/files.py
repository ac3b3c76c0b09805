"""Files that the bot uploads, and attachments for it to download."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from aiohttp import web

from tests.loopback.gateway import Json


class File(NamedTuple):
    name: str
    data: bytes

    def __repr__(self) -> str:
        return f"<{self.name}, {len(self.data)} bytes>"


class Files:
    def __init__(self, ids: Iterator[int]) -> None:
        self.url = ""
        self._ids = ids
        self._uploads: list[tuple[Json, File]] = []
        self._attached: dict[str, File] = {}

    def keep(self, body: Json, form: Mapping[str, object]) -> None:
        for part in form.values():
            if isinstance(part, web.FileField):
                self._uploads.append((body, File(part.filename, part.file.read())))

    def sent_with(self, body: Json) -> list[File]:
        """`body` is that of a request, as the server keeps it."""
        return [file for each, file in self._uploads if each is body]

    def attach(self, file: File) -> Json:
        self._attached[id_ := str(next(self._ids))] = file
        urls = dict.fromkeys(("url", "proxy_url"), f"{self.url}/{id_}")
        return {"id": id_, "filename": file.name, "size": len(file.data)} | urls

    async def serve(self, request: web.Request) -> web.Response:
        return web.Response(body=self._attached[request.match_info["id"]].data)
