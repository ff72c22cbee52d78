"""``inforce check``: find what goes against accepted rules and renames in files, and fix retired names."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from inforce import CheckReport, Workspace
from inforce.cli.check_reports import FORMATS
from inforce.cli.output import counted, json_option, safe

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_NOTHING_IN_FORCE = (
    "No rename or check has been accepted, so there is nothing to check. `inforce review` lists any that wait."
)


class _TakesAnyFile(click.Command):
    """A command that takes a file whose name starts with a dash, since pre-commit puts no `--` before the files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name for parameter in self.get_params(ctx) for name in parameter.opts}
        named = [f"./{arg}" if arg[:1] == "-" and arg not in options and os.path.isfile(arg) else arg for arg in args]
        return super().parse_args(ctx, named)


@click.command(cls=_TakesAnyFile)
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--since", metavar="REF", help="Look only at the lines added since this commit or branch.")
@click.option("--fix", is_flag=True, help="Rewrite retired names in prose, in place.")
@click.option("--identifiers", is_flag=True, help="Rewrite code and paths too.")
@click.option("--diff", "preview", is_flag=True, help="Show what --fix would change, and change nothing.")
@click.option("--update-baseline", is_flag=True, help="Record today's findings, and report only new ones from now on.")
@click.option("--no-baseline", is_flag=True, help="Report and fix what is in the baseline too.")
@click.option("--format", "style", type=click.Choice(list(FORMATS)), default="text", help="How to report.")
@json_option
def check(
    paths: Sequence[Path],
    since: str | None,
    fix: bool,
    identifiers: bool,
    preview: bool,
    update_baseline: bool,
    no_baseline: bool,
    style: str,
    as_json: bool,
) -> int:
    """Find retired names, and what goes against a check, in PATHS or in the whole workspace.

    Exits with 1 if any is left. With no store, as in CI, it reads the committed rulings file.
    """
    style = "json" if as_json else style
    if identifiers and not (fix or preview):
        raise click.UsageError("--identifiers goes with --fix or --diff.")
    misuses_diff = preview and style != "text"
    misuses_baseline = update_baseline and (fix or preview or since)
    if misuses_diff or misuses_baseline:
        raise click.UsageError("--diff prints only a diff, and --update-baseline changes only the baseline.")
    checker = Workspace.checker(".", paths)
    if paths:
        paths = checker.paths_to_check(paths)
        if not paths:
            _show(CheckReport(), style, preview)
            click.echo(f"None of these files is in the workspace, {safe(str(checker.root))}.", err=True)
            return 0
    if update_baseline:
        total = checker.update_baseline(paths)
        click.echo(f"inforce.baseline.jsonl now holds {counted(total, 'use')}. Commit it.", err=style != "text")
    if fix or preview:
        report = checker.fix(paths, identifiers=identifiers, preview=preview, since=since, use_baseline=not no_baseline)
    else:
        report = checker.check(paths, since=since, use_baseline=not no_baseline)
    _show(report, style, preview)
    if style == "text" and not update_baseline:
        is_fixed = fix and not preview
        summary = _summary(report, is_fixed=is_fixed, is_code_fixed=is_fixed and identifiers)
        click.echo(_NOTHING_IN_FORCE if checker.is_empty else summary, err=True)
    return int(report.fails)


def _show(report: CheckReport, style: str, preview: bool) -> None:
    if report.fixed_files:
        click.echo(f"Fixed {counted(report.fixed_uses, 'use')} in {counted(report.fixed_files, 'file')}.", err=True)
    for line in report.diff:
        click.secho(safe(line.removesuffix("\r")), fg=_DIFF_COLOURS.get(line[0]))
    text = "" if preview else FORMATS[style](report.findings)
    if text:
        click.echo(text)


def _summary(report: CheckReport, *, is_fixed: bool, is_code_fixed: bool) -> str:
    if not report.findings and report.baselined:
        return "Nothing new; the rest is in the baseline."
    if not report.findings:
        return "No retired names, and nothing against a check."
    uses = [finding for finding in report.findings if finding.replacement]
    against = len(report.findings) - len(uses)
    fixable = [use for use in uses if not use.needs_a_person]
    in_code = 0 if is_code_fixed else sum(use.is_code for use in fixable)
    in_prose = 0 if is_fixed else sum(not use.is_code for use in fixable)
    by_hand = len(uses) - in_code - in_prose
    totals = _unless_zero(
        (len(uses), f"{counted(len(uses), 'use')} of a retired name"),
        (against, f"{counted(against, 'place')} against a check"),
    )
    advice = _unless_zero(
        (in_prose, f"--fix rewrites {in_prose:,} in prose"),
        # "Up to", since only a fix runs the parsers, which may refuse some more.
        (in_code, f"--fix --identifiers rewrites up to {in_code:,} in code and paths"),
        (by_hand, f"{by_hand:,} must be changed by hand"),
        (against, "--update-baseline sets old ones aside"),
    )
    files = counted(len({finding.path for finding in report.findings}), "file")
    return "; ".join([f"{' and '.join(totals)} in {files}", *advice]) + "."


def _unless_zero(*phrases: tuple[int, str]) -> list[str]:
    return [phrase for count, phrase in phrases if count]
