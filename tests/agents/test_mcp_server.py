import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

from inforce.install.clients import this_program
from inforce.mcp import server as mcp_server
from inforce.mcp.server import build
from tests.agents.support import RENAME, ROLLBACK, accepted, hold


def talk(server, *calls, **options):
    async def converse():
        async with Client(server, **options) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            return tools, [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(converse())


def test_the_real_server_has_no_tool_that_gives_a_verdict(make_workspace):
    workspace = make_workspace({"docs/policy.md": "The rollback window is 43 minutes.\n"})
    rename = accepted(workspace, RENAME)
    program, *arguments = this_program()
    server = StdioServerParameters(command=program, args=[*arguments, "mcp"], cwd=workspace.root, env=dict(os.environ))
    tools, results = talk(
        server,
        ("ask", {"question": "What is the rollback window?"}),
        ("check", {"text": "Buy a Guest Pass."}),
        ("propose", {"text": ROLLBACK.format(16)}),
        ("conflicts", {}),
        ("show", {"id": rename.id}),
    )
    assert tools == ["ask", "check", "propose", "conflicts", "show", "put_to_person"]
    asked, checked, proposed, listed, shown = (result.structured_content for result in results)
    assert "43 minutes" in asked["governing"]["quote"]
    assert checked["findings"][0]["replacement"] == "Invite Key"
    assert (proposed["state"], proposed["speaker"], proposed["held"]) == ("proposed", "agent", True)
    assert listed["conflicts"] == proposed["conflicts"] != []
    assert shown["state"] == "accepted" and shown["history"]


def test_errors_name_their_cure(make_workspace, tmp_path):
    _, [outside] = talk(build(str(tmp_path)), ("conflicts", {}))
    _, [unknown] = talk(build(str(make_workspace().root)), ("show", {"id": "ffffffff"}))
    assert outside.is_error and "inforce init" in outside.content[0].text
    assert unknown.is_error and "no claim" in unknown.content[0].text


def test_a_call_belongs_to_the_session_whose_hook_saw_it(make_workspace, session, cli, no_models):
    workspace = make_workspace({"docs/policy.md": "The rollback window is 43 minutes.\n"})
    session(workspace, "A").call("mcp__inforce__ask")
    calls = ("ask", {"question": "What is the rollback window?"}), ("propose", {"text": "Logs are kept for 9 days."})
    talk(build(str(workspace.root)), *calls)
    assert workspace.claims()[-1].session == "A"
    assert [(s["id"], s["health"]) for s in cli("sessions", "--json", cwd=workspace.root).json] == [("A", "grounded")]


def test_conflicts_come_in_pages(make_workspace, no_models, monkeypatch):
    hold(workspace := make_workspace())
    for session, days in zip("CD", (7, 30), strict=True):
        workspace.decide(f"Database backups must be kept for {days} days.", session=session)
    monkeypatch.setattr(mcp_server, "_PAGE_CHARACTERS", 100)
    _, results = talk(build(str(workspace.root)), ("conflicts", {}), ("conflicts", {"offset": 1}))
    pages = [result.structured_content for result in results]
    assert [(page["total"], page["next_offset"]) for page in pages] == [(2, 1), (2, None)]
    assert [each["id"] for page in pages for each in page["conflicts"]] == [each.id for each in workspace.conflicts()]


def choosing(words, action="accept", meanwhile=tuple):
    async def answer(context, question):
        assert "43 minutes" in question.message and "16 minutes" in question.message
        meanwhile()
        choice = next(each for each in question.requested_schema["properties"]["verdict"]["enum"] if words in each)
        return ElicitResult(action=action, content={"verdict": choice} if action == "accept" else None)

    return answer


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize(
    ("answer", "states", "is_open"),
    [
        (choosing("43 minutes"), ["accepted", "rejected"], False),
        (choosing("None"), ["rejected", "rejected"], False),
        (choosing("do not conflict"), ["proposed", "proposed"], False),
        (choosing("later"), ["proposed", "proposed"], True),
        (choosing("43 minutes", "decline"), ["proposed", "proposed"], True),
    ],
)
def test_the_persons_answer_is_the_verdict(make_workspace, no_models, mode, answer, states, is_open):
    conflict, _ = hold(workspace := make_workspace())
    call = "put_to_person", {"conflict": conflict.id}
    _, [result] = talk(build(str(workspace.root)), call, elicitation_callback=answer, mode=mode)
    assert result.structured_content["ruled"] is not is_open
    assert [claim.state for claim in workspace.claims()] == states and bool(workspace.conflicts()) is is_open


def test_a_side_that_the_person_was_not_shown_is_not_ruled_on(make_workspace, no_models):
    conflict, _ = hold(workspace := make_workspace())
    answer = choosing("43 minutes", meanwhile=lambda: workspace.decide(ROLLBACK.format(5), session="C"))
    call = "put_to_person", {"conflict": conflict.id}
    _, [result] = talk(build(str(workspace.root)), call, elicitation_callback=answer, mode="legacy")
    assert result.is_error and workspace.verdicts() == []


def test_the_model_cannot_answer_for_the_person(make_workspace, no_models):
    conflict, _ = hold(workspace := make_workspace())
    forged = {"conflict": conflict.id, "answer": {"action": "accept", "data": {"verdict": "All of them hold"}}}
    _, [result] = talk(build(str(workspace.root)), ("put_to_person", forged))
    assert "inforce review" in result.content[0].text and workspace.verdicts() == []
