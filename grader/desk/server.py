"""The desk's web server. It listens on loopback, and every page lies under a secret path."""

import contextlib
import logging
import secrets
import signal
import threading
import webbrowser
from collections.abc import Callable

from flask import Flask, abort, redirect, request
from waitress.server import create_server
from werkzeug import Response

from grader.desk import question_views, student_views
from grader.desk.state import Desk
from grader.errors import InputError

_HOST = "127.0.0.1"
_MAX_REQUEST = 2**20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; connect-src 'self'; "
        "frame-src 'self'; frame-ancestors 'self'; form-action 'self'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__, static_url_path=f"/{desk.token}/static")
    app.extensions["desk"] = desk
    app.register_blueprint(question_views.views, url_prefix=f"/{desk.token}")
    app.register_blueprint(student_views.views, url_prefix=f"/{desk.token}")
    app.register_blueprint(student_views.documents, url_prefix=f"/{desk.document_token}")

    @app.before_request
    def admit() -> Response | None:
        if request.host.partition(":")[0] not in (_HOST, "localhost"):
            return _text("The desk answers only on this computer's own address.", 403)
        given = request.path.split("/")[1].encode()
        keys = (desk.token, desk.document_token)
        if request.endpoint != "launch" and not any(_matches(given, key) for key in keys):
            return _text("Open the full address that `grader mark` printed.", 403)
        ours = request.origin in (None, request.host_url.rstrip("/"))
        if request.method == "POST" and not (ours and request.is_json):
            return _text("Only the desk's own pages can save marks.", 403)
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(InputError)
    def refuse(error: InputError) -> Response:
        return _text(str(error), 400)

    return app


def launch_path(app: Flask, desk: Desk) -> str:
    """A way in that works once: other users can see a browser's command line."""
    path, used = f"/{secrets.token_hex()}", threading.Lock()

    @app.get(path)
    def launch() -> Response:
        return redirect(f"/{desk.token}/") if used.acquire(blocking=False) else abort(403)

    return path


def serve(desk: Desk, port: int, open_browser: bool, announce: Callable[[str], None]) -> None:
    """Runs until Ctrl-C, or until the terminal is closed."""
    desk.look()
    app = create_app(desk)
    launch = launch_path(app, desk)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(app, host=_HOST, port=port, max_request_body_size=_MAX_REQUEST)
    except OSError as error:
        raise InputError(f"cannot listen on port {port}: {error.strerror}.") from error
    origin = f"http://{_HOST}:{server.effective_port}"  # type: ignore[union-attr]
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    desk.publisher.start()
    with contextlib.suppress(KeyboardInterrupt):
        announce(f"{origin}/{desk.token}/")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[origin + launch], daemon=True).start()
        server.run()
    desk.publisher.stop()


def _matches(given: bytes, secret: str) -> bool:
    return secrets.compare_digest(given, secret.encode())


def _text(message: str, status: int) -> Response:
    return Response(message, status, mimetype="text/plain")
