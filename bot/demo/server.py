"""Serves the page, and lets only that page drive the bot."""

import mimetypes
import secrets
from functools import partial
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.demo.actions import ACTION, MOST_MEGABYTES, TOO_LARGE
from bot.demo.messages import PICTURES
from bot.demo.visit import Visit
from rules.refusal import Refusal

_PAGE = Path(__file__).parent / "page"
# Stated here, as Windows can have its own idea of what a script is.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A file comes as Base64, which is a third longer.
_MOST_BYTES = (MOST_MEGABYTES + 1) * 2**20 * 4 // 3


def _problem(words: str, status: int) -> web.Response:
    return web.json_response({"problem": words}, status=status)


@web.middleware
async def _only_from_here(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site's page can send requests to loopback, or point a name of its own at it."""
    host = request.headers.get("Host", "")
    is_ours = request.headers.get("Origin") in (None, f"http://{host}")
    if not (is_ours and host.partition(":")[0] in ("127.0.0.1", "localhost")):
        return _problem("The demo answers only its own page, at 127.0.0.1.", 403)
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


async def _page(file: Path, _: web.Request) -> web.StreamResponse:
    return web.FileResponse(file, headers={"Content-Type": f"{_TYPES[file.suffix]}; charset=utf-8"})


async def _act(visit: Visit, request: web.Request) -> web.StreamResponse:
    if (request.content_length or 0) > _MOST_BYTES:
        return _problem(TOO_LARGE, 413)
    try:
        return web.json_response(await visit.answer(ACTION.validate_json(await request.read())))
    except ValidationError:
        return _problem("The demo could not read that. It may be too long.", 400)
    except Refusal as refusal:
        return _problem(str(refusal), 422)


async def _file(visit: Visit, request: web.Request) -> web.StreamResponse:
    url = request.query.get("url", "")
    if (data := visit.room.env.backend.cdn.get(url)) is None:
        return _problem("There is no such file.", 404)
    name = url.rpartition("/")[2]
    headers = {"Content-Security-Policy": "default-src 'none'; sandbox"}
    if (kind := mimetypes.guess_type(name)[0]) not in PICTURES:
        # Only ever a download, so that a page such as the book can't run with our origin.
        kind = "application/octet-stream"
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(name)}"
    return web.Response(body=data, content_type=kind, headers=headers)


def application(visit: Visit, token: str) -> web.Application:
    def with_token(handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            # In the query, as a picture's request can carry no header.
            given = request.query.get("token", "").encode(errors="replace")
            if secrets.compare_digest(given, token.encode()):
                return await handler(request)
            return _problem("Open the whole address that the demo printed, with its # part.", 401)

        return checked

    app = web.Application(middlewares=[_only_from_here], client_max_size=_MOST_BYTES)
    app.on_response_prepare.append(_add_headers)
    app.router.add_post("/api/act", with_token(partial(_act, visit)))
    app.router.add_get("/api/file", with_token(partial(_file, visit)))
    for file in _PAGE.iterdir():
        if file.suffix in _TYPES:
            app.router.add_get(f"/{file.name.removesuffix('index.html')}", partial(_page, file))
    return app
