"""Opens a report from its file in a real browser, with the network off, and reads it."""

import csv
import io
import shutil
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import firefox
import pytest
from helpers import require

import basketql

PROGRAMS = {"chromium": "chromium", "firefox": "firefox-esr"}
in_both_browsers = pytest.mark.parametrize("browser", PROGRAMS, indirect=True)


@pytest.fixture(scope="module")
def browsers():
    """Starts a browser on its first use."""
    from playwright.sync_api import sync_playwright

    with ExitStack() as stack:

        @cache
        def start(name):
            require(program := shutil.which(PROGRAMS[name]), f"{PROGRAMS[name]} is not on the PATH")
            if name == "firefox":
                return stack.enter_context(firefox.firefox(program))
            return stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)

        yield start


@pytest.fixture
def browser(request, browsers):
    return browsers(getattr(request, "param", "chromium"))


@pytest.fixture
def open_report(browser):
    contexts, faults = [], []

    def open_page(width=1280, **options):
        basketql.report(**options)
        size = {"width": width, "height": 900}
        page = browser if isinstance(browser, firefox.Page) else watched_page()
        page.set_viewport_size(size)
        page.goto(Path("report.html").absolute().as_uri())
        return settled(page)

    def watched_page():
        contexts.append(browser.new_context(offline=True))
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(("file:", "data:", "blob:")) or faults.append(sent.url))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def settled(page):
    page.wait_for_timeout(50)
    page.wait_for_selector("body[aria-busy=false]")
    return page


def panels(page):
    shown = page.locator(".grid > section:not([hidden])").all()
    return {panel.get_attribute("id").removesuffix("-panel") for panel in shown}


def as_rules(text):
    rows = csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline=""))
    return [(row["antecedent"], row["consequent"], int(row["support_count"]), float(row["lift"])) for row in rows]


def downloaded(page):
    if isinstance(page, firefox.Page):
        return as_rules(page.download("#download"))
    with page.expect_download() as download:
        page.click("#download")
    return as_rules(Path(download.value.path()).read_bytes().decode())


def stored(holding=None, **options):
    return [
        (", ".join(rule["antecedent"]), ", ".join(rule["consequent"]), rule["support_count"], rule["lift"])
        for rule in basketql.rules(**options)
        if holding in (None, *rule["antecedent"], *rule["consequent"])
    ]


def click_on(page, locator):
    """A chart takes clicks on a layer above its marks."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)
    settled(page)
