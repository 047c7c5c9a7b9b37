"""One open desk, and how a request finds it."""

import secrets
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import msgspec
from flask import abort, current_app, request, url_for

from grader.desk.entries import exact
from grader.desk.publisher import Publisher
from grader.desk.roster import Entry, Roster
from grader.desk.typeset import typeset
from grader.errors import InputError
from grader.reports.pages import environment
from grader.results.model import Result, Run
from grader.results.store import Store

_Form = TypeVar("_Form")
_PAGES = environment("grader.desk")
_PAGES.filters.update(typeset=typeset, exact=exact)


@dataclass
class Desk:
    store: Store
    marker: str
    show_names: bool = False
    # Secrets in the path, not in a cookie, which browsers also send to every other local port.
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    document_token: str = field(
        default_factory=lambda: secrets.token_hex(16)
    )  # a PDF can read its own URL

    def __post_init__(self) -> None:
        self.roster = Roster(self.store)
        self.publisher = Publisher(self.store.folder)

    def look(self) -> tuple[Run, dict[str, Entry]]:
        """The folder as it is now: it may be regraded while the desk is open."""
        run = self.store.run()
        return run, self.roster.entries(run)

    def result(self, entries: dict[str, Entry], handle: str) -> Result:
        result = self.store.result(entries[handle].student) if handle in entries else None
        return result or abort(404)


def this_desk() -> Desk:
    return cast(Desk, current_app.extensions["desk"])


def render(template: str, run: Run, **values: Any) -> str:
    page = _PAGES.get_template(template)
    return page.render(desk=this_desk(), title=run.title, url_for=url_for, **values)


def posted(kind: type[_Form]) -> _Form:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"the request could not be read: {error}") from error
