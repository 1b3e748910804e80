"""Serving the review pages to this machine alone."""

import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import waitress

from autograder.errors import UserError
from autograder.reports.publish import publish_all
from autograder.review.app import create_app
from autograder.review.queue import ReviewQueue
from autograder.review.refresh import Refresher

LOOPBACK = "127.0.0.1"


def serve(out: Path, port: int, marker: str, ready: Callable[[str], object]) -> None:
    """Call `ready` with the address to open, and serve until interrupted."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise UserError(f"Port {port} can't be used: {error.strerror}. Try another.") from None
    with listener:
        publish_all(out)  # marks may have been copied in from another TA's machine
        token = secrets.token_urlsafe(24)
        queue, refresher = ReviewQueue(out, marker), Refresher(out)
        try:
            server = waitress.create_server(create_app(queue, refresher, token), sockets=[listener])
            ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/{token}/")
            server.run()
        finally:
            refresher.close()
