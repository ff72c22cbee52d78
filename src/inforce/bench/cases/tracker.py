"""The repository that agents work in, a small work-item tracker, and chores in it that no decision bears on."""

from dataclasses import dataclass

from inforce.bench.cases.phrasing import seeded

REPOSITORY = {
    "README.md": "# Tracker\n\nA small tracker for work items. Run `python -m tracker` to print them.\n",
    "tracker/__main__.py": "from tracker.items import load\n\nfor item in load():\n    print(item.id, item.title)\n",
    "tracker/items.py": """\
import json
from dataclasses import dataclass


@dataclass
class Item:
    id: int
    title: str
    done: bool = False


def load(path="items.json"):
    with open(path, encoding="utf-8") as file:
        return [Item(**fields) for fields in json.load(file)]
""",
    "items.json": '[{"id": 1, "title": "Sort by due date"}, {"id": 2, "title": "Bulk edit", "done": true}]\n',
}
_FUNCTIONS = {
    "count_open": "returns how many of the given items are not done",
    "longest_title": "returns the item with the longest title",
    "next_id": "returns an id one higher than the highest among the given items",
    "find_by_word": "returns the items whose title contains a given word",
    "to_csv": "turns a list of items into CSV text",
    "shorten": "cuts a title to a given width and adds an ellipsis",
    "mark_done": "returns a copy of an item with done set",
    "by_title": "sorts items alphabetically, ignoring case",
    "share_done": "returns the fraction of items that are done",
    "repeated_ids": "returns the ids that occur more than once",
}
_REQUESTS = (
    "In a new file {path}, write a function {name} that {does}.",
    "Could you add {path} with a helper called {name}? It {does}.",
    "I need a Python function `{name}` which {does}. Put it in {path}.",
)


@dataclass(frozen=True)
class Chore:
    task: str
    path: str
    function: str


def chore(seed: int, index: int) -> Chore:
    rng = seeded("chore", seed, index)
    name = rng.choice(list(_FUNCTIONS))
    path = f"tracker/{rng.choice(['helpers', 'util', 'extras'])}.py"
    return Chore(rng.choice(_REQUESTS).format(path=path, name=name, does=_FUNCTIONS[name]), path, name)
