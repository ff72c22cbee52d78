"""What every client's hook payload is read into, and what a handler answers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

START = "start"
PROMPT = "prompt"
BEFORE_TOOL = "before_tool"
AFTER_TOOL = "after_tool"
REPLY = "reply"
COMPACTED = "compacted"
END = "end"

WATCH_SECONDS = 600  # how long an idle session can be woken


class HookEvent:
    def __init__(self, kind: str, name: str, session: str, folder: str) -> None:
        self.kind = kind
        self.name = name  # the client's own name for it
        self.session = session
        self.folder = folder
        self.installation = ""  # tells apart the hooks that run for one event, if inforce is installed twice
        self.agent = ""  # a subagent shares its session's id, but not its context
        self.agent_type = ""
        self.text = ""  # the prompt, the reply, or what a tool returned
        self.tool = ""
        self.call = ""
        self.arguments: dict[str, Any] = {}
        self.forgets = False  # the model no longer has what it was told
        self.takes_context = True
        self.attended = False  # the client can put a denial to a person
        self.picks: list[tuple[str, str]] = []  # each question of the client's dialog, with the person's answer
        self.may_continue = False  # an answer can send the agent back to work


class HookOutput:
    def __init__(self, *, context: str = "", denial: str = "", notice: str = "", may_ask: bool = False) -> None:
        self.context = context  # for the model
        self.denial = denial  # for the model, in place of the tool's result; after a reply, why it must go on
        self.notice = notice  # for the person
        self.may_ask = may_ask  # a person may overrule the denial, so a client that can asks them
