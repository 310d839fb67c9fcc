"""The system's Firefox, driven by Mozilla's Marionette, behind the few methods of Playwright's that the tests use."""

import json
import tempfile
import time
import warnings
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from servers import free_port, serving


@contextmanager
def firefox(program):
    # Python 3.15 warns of several things in its source.
    with warnings.catch_warnings(action="ignore"):
        from marionette_driver.marionette import Marionette

    with tempfile.TemporaryDirectory(prefix="basketql-firefox-") as profile:
        port = free_port()
        # Whatever Firefox itself would fetch goes to a port on which nothing listens.
        proxy = {"type": 1, "http": "127.0.0.1", "ssl": "127.0.0.1", "failover_direct": False, "allow_bypass": False}
        proxy |= dict.fromkeys(("http_port", "ssl_port"), free_port())
        settings = {"marionette.port": port, **{f"network.proxy.{name}": value for name, value in proxy.items()}}
        Path(profile, "user.js").write_text(
            "".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in settings.items())
        )
        with serving([program, "--headless", "--marionette", "--no-remote", "--profile", profile], port):
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session()
            yield Page(driver)
            driver.delete_session()


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.goto = driver.navigate

    def evaluate(self, script, *arguments):
        return self.driver.execute_script(f"return ({script})(...arguments)", arguments, sandbox=None)

    def _all(self, selector, script):
        return self.evaluate(f"(selector) => ({script})([...document.querySelectorAll(selector)])", selector)

    def _first(self, selector):
        return self.driver.find_element("css selector", selector)

    def locator(self, selector):
        return SimpleNamespace(
            evaluate_all=partial(self._all, selector), count=lambda: self._all(selector, "all => all.length")
        )

    def inner_text(self, selector):
        return self._first(selector).text

    def click(self, selector):
        self._first(selector).click()

    def fill(self, selector, text):
        (field := self._first(selector)).clear()
        # A letter and Backspace, so that the page hears of empty text too.
        field.send_keys(f"x\ue003{text}")

    def select_option(self, selector, label):
        self._first(selector).find_element("xpath", f"option[. = '{label}']").click()

    def set_viewport_size(self, size):
        self.driver.set_window_rect(**size)

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def wait_for_selector(self, selector):
        self.driver.timeout.implicit = 30
        self._first(selector)

    def download(self, selector):
        """The text of the file, which is caught on its way out."""
        return self.driver.execute_async_script(
            """const [selector, done] = arguments;
            URL.createObjectURL = (file) => { file.text().then(done); return "#"; };
            HTMLAnchorElement.prototype.click = () => {};
            document.querySelector(selector).click();""",
            [selector],
            sandbox=None,
        )
