"""``inforce ask``: the sentence in force, the rule that chose it, and what disagrees."""

from collections.abc import Iterator, Sequence
from datetime import date

import click

from inforce import Answer, Claim, Outcome, PrecedenceStep, State
from inforce.cli.output import bold, counted, dim, emit, json_option, safe, workspace, wrapped
from inforce.text.markup import plain_text

_PRECEDENCE_STEPS = {
    PrecedenceStep.UNCONTESTED: "nothing in force disagrees",
    PrecedenceStep.VERDICT: "a person ruled on it",
    PrecedenceStep.SUPERSESSION: "it replaced what disagrees",
    PrecedenceStep.AUTHORITY: "it outranks what disagrees",
    PrecedenceStep.SCOPE: "it is the narrowest rule that covers the question",
    PrecedenceStep.DATE: "it is the latest to have taken effect and not expired",
}
_MOST_WORDINGS = 8
_MOST_PLACES = 4
_MOST_RELATED_SHOWN = 3


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option("--as-of", metavar="DATE", help="Answer for this day instead of today.")
@click.option("--known-at", metavar="TIME", help="Use only what had been recorded by this day or time.")
@click.option("--scope", metavar="TEXT", help="Whom or where you ask for, such as Germany, contractors or a path.")
@click.option("--all", "in_full", is_flag=True, help="List every copy that disagrees, and what is related.")
@json_option
def ask(
    question: tuple[str, ...], as_of: str | None, known_at: str | None, scope: str | None, in_full: bool, as_json: bool
) -> None:
    """Give the answer in force, the rule that chose it, and whatever disagrees.

    \b
    inforce ask "How long do we keep logs?"
    inforce ask "What is the hotel limit?" --scope Japan --as-of 2026-03-01
    """
    opened = workspace()
    answer = opened.ask(" ".join(question), as_of, known_at, scope)
    found_nothing = not (answer.governing or answer.dissent or answer.related)
    if found_nothing and not (opened.sources() or opened.claims()):
        click.echo("Nothing has been read yet; run `inforce ingest`.", err=True)
    emit(answer, as_json, lambda: answer_lines(answer, in_full))


def answer_lines(answer: Answer, in_full: bool = False) -> Iterator[str]:
    on_day = "" if answer.as_of in (None, date.today()) else f" on {answer.as_of}"
    if answer.governing and answer.rule:
        yield click.style(f"In force{on_day}", fg="green", bold=True)
        yield from (click.style(line, bold=True) for line in _quoted(answer.governing))
        yield from _passage_lines(answer.governing)
        yield _place(answer.governing, _facts_about(answer.governing))
        yield f"    {dim('Rule:')} {answer.rule.value} {dim(f'({_PRECEDENCE_STEPS[answer.rule]})')}"
    elif answer.status is Outcome.CONTESTED:
        yield click.style(f"Contested{on_day}", fg="yellow", bold=True) + ": these disagree, and no rule ranks them"
    elif answer.related and not answer.dissent:
        yield bold("Unknown") + f": no sure answer{on_day}. The nearest passages:"
    else:
        yield bold("Unknown") + f": nothing in force{on_day} answers this"
    if answer.status is Outcome.CONTESTED:
        yield from _dissent_lines(answer, in_full)
    if answer.notes:
        yield ""
        yield from (click.style(wrapped(f"Note: {note}"), fg="yellow") for note in answer.notes)
    if answer.status is Outcome.CONTESTED:
        yield from ("", dim("To settle it: inforce accept ID --reason WHY"))
    elif answer.dissent:
        yield from ("", bold("Disagrees" if answer.governing else "Not in force"))
        yield from _dissent_lines(answer, in_full)
    if answer.related and (in_full or not answer.dissent):
        yield from _related_lines(answer, in_full)


def _related_lines(answer: Answer, in_full: bool) -> Iterator[str]:
    """The related claims. With no answer they are the reply, so each passage is shown, and only once."""
    if answer.governing or answer.dissent:
        yield from ("", bold("Related"))
    claims = answer.related if answer.governing else _first_of_each_passage(answer.related)
    for claim in claims if in_full else claims[:_MOST_RELATED_SHOWN]:
        if answer.governing:
            yield from _quoted(claim)
        else:
            yield from ("", *_quoted(claim), *_passage_lines(claim))
        yield _place(claim, answer.not_in_force.get(claim.id, "in force"))


def _first_of_each_passage(claims: Sequence[Claim]) -> list[Claim]:
    firsts: dict[tuple[str | None, str], Claim] = {}
    for claim in claims:
        firsts.setdefault((claim.path, claim.passage or claim.id), claim)
    return list(firsts.values())


def _passage_lines(claim: Claim) -> Iterator[str]:
    if claim.passage and plain_text(claim.passage) not in (plain_text(claim.quote), plain_text(claim.statement)):
        for line in claim.passage.splitlines():
            yield dim(wrapped(f"> {line if line.startswith('|') else plain_text(line)}", 4))


def _dissent_lines(answer: Answer, in_full: bool) -> Iterator[str]:
    """Copies of one sentence are quoted once, over the list of their places."""
    copies: dict[str, list[Claim]] = {}
    for claim in answer.dissent:
        copies.setdefault(plain_text(claim.quote), []).append(claim)
    hidden = len(answer.dissent)
    for claims in list(copies.values())[: None if in_full else _MOST_WORDINGS]:
        yield from _quoted(claims[0])
        for claim in claims[: None if in_full else _MOST_PLACES]:
            hidden -= 1
            yield _place(claim, answer.reasons[claim.id])
    if hidden:
        yield dim(f"  and {counted(hidden, 'more claim')}; --all lists them")


def _quoted(claim: Claim) -> Sequence[str]:
    quote, statement = plain_text(claim.quote), plain_text(claim.statement)
    if statement == quote or quote.startswith("|"):  # a table's row reads better with its column names
        return [wrapped(statement, 2)]
    return [wrapped(quote, 2), dim(wrapped(f"= {statement}", 2))]


def _place(claim: Claim, remark: str) -> str:
    return f"    {click.style(safe(claim.place), fg='cyan')}  {dim(claim.id)}  {safe(remark)}".rstrip()


def _facts_about(claim: Claim) -> str:
    facts = ["accepted"] if claim.state is State.ACCEPTED else []
    if source := claim.source:
        facts.append(source.authority.value)
        limits = {"since": source.effective, "until": source.expires, "for": source.scope}
        facts += [f"{word} {value}" for word, value in limits.items() if value]
    return ", ".join(facts)
