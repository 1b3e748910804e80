from pathlib import Path

import click


@click.command()
@click.option("--seed", default=0, show_default=True, help="Each seed gives other numbers.")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--paper",
    default="letter",
    show_default=True,
    type=click.Choice(["letter", "a4"], case_sensitive=False),
)
def worksheet(seed: int, out: Path, paper: str) -> None:
    """Write a printable discussion sheet and its worked key, as PDFs."""
    from autograder.authoring.output.files import write_generated
    from autograder.worksheets.sheet import worksheet_files

    files = worksheet_files(seed, paper)
    write_generated(out, files)
    for name in files:
        click.echo(out / name)
