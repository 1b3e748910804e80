from pathlib import Path

import click

from autograder.common.prose import counted
from autograder.errors import UserError


@click.command()
@click.argument("sources", metavar="[LAB | FILE.yml]...", nargs=-1)
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where to write. Each assignment gets a folder of its own there.",
)
def build(sources: tuple[str, ...], out: Path) -> None:
    """Build handouts and autograders.

    LAB is one of our labs or a folder of your own, and FILE.yml describes an assignment.
    With neither, build all our labs.
    """
    from autograder.authoring.building import build as building
    from autograder.authoring.output.files import assignment_files, write_generated
    from autograder.authoring.planning.plans import plan_for
    from autograder.authoring.source.labs import built_in_labs

    plans: dict[str, building.Plan] = {}
    for source in dict.fromkeys(sources or built_in_labs()):
        plan = plan_for(source)
        if plans.setdefault(plan.name.casefold(), plan) is not plan:
            raise UserError(f"Two assignments are called {plan.name}. Give {source} another name.")
    for plan in plans.values():
        built, folder = building.build(plan), out / plan.name
        write_generated(folder, assignment_files(built))
        count, points = len(plan.questions), built.manifest.possible
        click.echo(f"{folder}: {counted(count, 'question')}, {counted(points, 'point')}")
        handout = "student.zip"
        if built.first_variant:
            who = ", as handouts.csv lists" if plan.recipients else ""
            handout = f"the {len(plan.variants):,} in variants/{who}"
        for note in (*plan.notes, f"Hand out {handout}. The rest is for staff."):
            click.echo(f"  {note}")
