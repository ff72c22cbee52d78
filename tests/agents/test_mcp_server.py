import asyncio
import os

from mcp import Client, StdioServerParameters

from inforce.install.clients import this_program
from inforce.mcp.server import build
from tests.agents.support import RENAME, ROLLBACK, accepted


def talk(server, *calls):
    async def converse():
        async with Client(server) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            return tools, [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(converse())


def test_the_real_server_has_five_tools_and_no_verdicts(make_workspace):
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
    assert tools == ["ask", "check", "propose", "conflicts", "show"]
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
