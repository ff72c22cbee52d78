import multiprocessing
import os
from collections import Counter

import pytest

from inforce import InforceError, Workspace
from tests import load

PROCESSES = multiprocessing.get_context("forkserver")
SERVICES = sorted({fact.service for fact in load._facts(160, seed=0)})


def together(work, root, count):
    """Each process's result, from all of them released at the same instant."""
    barrier, results = PROCESSES.Barrier(count), PROCESSES.SimpleQueue()
    arguments = (work, root, dict(os.environ), barrier, results)
    processes = [PROCESSES.Process(target=child, args=(*arguments, number)) for number in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * count
    return [results.get() for _ in processes]


def child(work, root, environment, barrier, results, number):
    os.environ |= environment
    barrier.wait()
    results.put(work(root, number))


def decide_rule_and_ask(root, number):
    workspace, service = Workspace.create(root), SERVICES[number // 2]
    workspace.decide(f"The rollback window for {service} is {10 + number} minutes.", session=str(number))
    workspace.accept(workspace.decide(f"The {service} budget for stage {number} is approved.", session=str(number)).id)
    return workspace.ask(f"What is the rollback window for {service}?").status


def resolve(root, number):
    workspace = Workspace.open(root)
    try:
        workspace.resolve(os.environ["CONFLICT"], keep=[workspace.claims()[number % 2].id])
    except InforceError as error:
        return "told" if "already resolved" in str(error) else str(error)
    return "won"


@pytest.mark.usefixtures("no_models")
def test_sixteen_processes_meet_no_lock_error_and_miss_no_conflict(tmp_path):
    assert "unknown" not in together(decide_rule_and_ask, tmp_path, 16)
    workspace = Workspace.open(tmp_path)
    sessions = sorted(sorted(int(claim.session) for claim in conflict.claims) for conflict in workspace.conflicts())
    assert sessions == [[number, number + 1] for number in range(0, 16, 2)]
    assert Counter(claim.state for claim in workspace.claims()) == {"accepted": 16, "proposed": 16}
    assert workspace._checkout.store.log.verify() is None


@pytest.mark.usefixtures("no_models")
def test_of_people_who_resolve_at_once_one_wins(make_workspace, monkeypatch):
    workspace = make_workspace()
    for minutes in (43, 16):
        workspace.decide(f"The rollback window is {minutes} minutes.", session=str(minutes))
    monkeypatch.setenv("CONFLICT", workspace.conflicts()[0].id)
    assert Counter(together(resolve, workspace.root, 4)) == {"won": 1, "told": 3}
