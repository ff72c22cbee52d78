"""Loads now what the first decision would otherwise wait for."""

from inforce.models import catalogue, loading


def load_models() -> None:
    """The slow part. It imports little, so it can run on another core while the rest of a worker is imported."""
    loading.load(catalogue.ENTAILER)
    loading.load(catalogue.EMBEDDER)


def warm_up() -> None:
    """The models, with the adapters and the code that capture and compare."""
    load_models()
    from inforce.capture.classifier import ADAPTER
    from inforce.capture.queued_turns import capture_turn  # noqa: F401
    from inforce.language.compare import compare
    from inforce.models import tuned

    tuned(ADAPTER)
    compare("The cache is Redis.", "We cache in Memcached.")
