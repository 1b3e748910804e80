"""The pages of `classlab review`.

Every address starts with a secret token. With no cookie, no other site can ride on the session,
and no other server on this machine is sent the secret.
"""

import secrets
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, Flask, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field, ValidationError

from autograder.errors import UserError
from autograder.formats.manifest import RubricItem
from autograder.gradebook.marks import Mark
from autograder.reports.pages import templates
from autograder.review.queue import Gone, ReviewQueue
from autograder.review.refresh import Refresher

MAX_COMMENT = 10_000
MAX_REQUEST_BYTES = 200_000
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "img-src data:; style-src 'unsafe-inline'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

pages = Blueprint("review", __name__, static_folder="static")


class Change(BaseModel):
    """What the page sends when a mark changes."""

    answer: str
    replaces: list[str]
    items: list[RubricItem] = []
    points: float | None = Field(allow_inf_nan=False)
    comment: str = Field(default="", max_length=MAX_COMMENT)


@dataclass
class Session:
    queue: ReviewQueue
    refresher: Refresher


def create_app(queue: ReviewQueue, refresher: Refresher, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["session"] = Session(queue, refresher)
    app.register_blueprint(pages, url_prefix=f"/{token}")
    serve = app.wsgi_app

    def guarded(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        offered = environ["PATH_INFO"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(offered.encode(), token.encode()):
            refusal = "Open the whole address that `classlab review` printed. It changes each run."
            return Response(refusal, 403, mimetype="text/plain")(environ, start_response)
        with queue.lock:
            return serve(environ, start_response)

    app.wsgi_app = guarded  # type: ignore[method-assign]
    return app


def _session() -> Session:
    return current_app.extensions["session"]


def _queue() -> ReviewQueue:
    return _session().queue


def _page(template: str, **values: Any) -> str:
    return (
        templates("autograder.review")
        .get_template(template)
        .render(queue=_queue(), problem=_session().refresher.problem, url_for=url_for, **values)
    )


@pages.before_request
def _follow_regrade() -> None:
    if request.method == "GET":  # a save must not wait on this, or fail with it
        _queue().follow_regrade()


@pages.after_request
def _finish(response: Response) -> Response:
    if request.method == "POST":
        _session().refresher.changed()
    response.headers.update(HEADERS)
    return response


@pages.errorhandler(UserError)
@pages.errorhandler(OSError)
def _explain(error: Exception) -> ResponseReturnValue:
    status = 404 if isinstance(error, Gone) else 400 if isinstance(error, UserError) else 500
    if request.is_json:
        return {"error": str(error)}, status
    return _page("problem.html", error=str(error)), status


@pages.get("/")
def home() -> str:
    queue = _queue()
    queue.follow_other_markers()
    counts = {
        name: Counter(each.progress[name].state for each in queue.submissions.values())
        for name in queue.questions
    }
    return _page("home.html", counts=counts)


@pages.get("/next/<name>")
def next_answer(name: str) -> ResponseReturnValue:
    after, tab = request.args.get("after", ""), request.headers.get("X-Tab", "")
    if found := _queue().next_answer(name, after, tab):
        return redirect(url_for(".answer", name=found[0], key=found[1]))
    return redirect(url_for(".home"))


@pages.get("/answers/<name>/<key>")
def answer(name: str, key: str) -> str:
    queue = _queue()
    found = queue.answer(name, key)
    if tab := request.headers.get("X-Tab"):
        queue.claim(tab, name, key)
    ordered = queue.in_order(name)
    keys = [each.key for each in ordered]
    place = keys.index(key) if key in keys else None
    return _page(
        "answer.html",
        question=queue.question(name),
        key=key,
        answer=found,
        place=place,
        keys=keys,
        waiting=sum(each.progress[name].waiting for each in ordered),
    )


@pages.post("/answers/<name>/<key>")
def save(name: str, key: str) -> ResponseReturnValue:
    try:
        change = Change.model_validate_json(request.get_data())
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(f"{' '.join(map(str, first['loc']))}: {first['msg']}.") from None
    change.comment = change.comment.strip()
    queue, mark = _queue(), Mark(question=name, **dict(change))
    queue.save(key, mark)
    queue.publish(key)
    found = queue.answer(name, key)
    return {
        "id": mark.id,
        "standing": [each.id for each in found.standing],
        "doubt": found.line.doubt,
        "html": _page("standing.html", answer=found),
    }


@pages.post("/blanks/<name>")
def zero_blanks(name: str) -> ResponseReturnValue:
    _queue().zero_blanks(name)
    return redirect(url_for(".home"), 303)


@pages.get("/students")
def students() -> str:
    _queue().follow_other_markers()
    return _page("students.html")


@pages.get("/students/<key>")
def student(key: str) -> str:
    queue = _queue()
    return _page("submission.html", grade=queue.grades(key)[0], submission=queue.submission(key))


@pages.post("/students/<key>")
def zero_unreadable(key: str) -> ResponseReturnValue:
    _queue().zero_unreadable(key, request.form.get("reason", "")[:MAX_COMMENT])
    return redirect(url_for(".student", key=key), 303)
