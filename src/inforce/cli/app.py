"""The ``inforce`` command: its list of commands, and the one error handler."""

import os
import sys
from importlib import import_module

import click

# A command's module loads only when it runs, which keeps `--help` quick. Each row is name, module and summary.
_SECTIONS = {
    "Read and ask": [
        ("init", "ingest", "Start a workspace here, or attach this clone"),
        ("ingest", "ingest", "Read documents, or refresh those read before"),
        ("ask", "ask", "The answer in force, the rule that chose it, and the dissent"),
        ("decisions", "decisions", "List the decisions in force, or what a branch decided"),
        ("sources", "sources", "List the files that were read"),
        ("claims", "claims", "List or search claims"),
        ("show", "claims", "A claim with its whole history, or a conflict"),
        ("check", "check", "Find what goes against a rule or a rename, and fix names"),
        ("checks", "enforce", "List the checks in force"),
        ("demo", "demo", "See it work on sample documents"),
    ],
    "Decide and rule": [
        ("decide", "decide", "Record a decision"),
        ("capture", "decide", "Find and record the decisions in a turn of a conversation"),
        ("conflicts", "conflicts", "List the open conflicts"),
        ("review", "review", "Go through what waits for a verdict"),
        ("accept", "verdicts", "Rule that a claim is in force"),
        ("reject", "verdicts", "Rule that a claim is not in force"),
        ("supersede", "verdicts", "Rule that one claim replaces another"),
        ("resolve", "verdicts", "Close a conflict"),
        ("dismiss", "verdicts", "Say that a conflict, a rename or a capture is a misreading"),
        ("amend", "verdicts", "Record the right decision in place of a wrong one"),
        ("enforce", "enforce", "Narrow, edit, drop or soften a rule's checks"),
        ("undo", "verdicts", "Take back a verdict"),
    ],
    "Coding agents": [
        ("install", "install", "Add the hooks and the MCP server to a client"),
        ("uninstall", "install", "Take them out again"),
        ("brief", "brief", "Print what a new session is told"),
        ("pin", "verdicts", "Tell every session of a claim"),
        ("unpin", "verdicts", "Stop doing so"),
        ("ban", "verdicts", "Deny writes that match a pattern"),
        ("allow", "allow", "Let one denied write through"),
        ("pause", "pause", "Turn the hooks off"),
        ("resume", "pause", "Turn the hooks on"),
        ("sessions", "sessions", "Each agent session's health"),
        ("sync", "sync", "Read what has changed, and finish queued work"),
        ("statusline", "statusline", "Print the number of holds, for a status line"),
        ("hook", "hook", "What a client runs on each event"),
        ("mcp", "mcp", "Run the MCP server"),
    ],
    "Teams": [
        ("serve", "serve", "Run the HTTP API and the review page"),
        ("token", "tokens", "Create and revoke tokens"),
        ("join", "join", "Move this checkout to a team server"),
    ],
    "Upkeep": [
        ("export", "export", "Write out the log, the rulings file or a decision record"),
        ("import", "export", "Load an export"),
        ("erase", "erase", "Remove a text for good"),
        ("model", "model", "Show or set the models in use"),
        ("doctor", "doctor", "Check every part"),
        ("bench", "bench", "Run the benchmarks"),
    ],
}
_MODULES = {name: module for commands in _SECTIONS.values() for name, module, _ in commands}
_REFUSED, _INTERRUPTED = 2, 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        from inforce.cli.output import show_notices

        show_notices()
        module = import_module(f"inforce.cli.{_MODULES[cmd_name]}")
        commands = {each.name: each for each in vars(module).values() if isinstance(each, click.Command)}
        return commands[cmd_name]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), summary) for name, _, summary in commands])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="inforce", message="inforce %(version)s")
def app() -> None:
    """Records which decision is in force, answers with it, and shows what still disagrees."""


def run(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # a console that cannot show a character is no reason to fail
    try:
        status = app.main(arguments or ["--help"], "inforce", standalone_mode=False)
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED
    except Exception as error:
        if os.environ.get("INFORCE_DEBUG"):
            raise
        click.echo(f"inforce: {' '.join(_explained(error).split())}", err=True)
        return _REFUSED
    return status if isinstance(status, int) else 0


def _explained(error: Exception) -> str:
    from inforce import InforceError

    match error:
        case click.exceptions.NoArgsIsHelpError(ctx=context):
            return f"A subcommand is missing. See `{context.command_path} --help`."
        case click.UsageError(ctx=context):
            cause = error.format_message()
            stop = "" if cause.endswith((".", "?")) else "."
            return f"{cause}{stop} See `{context.command_path if context else 'inforce'} --help`."
        case click.ClickException():
            return error.format_message()
        case InforceError():
            return str(error)
        case OSError(strerror=cause) if cause:
            return f"{cause}: {error.filename}." if error.filename else f"{cause}."
    return f"Unexpected {type(error).__name__}: {error}. Set INFORCE_DEBUG=1 for details, and please report it."
