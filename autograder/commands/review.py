from pathlib import Path

import click

from autograder.formats import layout


@click.command()
@click.argument("out", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    help="Default: a free one, the same each time for DIR.",
)
@click.option("--marker", metavar="NAME", help="Stored with your marks. Default: your login name.")
@click.option("--open", "launch", is_flag=True, help="Open the page in your browser.")
def review(out: Path, port: int, marker: str | None, launch: bool) -> None:
    """Mark written answers, or override automatic marks, in the browser.

    DIR is the --out folder of `classlab grade`. Every change is saved at once.
    """
    import getpass
    import signal

    from autograder.review.server import serve

    def ready(address: str) -> None:
        click.echo(f"Open {address}\nEvery change is saved at once. Ctrl-C stops.")
        if launch:
            click.launch(address)

    click.echo("Reading the class...", err=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    serve(out, port, marker or getpass.getuser(), ready)
    click.echo(f"Stopped. {out / layout.GRADES} and the reports are up to date.")
