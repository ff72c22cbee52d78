"""Labelled documents: each repository's sentences as the product reads them, with what the labels say of them."""

import json
import pickle
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

import numpy as np

from inforce import Workspace, models
from inforce.core.claims import Claim, words_of
from inforce.core.sources import Source
from inforce.documents import reader
from inforce.ingest.extract import sentences_of
from inforce.language import index_text
from inforce.models.embedding import unit_mean
from inforce.models.inference import Floats
from training.repositories import CACHE, LABELS, read_file, text_of, write_files

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Label:
    kind: str  # labels/README.md lists them
    texts: tuple[str, ...]  # our own sentences
    about: tuple[int, ...]  # indexes into the corpus's claims, the most direct first


@dataclass(frozen=True)
class Corpus:
    repository: str
    held_out: bool
    claims: list[Claim]  # every sentence that was read for labelling; none has been classified as a rule yet
    labels: list[Label]

    def labelled(self, *kinds: str) -> list[Label]:
        return [label for label in self.labels if label.kind in kinds]

    def marked(self, *kinds: str) -> set[int]:
        return {index for label in self.labelled(*kinds) for index in label.about}

    @cached_property
    def vectors(self) -> Floats:
        """The vector that ingest stores for each claim."""
        return self._embedding["vectors"]

    def token_states(self) -> list[Floats]:
        """For each claim, the embedder's state of each token, at half precision."""
        return np.split(self._embedding["states"], self._embedding["ends"][:-1])

    @cached_property
    def _embedding(self) -> Mapping[str, Floats]:
        key = repr([(claim.statement, claim.headings) for claim in self.claims])
        file = _cached("embeddings", key.encode()).with_suffix(".npz")
        if not file.exists():
            texts = [index_text.embeddable_text(claim) for claim in self.claims]
            states = models.embedder().network.run(texts, lambda batch: batch[0])
            vectors, ends = np.array([unit_mean(each) for each in states]), np.cumsum([len(each) for each in states])
            np.savez(file, vectors=vectors, states=np.concatenate(states).astype(np.float16), ends=ends)
        return np.load(file)


def corpora() -> list[Corpus]:
    return [_corpus(file) for file in sorted((LABELS / "documents").glob("*.jsonl"))]


def training_corpora() -> list[Corpus]:
    return [corpus for corpus in corpora() if not corpus.held_out]


def held_out_corpora() -> list[Corpus]:
    return [corpus for corpus in corpora() if corpus.held_out]


def labelled_files(repository: str) -> Iterator[tuple[str, str]]:
    """Each file's path, and its text as far as the line on which labelling stopped."""
    header = json.loads((LABELS / "documents" / f"{repository.replace('/', '+')}.jsonl").read_bytes().splitlines()[0])
    for path, _, last in header["files"]:
        text = text_of(read_file(repository, header["commit"], path))
        yield path, text[:last] + text[last:].partition("\n")[0] + "\n"


def loaded(pages: Iterable[tuple[str, str]], folder: Path) -> Workspace:
    """A new workspace that has read these paths and texts."""
    write_files(folder, ((path, text.encode()) for path, text in pages))
    workspace = Workspace.create(folder)
    workspace.ingest([folder])
    return workspace


def embedded(texts: list[str]) -> Floats:
    file = _cached("vectors", repr(texts).encode()).with_suffix(".npy")
    if not file.exists():
        np.save(file, models.embedder().embed(texts))
    return np.load(file)


def span_of(quote: str, line: int, text: str) -> Span:
    """Where a quote stands in its file, or else the line on which it starts."""
    starts = [0, *accumulate(len(row) + 1 for row in text.split("\n"))]
    line = min(line, len(starts) - 1)
    found = re.compile(r"[\s>]*".join(map(re.escape, quote.split()))).search(text, starts[line - 1])
    return found.span() if found and found.start() < starts[line] else (starts[line - 1], starts[line] - 1)


def _corpus(file: Path) -> Corpus:
    header, *rows = map(json.loads, file.read_bytes().splitlines())
    cached = _cached("sentences", json.dumps(header).encode())
    if not cached.exists():
        cached.write_bytes(pickle.dumps(list(_sentences(header))))
    sentences = pickle.loads(cached.read_bytes())
    starting_at = {(number, start): index for index, (number, start, _) in enumerate(sentences)}
    labels = []
    for row in rows:
        places = [(number, start) for number, start, _ in row.get("at", ())]
        about = tuple(starting_at[place] for place in places if place in starting_at)
        if about or not places:
            labels.append(Label(row["kind"], tuple(row.get("texts", ())), about))
    return Corpus(header["repository"], header["held_out"], [claim for _, _, claim in sentences], labels)


def _sentences(header: dict) -> Iterator[tuple[int, int, Claim]]:
    """Each sentence in the labelled part of a file, with the file's number and the sentence's offset."""
    for number, (path, first, last) in enumerate(header["files"]):
        data = read_file(header["repository"], header["commit"], path)
        document, text = reader.read(data, Path(path).name), text_of(data)
        source = Source(path=path, title=document.header.title)
        for found in sentences_of(document):
            start, _ = span_of(found.wording.quote, found.line, text)
            if start >= last:
                break
            if start >= first:
                place = {"path": path, "line": found.line, "source": source}
                yield number, start, Claim(id=f"{number}:{start}", **place, **words_of(found.wording))


def _cached(folder: str, key: bytes) -> Path:
    (CACHE / folder).mkdir(parents=True, exist_ok=True)
    return CACHE / folder / sha256(key).hexdigest()[:20]
