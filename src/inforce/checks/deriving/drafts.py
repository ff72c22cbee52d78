"""A check before it belongs to a claim."""

from dataclasses import dataclass, replace

from inforce.core.checks import CheckKind


@dataclass(frozen=True, slots=True)
class Draft:
    kind: CheckKind
    pattern: str
    paths: tuple[str, ...] = ()
    is_guess: bool = False  # good enough once a person accepts the sentence, but not to be offered unasked

    def exempting(self, globs: tuple[str, ...]) -> "Draft":
        """A copy that does not apply to these paths."""
        paths = [*self.paths, *(f"!{glob}" for glob in globs)]
        return replace(self, paths=tuple(dict.fromkeys(paths)))
