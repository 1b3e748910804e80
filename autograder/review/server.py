"""Serving the review pages to this machine alone."""

import secrets
import socket
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import waitress

from autograder.errors import UserError
from autograder.reports.publish import publish_all
from autograder.review.app import Session, create_app
from autograder.review.presence import Claims, Names
from autograder.review.queue import ReviewQueue
from autograder.review.refresh import Refresher

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(20_000, 30_000)


def _listen(out: Path, port: int) -> socket.socket:
    """Without a port, a folder gets the same one each time, if it is free.

    A browser keeps a TA's name and unsaved changes by port, so it finds them after a restart.
    """
    if not port:
        usual = USUAL_PORTS[zlib.crc32(bytes(out.resolve())) % len(USUAL_PORTS)]
        with suppress(OSError):
            return socket.create_server((LOOPBACK, usual))
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise UserError(f"Port {port} can't be used: {error.strerror}. Try another.") from None


def serve(out: Path, port: int, marker: str, ready: Callable[[str], object]) -> None:
    """Call `ready` with the address to open, and serve until interrupted."""
    with _listen(out, port) as listener:
        publish_all(out)  # marks may have been copied in from another TA's machine
        token = secrets.token_urlsafe(24)
        session = Session(ReviewQueue(out), Refresher(out), Names(marker), Claims(out))
        try:
            server = waitress.create_server(create_app(session, token), sockets=[listener])
            ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/{token}/")
            server.run()
        finally:
            session.claims.release_all()
            session.refresher.close()
