"""Drive the page as a person does."""

import json
import os
import shutil
from contextlib import contextmanager

LAPTOP = {"width": 1280, "height": 760}
PHONE = {"width": 390, "height": 780}
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


FIREFOX = os.environ.get("RULELANG_BROWSER") == "firefox"


def find_browser():
    names = ("firefox", "firefox-esr") if FIREFOX else ("chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launched():
    """Firefox cannot be told to reduce motion page by page, so there it is a setting."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if FIREFOX:
            browser = playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=find_browser(),
                firefox_user_prefs={"ui.prefersReducedMotion": 1},
            )
        else:
            browser = playwright.chromium.launch(executable_path=find_browser(), args=_QUIET)
        yield browser
        browser.close()


def having(attribute, value):
    return f"[data-{attribute}={json.dumps(value, ensure_ascii=False)}]"


def click(page, selector):
    """A real mouse click, with no wait for animation frames or for the shield against two taps."""
    x, y = page.evaluate(
        """selector => {
            const element = document.querySelector(selector);
            if (!element) throw new Error(`Nothing is ${selector}`);
            for (const shield of document.querySelectorAll(".shield")) shield.remove();
            element.scrollIntoView({block: "center"});
            const box = element.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        selector,
    )
    page.mouse.click(x, y)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def has(page, selector):
    return page.evaluate("selector => Boolean(document.querySelector(selector))", selector)


def wait_for(page, selector):
    page.evaluate(
        """selector => new Promise((resolve, reject) => {
            const look = () => document.querySelector(selector) && resolve();
            new MutationObserver((_, observer) => {
                if (document.querySelector(selector)) observer.disconnect();
                look();
            }).observe(document, {subtree: true, childList: true, attributes: true});
            setTimeout(() => reject(new Error(`Nothing became ${selector}`)), 30000);
            look();
        })""",
        selector,
    )


def next_decision(page, served):
    """Wait until the page asks a person or shows the end, and give the state."""
    with served.table.lock:
        table = served.table
        assert table.lock.wait_for(lambda: not table.needs_no_person(), timeout=60)
        state, moment = table.session.match.state, table.moment
    wait_for(page, having("moment", moment))
    if state.game.players > 1 and has(page, ".hand-over"):
        click(page, ".hand-over button")
        wait_for(page, ".asking")
    return state


def pick(page, move):
    """Point at each part of the move. A simple move is made by that alone."""
    if move.arguments and has(page, having("action", move.action)):
        click(page, having("action", move.action))
    for argument in move.arguments:
        for key in argument.keys:
            chip = having("value", f"{argument.name}={key}")
            if argument.kind in ("piece", "square", "zone"):
                click(page, f"{having('key', key)}:is(.lit, .chip)")
            elif has(page, chip):
                click(page, chip)
            elif argument.kind != "direction":
                click(page, f'.square.lit[aria-label^="{key}1"]')
            elif not has(page, ".square[data-way]"):
                wait_for(page, ".preview")
                for _ in range(8):
                    if not has(page, having("move", move.text)):
                        click(page, ".turn")
            else:
                click(page, f".square{having('way', key)}")


def make(page, served, move):
    moment, before = served.table.moment, len(served.table.session.match.entries)
    pick(page, move)
    if has(page, f"#page:not([aria-busy]) {having('moment', moment)} {having('move', move.text)}"):
        click(page, having("move", move.text))
    wait_for(page, f".room:not({having('moment', moment)})")
    assert served.table.session.match.entries[before].move == move.text
