"""Whether a bare name, as in "actually, switch to X", can take the place of the thing that was chosen."""

import re

from inforce.checks.deriving.known_tools import PROGRAMS, is_known
from inforce.text.quantities.units import words_in

# Services and languages, which people often type in lower case.
_PRODUCTS = words_in(
    """postgres postgresql mysql mariadb sqlite duckdb mongo mongodb dynamodb cassandra clickhouse valkey memcached
    elasticsearch opensearch kafka rabbitmq nats sqs sns s3 gcs nginx caddy graphql grpc protobuf json yaml toml
    python go golang rust java kotlin ruby typescript javascript node"""
)
_GIT_REF = re.compile(r"HEAD|[A-Z]+-\d\d+\S*|v\d.*")


def can_replace(name: str, chosen: str, *, may_be_a_place: bool) -> bool:
    """Whether they are of a kind: a product replaces anything, a program a program, and a plain word a plain word.

    One also switches to a branch, a folder or a mode, so after such a verb a plain word replaces nothing.
    """
    if may_be_a_place and _GIT_REF.fullmatch(name):
        return False
    if name in PROGRAMS and name not in _PRODUCTS:
        return not PROGRAMS.isdisjoint(chosen.lower().split())
    return _is_product(name) or not (may_be_a_place or _is_product(chosen))


def _is_product(name: str) -> bool:
    return not name.islower() or name in _PRODUCTS or is_known(name)
