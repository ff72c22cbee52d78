"""What the browser tests share."""

import re
from urllib.parse import urlencode

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
VIOLATIONS = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.html}: ${node.failureSummary}`))"""


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def go(page, view, **parameters):
    page.goto(f"{page.url.partition('#')[0]}#/{view}?{urlencode(parameters)}")
    expect(page).to_have_title(re.compile(f"{view} · inforce", re.IGNORECASE))
    expect(page.locator(".loading")).to_have_count(0)


def open_item(page, words):
    page.locator(".row a", has_text=words).click()
    expect(page.locator(".pane")).to_contain_text(words)


def rule(page, key, waiting):
    """Press a key, and wait until this many items are left."""
    page.keyboard.press(key)
    expect(page.locator(".row")).to_have_count(waiting)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def submit(page, **fields):
    for label, text in fields.items():
        page.get_by_role("dialog").get_by_label(label.replace("_", " ")).fill(text)
    page.locator("dialog.form button.primary").click()


def states(api, words):
    return {claim["quote"]: claim["state"] for claim in api.read("claims", text=words)["items"]}


def assert_accessible(page):
    """Every rule that axe has on by default, those on colour in both themes, and nothing sticks out sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for theme, options in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
        page.emulate_media(color_scheme=theme)
        assert page.evaluate(VIOLATIONS, options) == [], f"{page.url} in the {theme} theme"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
