import json
from pathlib import Path

TRAINING = Path(__file__).parent.parent / "training"


def test_only_the_tasks_that_train_nothing_can_reach_the_test_sets():
    sources = {file.stem: file.read_text("utf-8") for file in TRAINING.glob("*.py")}
    readers = {"scoring", "week", "records", "checks"}
    signs = ["test_sets", *(f"training.{name}" for name in readers), *(f"training import {name}" for name in readers)]
    assert {name for name, source in sources.items() if any(sign in source for sign in signs)} == readers
    assert not any("def rebuild" in sources[name] for name in readers)


def test_no_label_for_training_names_a_repository_of_the_test_sets():
    files = (TRAINING / "test_sets").glob("*/*.jsonl")
    tested = [json.loads(file.read_bytes().splitlines()[0])["repository"].lower() for file in files]
    labels = "".join(file.read_text("utf-8") for file in (TRAINING / "labels").rglob("*.jsonl")).lower()
    assert tested
    assert [repository for repository in tested if repository in labels] == []
