"""A conflict as a question to a person. Its words come from the record alone, so that the model cannot slant it."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, create_model

from inforce import Claim, Conflict, InforceError, Workspace
from inforce.text.printable import printable_line

_LATER, _ALL, _NONE, _MISREAD = "Decide later", "All of them hold", "None of them holds", "They do not conflict"
_LONGEST_CHOICE = 100
_REASON = "chosen in an agent's dialog"


class Ballot(BaseModel):
    conflict: ClassVar[str]
    sides: ClassVar[dict[str, list[str]]]  # each side's choice, with the ids of its copies
    verdict: str

    def cast(self, workspace: Workspace) -> str | None:
        """Record the verdict, and return it in words. None if the person put it off."""
        if self.verdict == _LATER:
            return None
        shown = [claim for copies in self.sides.values() for claim in copies]
        if {claim.id for claim in workspace.conflict(self.conflict).claims} != set(shown):
            raise InforceError("The conflict changed while the person was choosing; put it to them again.")
        if self.verdict == _MISREAD:
            workspace.dismiss(self.conflict, _REASON)
        else:
            workspace.resolve(self.conflict, (self.sides | {_ALL: shown, _NONE: []})[self.verdict], _REASON)
        return f"The person chose: {self.verdict}"


def question_for(conflict: Conflict) -> tuple[str, type[Ballot]]:
    """The message and the form. Its first choice gives no verdict, since some clients take that by themselves."""
    lines = [f"inforce: these disagree (conflict {conflict.id}). Your answer is recorded as a verdict."]
    sides = {}
    for number, copies in enumerate(conflict.sides, 1):
        lines.append(f"{number}. {_sentence(copies[0])} ({printable_line(copies[0].place)})")
        sides[f"Keep {number}: {_sentence(copies[0])[:_LONGEST_CHOICE]}"] = [claim.id for claim in copies]
    choices: Any = Literal[_LATER, *sides, _ALL, _NONE, _MISREAD]
    form = create_model("Verdict", __base__=Ballot, verdict=(choices, Field(title="Which is in force?")))
    form.conflict, form.sides = conflict.id, sides
    return "\n".join(lines), form


def _sentence(claim: Claim) -> str:
    return printable_line(claim.statement)
