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


class Event:
    def __init__(self, kind: str, name: str, session: str, folder: str) -> None:
        self.kind = kind
        self.name = name  # the client's own name for it
        self.session = session
        self.folder = folder
        self.agent = ""  # a subagent shares its session's id, but not its context
        self.text = ""  # the prompt, the reply, or what a tool returned
        self.tool = ""
        self.call = ""
        self.arguments: dict[str, Any] = {}
        self.forgets = False  # the model no longer has what it was told
        self.takes_context = True


class Reply:
    def __init__(self, *, context: str = "", denial: str = "", notice: str = "") -> None:
        self.context = context  # for the model
        self.denial = denial  # for the model, in place of the tool's result
        self.notice = notice  # for the person
