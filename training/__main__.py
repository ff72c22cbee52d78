"""``python -m training rebuild`` makes every shipped weight again, and ``figures`` prints every accuracy figure."""

import os
import tempfile
from importlib import import_module

import click

RECIPES = ("rules", "pairs", "answers", "capture", "renames")
MEASURED = (*RECIPES, "holds", "contradictions", "replay", "week", "records", "checks")


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("tasks", nargs=-1, type=click.Choice(RECIPES))
def rebuild(tasks: tuple[str, ...]) -> None:
    """Train these tasks, or all. If it is stopped, run it again: it resumes."""
    for task in tasks or RECIPES:
        import_module(f"training.{task}").rebuild()


@main.command()
@click.argument("tasks", nargs=-1, type=click.Choice(MEASURED))
def figures(tasks: tuple[str, ...]) -> None:
    """Measure these tasks, or all, on what nothing was trained on."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # a hook's worker may still be there
        os.environ["INFORCE_HOME"] = home
        for task in tasks or MEASURED:
            for name, value in import_module(f"training.{task}").figures().items():
                click.echo(f"{task}: {name}: {value:.3f}")


main()
