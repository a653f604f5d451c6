"""Who may use the page.

The token is the first part of every path. It is never in a cookie, which a browser would also send to any other
server on this machine, whatever its port. Without it, another site can neither read the page nor post to it.
"""

import secrets
from collections.abc import Iterable
from typing import Any
from wsgiref.util import shift_path_info

from werkzeug import Response
from werkzeug.utils import redirect

HOST = "127.0.0.1"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """WSGI middleware that checks the Host header and the token."""

    def __init__(self, app: Any) -> None:
        self._app = app
        self.token = secrets.token_urlsafe(24)
        #: An address that redirects to the token, and works only once. The browser is started with it,
        #: because other users can see the browser's command line.
        self.ticket: str | None = secrets.token_urlsafe(24)

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        return self._answer(environ)(environ, start_response)

    def _answer(self, environ: dict[str, Any]) -> Any:
        # A site that poses as this machine is known by its host name. Any port is allowed, for an SSH tunnel.
        if environ.get("HTTP_HOST", "").partition(":")[0].lower() not in (HOST, "localhost"):
            return _refusal(f"This page answers only as {HOST} or localhost.")
        given = (shift_path_info(environ) or "").encode()
        if secrets.compare_digest(given, self.token.encode()):
            return self._app
        if self.ticket and secrets.compare_digest(given, self.ticket.encode()):
            self.ticket = None
            return redirect(f"/{self.token}/", 303)
        return _refusal("This address lacks the token. Use the whole address that `arffkit explore` printed.")


def _refusal(text: str) -> Response:
    return Response(f"{text}\n", 403, HEADERS, mimetype="text/plain")
