"""`python -m lib.rehearsal REQUEST EVENTS` reports on each cell and check in a line of JSON."""

import json
import sys
from pathlib import Path
from typing import Any

from lib.rehearsal.run import Run


def main() -> None:
    request_file, events_file = map(Path, sys.argv[1:])
    with events_file.open("ab", buffering=0) as events:

        def send(**event: Any) -> None:
            events.write(f"{json.dumps(event)}\n".encode())

        Run(json.loads(request_file.read_bytes()), send).run()
        send(done=True)


if __name__ == "__main__":
    main()
