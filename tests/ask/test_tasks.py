import pytest

from inforce.ask.tasks import rules_for_task
from inforce.ledger.checkout import Checkout

RULE = "Every new API endpoint must have an integration test."
TASK = "add a new API endpoint for invoices"


@pytest.fixture
def workspace(make_workspace):
    workspace = make_workspace({"CONTRIBUTING.md": "# Contributing\n\nAlways write dates in UTC.\n"})
    workspace.accept(workspace.decide(RULE).id)
    return workspace


def given_for(workspace, task):
    return rules_for_task(Checkout.open(workspace.root), task)


def test_a_task_gets_the_rule_that_bears_on_it_while_that_is_in_force(workspace):
    [rule] = given_for(workspace, TASK)
    assert rule.quote == RULE
    workspace.reject(rule.id)
    assert given_for(workspace, TASK) == []


@pytest.mark.parametrize("task", ["fix the typo in the README", "", "\0 " * 5000])
def test_a_routine_task_gets_none(workspace, task):
    assert given_for(workspace, task) == []


def test_with_no_model_a_task_gets_none(no_models, workspace):
    assert given_for(workspace, TASK) == []
