"""Verdicts outlast a change of reader. Release 0.1.0 wrote these files, with a verdict on every claim."""

import gzip
import shutil
from pathlib import Path

import pytest

from inforce import Workspace, home
from inforce.documents.rewordings import same_words

WRITTEN = Path(__file__).with_name("read_by_0.1.0")
SAME_WORDS = {
    "Rooms are booked through the travel desk.": "accepted",
    "The finance team": "rejected",
    "Paris | The line manager The travel desk": "accepted",
    "Study | 5": "accepted",
    "Backups are kept for 30 days.": "accepted",
    "The backup encryption key is ChaCha20-Poly1305.": "accepted",
    "Restores run with DB_PASSWORD_PROD=[redacted] set.": "rejected",
}
SAME_TEXT = {
    "Leave is 25 days a year.": "rejected",
    "Logi są przechowywane przez 30 dni.": "rejected",
    "Hasło musi mieć 12 znaków.": "accepted",
    "~~Backups are kept for 7 days.~~": "superseded",
}


@pytest.fixture
def root(tmp_path, no_models):
    shutil.copytree(WRITTEN / "docs", tmp_path / "docs")
    shutil.copy(WRITTEN / home.SETTINGS_FILE, tmp_path)
    return tmp_path


def read_again(root):
    workspace = Workspace.create(root)
    assert workspace.ingest().read == 4
    return workspace


def test_a_store_keeps_every_verdict(root):
    folder = Path(home.workspace_folder(home.workspace_id(str(root))))
    folder.mkdir(parents=True)
    (folder / home.STORE_FILE).write_bytes(gzip.decompress((WRITTEN / "store.db.gz").read_bytes()))
    claims = read_again(root).claims()
    assert (SAME_WORDS | SAME_TEXT).items() <= {claim.quote: claim.state for claim in claims}.items()
    assert [claim.quote for claim in claims if "no longer" in claim.caveat] == []


def test_a_fresh_clone_keeps_the_verdicts_of_a_rulings_file(root):
    shutil.copy(WRITTEN / home.RULINGS_FILE, root)
    assert SAME_WORDS.items() <= {claim.quote: claim.state for claim in read_again(root).claims()}.items()


@pytest.mark.parametrize("edit", ["Keep it < 15 days.", "Keep it > 1.5 days.", "Never keep it < 1.5 days."])
def test_an_authors_edit_is_no_rewording(edit):
    assert (
        same_words("Keep it < 1.5 days.", {"edited": (edit, 1), "restyled": ("**Keep** it < 1.5 days", 2)})
        == "restyled"
    )
