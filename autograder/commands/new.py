import re
import shlex
from pathlib import Path

import click

from autograder.errors import UserError

STARTER = Path(__file__).parent.parent / "starter"
FILES = ("master.py", "checks.py")


@click.command()
@click.argument("folder", metavar="NAME", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a lab of your own, in a folder called NAME."""
    from autograder.authoring.source.labs import built_in_labs

    name = folder.resolve().name
    if not re.fullmatch(r"[^\W_][\w-]{0,59}", name):
        raise UserError(
            f"{name!r} can't name a lab, because files are named after it. "
            "Use up to 60 letters, digits, `_` and `-`, such as naive_bayes."
        )
    if name.lower() in built_in_labs():
        raise UserError(f"{name} is a built-in lab, which yours would hide. Choose another name.")
    for file in FILES:
        if (folder / file).exists() or (folder / file).is_symlink():
            raise UserError(f"{folder / file} already exists, so nothing was written.")

    title = re.sub("[_-]+", " ", name[0].upper() + name[1:])
    folder.mkdir(parents=True, exist_ok=True)
    for file in FILES:
        text = (STARTER / file).read_text(encoding="utf-8").replace("Your title", title)
        with (folder / file).open("x", encoding="utf-8") as made:
            made.write(text)

    lab = shlex.quote(folder.as_posix())
    click.echo(
        f"Made {folder / 'master.py'} (prose and solutions) and {folder / 'checks.py'} (marking).\n"
        f"\n  jupyter lab {lab}\n"
        "      Right-click master.py and choose Open With > Notebook.\n"
        f"  classlab verify {lab}\n"
        "      Prove that the checks are right and strong.\n"
        f"  classlab build {lab} --out build\n"
        "      Make the handout and the autograder."
    )
