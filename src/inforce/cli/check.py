"""``inforce check``: find retired names in files, and fix them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from inforce import home
from inforce.checks import baseline
from inforce.checks.checker import Checker, fixed
from inforce.checks.files import BASELINE, CheckedFile, check_files, diff, save
from inforce.checks.retired_names import accepted_renames
from inforce.cli.check_reports import FORMATS
from inforce.cli.output import counted, json_option, open_workspace, safe
from inforce.core.claims import Claim
from inforce.core.errors import NotFoundError
from inforce.transfer import rulings_file

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--fix", is_flag=True, help="Rewrite prose in place.")
@click.option("--identifiers", is_flag=True, help="Rewrite code and paths too.")
@click.option("--diff", "preview", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--update-baseline", is_flag=True, help=f"Record today's uses in {BASELINE}, and report only new ones.")
@click.option("--no-baseline", is_flag=True, help="Report and fix the uses in the baseline too.")
@click.option("--format", "style", type=click.Choice(list(FORMATS)), default="text", help="How to report.")
@json_option
def check(
    paths: Sequence[Path],
    fix: bool,
    identifiers: bool,
    preview: bool,
    update_baseline: bool,
    no_baseline: bool,
    style: str,
    as_json: bool,
) -> int:
    """Find names that an accepted rename has retired, in PATHS or in the whole workspace.

    Exits with 1 if any use is left. With no store, as in CI, it reads the committed rulings file.
    """
    style = "json" if as_json else style
    if identifiers and not (fix or preview):
        raise click.UsageError("--identifiers goes with --fix or --diff.")
    if (preview and style != "text") or (update_baseline and (fix or preview)):
        raise click.UsageError("--diff prints only a diff, and --update-baseline changes only the baseline.")
    root, renames = _renames_in_force()
    checker, paths = Checker(renames), paths or [root]
    if update_baseline:
        total = baseline.update(root, paths, check_files(root, paths, checker))
        click.echo(f"{BASELINE} now holds {counted(total, 'use')}. Commit it.", err=style != "text")
    known = {} if no_baseline else baseline.read(root)
    files = [baseline.beyond(known, file) for file in check_files(root, paths, checker)]
    if preview:
        _show_diffs(files, identifiers)
    else:
        if fix:
            files = _fixed_files(files, checker, known, identifiers)
        if report := FORMATS[style]([file for file in files if file.uses], renames):
            click.echo(report)
    if style == "text" and not update_baseline:
        click.echo(_summary(files, renames, is_fixed=fix and not preview), err=True)
    return int(any(file.uses for file in files))


def _renames_in_force() -> tuple[Path, list[Claim]]:
    root = home.find_root(".")
    try:
        renames = accepted_renames(open_workspace())
    except NotFoundError:
        if root is None:
            raise
        if not Path(root, rulings_file.NAME).exists():
            cure = "commit the file that `inforce export --rulings` writes, or run `inforce init`"
            raise NotFoundError(f"This clone has no store and no {rulings_file.NAME}; {cure}.") from None
        renames = rulings_file.accepted_renames(Path(root))
    return Path(root or "."), renames


def _show_diffs(files: list[CheckedFile], identifiers: bool) -> None:
    for file in files:
        for line in diff(file, fixed(file.text, file.uses, identifiers)):
            click.secho(safe(line.removesuffix("\r")), fg=_DIFF_COLOURS.get(line[0]))


def _fixed_files(
    files: list[CheckedFile], checker: Checker, known: baseline.Baseline, identifiers: bool
) -> list[CheckedFile]:
    """Each file as it now stands."""
    after, uses, changed = [], 0, 0
    for file in files:
        text = fixed(file.text, file.uses, identifiers)
        if text != file.text and save(file, text):
            uses += sum(identifiers or not use.code for use in file.uses)
            changed += 1
            after.append(baseline.beyond(known, replace(file, text=text, uses=checker.uses(text, file.path))))
        else:
            after.append(file)
    if changed:
        click.echo(f"Fixed {counted(uses, 'use')} in {counted(changed, 'file')}.", err=True)
    return after


def _summary(files: list[CheckedFile], renames: list[Claim], *, is_fixed: bool) -> str:
    uses = [use for file in files for use in file.uses]
    if not renames:
        return "No rename has been accepted, so there is nothing to check. `inforce review` lists any that wait."
    if not uses:
        return (
            "No new use of a retired name; the rest are in the baseline."
            if files and not is_fixed
            else "No retired names."
        )
    in_code = sum(use.code for use in uses)
    advice = [f"--fix rewrites {len(uses) - in_code:,} in prose"] if in_code < len(uses) and not is_fixed else []
    advice += [f"--fix --identifiers rewrites {in_code:,} in code and paths"] if in_code else []
    total = f"{counted(len(uses), 'use')} of a retired name in {counted(sum(bool(f.uses) for f in files), 'file')}"
    return "; ".join([total, *advice]) + "."
