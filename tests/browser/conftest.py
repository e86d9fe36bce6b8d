from contextlib import ExitStack

import pytest

from tests.browser.clicking import LAPTOP, find_browser, launched
from tests.browser.serving import serving


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda name, **how: stack.enter_context(serving(name, tmp_path / "tables", **how))


@pytest.fixture(scope="module")
def browser():
    pytest.importorskip("playwright", reason="Playwright is not installed: see docs/browser.md")
    if not find_browser():
        pytest.skip("The browser is not on PATH")
    with launched() as browser:
        yield browser


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport=LAPTOP, reduced_motion="reduce")


@pytest.fixture
def page(context):
    """Fails the test if a script fails, or does what the page's own policy forbids."""
    page, wrong = context.new_page(), []
    page.on("pageerror", lambda error: wrong.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and wrong.append(line.text))
    yield page
    page.close()
    assert wrong == []
