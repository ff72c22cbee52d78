"""The review page: static files, and the read-only data behind its views. Its verdicts go through the public API."""

from fastapi import APIRouter

from inforce.server.page import data, files
from inforce.server.page.files import sign_in_page

__all__ = ["router", "sign_in_page"]

router = APIRouter(include_in_schema=False)
router.include_router(files.router)
router.include_router(data.router, prefix="/page")
