"""The workshop's routes, beside those of its table."""

from __future__ import annotations

import contextlib
import functools
import secrets
import time
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from rulelang.bots.names import read_bot
from rulelang.browser import app as table_app
from rulelang.browser.calls import Call, endpoint
from rulelang.browser.origin_guard import POLICY, Guard, is_loopback
from rulelang.browser.table import Refused
from rulelang.editor import Document
from rulelang.link.files import path_of
from rulelang.printing.contents import Wishes
from rulelang.tools.scenario_writer import NoScenario, with_scenario
from rulelang.workshop import answers, jobs
from rulelang.workshop.edits import Edited
from rulelang.workshop.forms import forms
from rulelang.workshop.playing import DraftTable, line_now
from rulelang.workshop.recipes import recipes
from rulelang.workshop.workshop import Workshop

Data = dict[str, Any]
_STATIC = Path(__file__).parent / "static"
_LARGEST_REQUEST = 4_000_000
_LONGEST_STUDY = 3600
_FRESH_SECONDS = 2
"""Several questions come about one text, but its base may change meanwhile."""
_IN_OUR_FRAME = {"Content-Security-Policy": POLICY.replace("ancestors 'none'", "ancestors 'self'")}
_REPORT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
_PRINTOUT = "frame-ancestors 'none'"
"""The page itself forbids the rest."""


class _Api:
    """Each public method is a route."""

    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._documents: dict[str, tuple[float, Document]] = {}

    def _table(self) -> DraftTable:
        if self._workshop.table is None:
            raise Refused(409, "Play the draft first.")
        return self._workshop.table

    def state(self, call: Call) -> Data:
        """The text comes only if the page's `version` is not the file's."""
        workshop = self._workshop
        if not workshop.is_open:
            return {"choices": workshop.choices()}
        draft, table = workshop.draft, workshop.table
        found: Data = {"file": draft.name, "table": None, "trouble": None}
        found["jobs"] = {name: job.as_data() for name, job in workshop.jobs.items()}
        try:
            text, found["version"], _ = draft.read()
            found |= {} if found["version"] == call.field("version", str | None) else {"text": text}
        except Refused as refusal:
            text, found["trouble"] = "", str(refusal)
        if table and (session := table.session):
            played = session.match.game.recipe.texts.get(draft.name, "")
            is_latest = played.split() == text.split()
            found["table"] = {"key": table.keeper.notes.host_key, "is_latest": is_latest}
        return found

    def new(self, call: Call) -> None:
        self._workshop.create(call.field("name", str), call.field("base", str | None))

    def open(self, call: Call) -> None:
        self._workshop.open_file(call.field("name", str))

    def save(self, call: Call) -> object:
        if table := self._workshop.table:
            table.typed_at = time.monotonic()
        text, version = call.field("text", str), call.field("version", str)
        return {"version": self._workshop.draft.save(text, version)}

    def keep(self, call: Call) -> None:
        self._workshop.draft.keep(call.field("text", str).encode(errors="replace"))

    def versions(self, _: Call) -> object:
        return [{"name": n, "time": at} for n, at in self._workshop.draft.versions().items()]

    def version(self, call: Call) -> Data:
        draft = self._workshop.draft
        text = draft.earlier(call.field("name", str))
        problems = Document(draft.name, text).problems(early=True)
        return {"text": text, "works": all(problem.warning for problem in problems)}

    def _asked_about(self, call: Call) -> Document:
        """The draft's `text`, or a `file` that it builds on."""
        draft, text = self._workshop.draft.name, call.field("text", str)
        file = call.field("file", str, default=draft)
        its_text = text if file == draft else answers.linked_files(draft, text).get(file)
        if its_text is None:
            raise Refused(404, "These rules do not use that file.")
        made, last = self._documents.get(file, (0.0, None))
        if last and last.text == its_text and time.monotonic() < made + _FRESH_SECONDS:
            return last
        document = Document(file, its_text, {draft: text}, earlier=last)
        self._documents[file] = time.monotonic(), document
        return document

    def check(self, call: Call) -> Data:
        document = self._asked_about(call)
        problems = answers.problems(document, call.field("early", bool, default=False))
        return {"problems": problems, "colours": answers.colours(document)}

    def source(self, call: Call) -> Data:
        document, file = self._asked_about(call), call.field("file", str)
        is_sheet = path_of(file).suffix != ".rules"
        text = (document.text_of(file) or "").replace("\r\n", "\n")
        return {"text": text, "colours": [] if is_sheet else answers.colours(document)}

    def complete(self, call: Call) -> Data:
        return answers.completions(self._asked_about(call), *_position(call))

    def about(self, call: Call) -> Data:
        return {"about": answers.about(self._asked_about(call), *_position(call))}

    def declarations(self, call: Call) -> object:
        return answers.declarations(self._workshop.draft.name, call.field("text", str))

    def tidy(self, call: Call) -> Data:
        if (text := self._asked_about(call).formatted()) is None:
            raise Refused(409, "Mend the problems first.")
        return {"text": text}

    def forms(self, call: Call) -> Data:
        name, text = self._workshop.draft.name, call.field("text", str)
        return {"forms": forms(name, text), "files": [*answers.linked_files(name, text)]}

    def recipes(self, _: Call) -> object:
        return list(recipes())

    def edit(self, call: Call) -> Data:
        edited = Edited(call.field("text", str))

        def fields(*names: str) -> list[str]:
            return [call.field(name, str) for name in names]

        match call.field("change", str):
            case "option":
                edited.set_option(*fields("name", "value"))
            case "number":
                edited.set_number(*fields("name", "value"))
            case "usual":
                edited.take_back(*fields("name"))
            case "cell":
                edited.set_cell(*fields("kind", "row", "column", "value"))
            case "new row":
                edited.add_row(call.field("kind", str), call.field("cells", dict, str))
            case "no row":
                edited.remove_row(*fields("kind", "row"))
            case "lines":
                edited.append(call.field("lines", str).strip("\n").split("\n"))
            case _:
                raise Refused(400, "No form makes that change.")
        return {"text": edited.text}

    def play(self, call: Call) -> Data:
        return {"news": self._workshop.play(call.field("from_here", bool))}

    def behind(self, call: Call) -> Data:
        """The rule behind a `line` of the story, or behind the refusal of some `starts`."""
        table, name = self._table(), self._workshop.draft.name
        if starts := call.field("starts", list, str, default=[]):
            span = table.behind_refusal(starts[:8])
        else:
            later, seat = call.field("later", int), call.field("seat", int | None)
            span = table.behind_story(call.field("line", str), max(0, later), seat)
        if span is None:
            raise Refused(404, "No single rule is behind that.")
        text = answers.linked_files(name, call.field("text", str)).get(span.source.name)
        return {"file": span.source.name, "line": line_now(span, text) if text else span.line}

    def scenario(self, call: Call) -> Data:
        match, move = self._table().last_move_by_a_person()
        title = call.field("title", str).strip() or match.entries[move].move
        try:
            name = self._workshop.draft.name
            return with_scenario(name, call.field("text", str), match, move, title)._asdict()
        except NoScenario as refusal:
            raise Refused(409, str(refusal)) from None

    def print(self, call: Call) -> Data:
        paper, flags = call.field("paper", str), call.field("flags", dict, bool)
        if paper not in ("a4", "letter") or flags.keys() - set(Wishes._fields[1:-1]):
            raise Refused(400, "That is no way to print.")
        return {"page": self._workshop.lay_out(Wishes(paper, **flags))}

    def test(self, _: Call) -> None:
        self._workshop.begin("test", functools.partial(jobs.test, self._workshop.draft.name))

    def compare(self, call: Call) -> None:
        bot, seconds = call.field("bot", str), call.field("seconds", int)
        try:
            read_bot(bot)
        except ValueError as error:
            raise Refused(422, str(error)) from None
        work = (self._workshop.draft.name, bot, min(max(seconds, 1), _LONGEST_STUDY))
        self._workshop.begin("compare", functools.partial(jobs.compare, *work))

    def stop(self, call: Call) -> None:
        if job := self._workshop.jobs.get(call.field("job", str)):
            job.stop()


def _position(call: Call) -> tuple[int, int]:
    return call.field("line", int), call.field("column", int)


def _for_the_host(workshop: Workshop, work: Callable[[Call], object]) -> Callable[[Call], object]:
    def guarded(call: Call) -> object:
        has_key = secrets.compare_digest(call.key.encode(errors="replace"), workshop.key.encode())
        if not (has_key and is_loopback(call.client)):
            raise Refused(403, "Open the link that `rulelang edit` shows, on its own computer.")
        return work(call)

    return guarded


def create_app(workshop: Workshop, listening_on: str) -> Starlette:
    api = _Api(workshop)

    @contextlib.asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        workshop.close()

    @functools.cache
    def router_of(table: DraftTable) -> Router:
        return Router(table_app.routes_of(table, listening_on))

    async def table(scope: Scope, receive: Receive, send: Send) -> None:
        ready = workshop.table and workshop.table.session
        refusal = JSONResponse({"error": "No game is on the table yet."}, 403)
        await (router_of(workshop.table) if workshop.table and ready else refusal)(
            scope, receive, send
        )

    def made_page(request: Request) -> Response:
        """Only its secret name guards it, as neither a frame nor a new tab can send a key."""
        job, wanted = workshop.jobs.get("compare"), request.path_params["name"].encode()
        for made, policy in ((job and job.page, _REPORT), (workshop.printout, _PRINTOUT)):
            if made and secrets.compare_digest(made[0].encode(), wanted):
                return HTMLResponse(made[1], headers={"Content-Security-Policy": policy})
        return Response(status_code=404)

    calls = {name: getattr(api, name) for name in vars(_Api) if not name.startswith("_")}
    routes = [
        Route("/workshop", lambda _: FileResponse(_STATIC / "index.html")),
        Mount("/workshop/static", StaticFiles(directory=_STATIC)),
        Route("/workshop/page/{name}", made_page),
        *(
            Route(f"/api/workshop/{name}", endpoint(guarded, _LARGEST_REQUEST), methods=["POST"])
            for name, work in calls.items()
            for guarded in [_for_the_host(workshop, work)]
        ),
        Route("/", lambda _: FileResponse(table_app.STATIC / "index.html", headers=_IN_OUR_FRAME)),
        Mount("/static", StaticFiles(directory=table_app.STATIC)),
        Mount("", table),
    ]
    guard = Middleware(Guard, listening_on=listening_on)
    return Starlette(routes=routes, middleware=[guard], lifespan=lifespan)
