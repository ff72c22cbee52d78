"""What the generators share: their seeds, their phrase lists and the ways people write a date."""

import os
import random
import tomllib
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

_MONTHS = "January February March April May June July August September October November December"


def seeded(*parts: object) -> random.Random:
    """A random stream for one case, so case 7 is the same in a run of 10 and a run of 200."""
    return random.Random("/".join(map(str, parts)))


@cache
def phrases(name: str) -> dict[str, Any]:
    folder = Path(os.environ.get("INFORCE_BENCH_PHRASES") or Path(__file__).with_name("data"))
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


def written(day: date, rng: random.Random) -> str:
    month = _MONTHS.split()[day.month - 1]
    return rng.choice(
        [
            day.isoformat(),
            f"{day.day} {month} {day.year}",
            f"{month} {day.day}, {day.year}",
            f"{day.day} {month[:3]} {day.year}",
        ]
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def slug(text: str) -> str:
    return "-".join("".join(c if c.isalnum() else " " for c in text.lower()).split())
