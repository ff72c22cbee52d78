"""Download one model and make it ready to run. As a program, it prints the cause of a failure on standard output."""

import hashlib
import json
import logging
import shutil
import sys
from pathlib import Path

import huggingface_hub as hub
from filelock import FileLock

from inforce.core.errors import InforceError
from inforce.models import cache
from inforce.models.catalogue import MODELS, Model


def prepare(model: Model) -> None:
    place = cache.folder(model)
    place.mkdir(parents=True, exist_ok=True)
    with FileLock(place / "lock"):
        if cache.is_ready(model):
            return
        files = {name: _download(model, name, digest) for name, digest in model.files}
        draft = place / "draft"
        draft.mkdir(exist_ok=True)
        _write_graph(model, files, draft / cache.GRAPH)
        shutil.copyfile(files["tokenizer.json"], draft / cache.TOKENIZER)
        (draft / cache.SEAL).write_bytes(cache.seal_of(draft))
        for name in (cache.GRAPH, cache.WORDS, cache.TOKENIZER, cache.SEAL):
            (draft / name).replace(place / name)
        shutil.rmtree(draft)
        for note in place.glob("failed-*"):
            note.unlink(missing_ok=True)


def _write_graph(model: Model, files: dict[str, Path], target: Path) -> None:
    from inforce.models import architectures, runtime

    weights = files[model.files[0][0]]
    if "config.json" in files:
        config = json.loads(files["config.json"].read_bytes())
        runtime.optimise(architectures.build(weights, config, model), target, cache.WORDS)
    else:
        runtime.optimise(weights.read_bytes(), target, cache.WORDS)


def _download(model: Model, name: str, digest: str) -> Path:
    cached = hub.try_to_load_from_cache(model.repository, name, revision=model.revision)
    if isinstance(cached, str) and _digest(cached) == digest:
        return Path(cached)
    # One request first, since a download retries for a long while before it admits to being offline.
    address = hub.hf_hub_url(model.repository, name, revision=model.revision)
    hub.get_hf_file_metadata(address, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    if name == model.files[0][0]:
        print(f"Downloading the {model.use} model, {model.repository} ({model.megabytes} MB), once.", file=sys.stderr)
    path = hub.hf_hub_download(model.repository, name, revision=model.revision, force_download=isinstance(cached, str))
    if _digest(path) != digest:
        raise InforceError(f"{name} arrived damaged")
    return Path(path)


def _digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _cause(error: Exception) -> str:
    if isinstance(error, hub.errors.OfflineModeIsEnabled):
        return "it is not downloaded, and HF_HUB_OFFLINE is set"
    detail = str(error).strip().partition("\n")[0][:160] or type(error).__name__
    if isinstance(error, InforceError) or (isinstance(error, OSError) and error.errno):
        return detail
    return f"fetching it from {hub.constants.ENDPOINT} failed: {detail}"


def main(use: str) -> int:
    hub.logging.set_verbosity(logging.ERROR)
    try:
        prepare(next(model for model in MODELS if model.use == use))
    except KeyboardInterrupt:
        return 1
    except Exception as error:
        print(_cause(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
