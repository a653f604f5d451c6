"""The web application, and the server that runs it."""

import logging
import shutil
import socket
import threading
from pathlib import Path
from typing import Any, Self

import waitress
from flask import Flask, request
from jinja2 import StrictUndefined
from werkzeug import Response

from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import using_interface
from arffkit.dataset.samples import SAMPLES
from arffkit.dataset.statistics import percent
from arffkit.errors import ArffkitError, OptionError, counted
from arffkit.explorer import associate, classify, cluster, experiment, preprocess, selection, visualize
from arffkit.explorer.attempts import Message
from arffkit.explorer.folder import MOST_UPLOAD_MEGABYTES, TOO_LARGE
from arffkit.explorer.guard import HEADERS, HOST, Guard
from arffkit.explorer.matrices import cost_cells, cost_labels
from arffkit.explorer.opened import READING_FORM
from arffkit.explorer.state import PageState
from arffkit.explorer.tabs import back_to, mark_run_link, refuse_old_run_link, this_tab
from arffkit.reports.tables import score_text

_MOST_UPLOAD_BYTES = MOST_UPLOAD_MEGABYTES * 10**6
#: Room for the fields that come with a file.
_FORM_BYTES = 10**6
_THREADS = 8
#: Each tab's name in the address, and its title.
_TABS = {
    "preprocess": "Preprocess",
    "classify": "Classify",
    "cluster": "Cluster",
    "associate": "Associate",
    "select": "Select attributes",
    "visualize": "Visualize",
    "experiment": "Experiment",
}
_NOT_FOUND = "That link is out of date: its data or its run is no longer here."
#: Flask would ask the system. Windows' registry often calls a script text/plain, and a browser then refuses to run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _PageApp(Flask):
    def wsgi_app(self, environ: Any, start_response: Any) -> Any:
        with using_interface("page"):
            return super().wsgi_app(environ, start_response)


def make_app(state: PageState) -> Flask:
    app = _PageApp("arffkit.explorer")
    app.config.update(STATE=state, MAX_CONTENT_LENGTH=_MOST_UPLOAD_BYTES + _FORM_BYTES)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(READING=READING_FORM, MOST_BYTES=_MOST_UPLOAD_BYTES, TOO_LARGE=TOO_LARGE)
    app.jinja_env.globals.update(SAMPLE_CREDITS={name: load().description for name, load in SAMPLES.items()})
    app.jinja_env.globals.update(TABS=_TABS, cost_cells=cost_cells, cost_labels=cost_labels)
    app.jinja_env.filters.update(counted=counted, percent=percent, decimals=decimal_text, score=score_text)
    for module in (preprocess, classify, cluster, associate, selection, visualize, experiment):
        app.register_blueprint(module.tab)

    app.before_request(state.collect_filtered)
    app.before_request(refuse_old_run_link)
    app.url_defaults(mark_run_link)

    @app.after_request
    def set_headers(response: Any) -> Any:
        response.headers.update(HEADERS)
        if request.endpoint == "static" and response.status_code < 400:
            response.mimetype = _STATIC_TYPES.get(Path(request.path).suffix, response.mimetype)
        return response

    @app.errorhandler(413)
    def too_large(_error: Exception) -> Response:
        state.messages[this_tab()] = [Message("error", TOO_LARGE)]
        return back_to(this_tab())

    @app.errorhandler(404)
    def not_found(_error: Exception) -> Response:
        return Response(_NOT_FOUND, 404, mimetype="text/plain")

    return app


class Explorer:
    """The page, served from a thread. Leaving the `with` block ends its workers and removes its files."""

    def __init__(self, port: int = 0) -> None:
        self._listener = _listening_socket(port)
        self.root = f"http://{HOST}:{self._listener.getsockname()[1]}"
        self.state = PageState()
        self.app = make_app(self.state)
        self.guard = Guard(self.app)
        self.address = f"{self.root}/{self.guard.token}/"

    def open(self, file: Path) -> list[Message]:
        """Open a copy, so that every run sees the rows that the page shows."""
        state = self.state
        return state.perform("preprocess", lambda: state.open(_copy(file, state.files.new_path(file.name)), {}))

    def __enter__(self) -> Self:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # Waitress's limit is above Flask's, so that most large uploads get our message, which names the cure.
        limit = 2 * self.app.config["MAX_CONTENT_LENGTH"]
        server = waitress.create_server(
            self.guard, sockets=[self._listener], threads=_THREADS, max_request_body_size=limit
        )
        for target in (server.run, self.state.warm_up):
            threading.Thread(target=target, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.state.close()


def _listening_socket(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise OptionError(
            f"Port {port} is in use or not allowed. Choose another --port, or leave it out to get a free one."
        ) from error


def _copy(file: Path, target: Path) -> Path:
    try:
        return shutil.copyfile(file, target)
    except OSError as error:
        raise ArffkitError(f"{file}: cannot be opened: {error.strerror or error}.") from error
