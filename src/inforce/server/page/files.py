"""The page's own files. Those under /static hold no data, so they need no token."""

from functools import cache
from hashlib import sha256
from html import escape
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from inforce.server.access import Anyone
from inforce.server.replies import RefusalError

_FOLDER = Path(__file__).parent
# Not from mimetypes: on Windows that follows the registry, where .js is often text/plain and modules then fail.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

router = APIRouter()


def sign_in_page(problem: str) -> str:
    return (_FOLDER / "sign_in.html").read_text("utf-8").replace("<!-- problem -->", escape(problem))


@router.get("/")
def index(_: Anyone) -> Response:
    return HTMLResponse((_FOLDER / "index.html").read_bytes())


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await static_file(request, "logo.svg")


@router.get("/static/{name:path}")
async def static_file(request: Request, name: str) -> Response:
    path = _static_files().get(name)
    if path is None:
        raise RefusalError(404, "There is no such file; reload the page.")
    content = path.read_bytes()
    headers = {"ETag": f'"{sha256(content).hexdigest()[:20]}"', "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_TYPES[path.suffix])


@cache
def _static_files() -> dict[str, Path]:
    """Each file by its name. A request can only choose among these, so it never spells a path."""
    static = _FOLDER / "static"
    return {path.relative_to(static).as_posix(): path for path in static.rglob("*") if path.suffix in _TYPES}
