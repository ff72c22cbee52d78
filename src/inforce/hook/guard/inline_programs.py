"""What ``python -c`` or ``node -e`` would write, where the program spells out both the file and the text."""

import ast
import re
import warnings

from inforce.hook.guard.changes import Change, edited, locate, written

_LONGEST_PROGRAM = 200_000
_JS_STRING = r"""(?: "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' | `(?:[^`\\]|\\.)*+` )"""
_JS_WRITE = rf"\b (write|append) File (?:Sync)? \( \s*+ ({_JS_STRING}) \s*+ , \s*+ ({_JS_STRING})"


def of_javascript(program: str, folder: str) -> list[Change]:
    return [
        written(locate(folder, path[1:-1]), text[1:-1].replace("\\n", "\n"), append=verb == "append")
        for verb, path, text in re.findall(_JS_WRITE, program[:_LONGEST_PROGRAM], re.VERBOSE | re.DOTALL)
    ]


def of_python(program: str, folder: str) -> list[Change]:
    """The writes that a program spells out. It is parsed, and never run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            finder = _WriteFinder(folder)
            finder.visit(ast.parse(program[:_LONGEST_PROGRAM].strip()))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return finder.changes


class _KnownValue:
    """A string, a path or an open file. Of a string read from a file, only the replacements made in it are known."""

    def __init__(self, text: str = "", edits: tuple[tuple[str, str], ...] = (), *, appends: bool = False) -> None:
        self.text, self.edits, self.appends = text, edits, appends


class _WriteFinder(ast.NodeVisitor):
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.changes: list[Change] = []
        self.names: dict[str, _KnownValue] = {}

    def visit_Assign(self, node: ast.Assign) -> None:
        self.generic_visit(node)
        self._bind(node.targets[0], self._value(node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self._bind(node.target, self._value(ast.BinOp(node.target, node.op, node.value)))

    def visit_withitem(self, node: ast.withitem) -> None:
        self._bind(node.optional_vars, self._value(node.context_expr))

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr in ("write", "write_text") and node.args:
            file, content = self._value(node.func.value), self._value(node.args[0])
            path = locate(self.folder, file.text)
            if file.text and content.edits:
                self.changes.append(edited(path, list(content.edits), everywhere=True))
            if file.text and content.text:
                self.changes.append(written(path, content.text, append=file.appends))

    def _bind(self, target: ast.expr | None, value: _KnownValue) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value

    def _value(self, node: ast.expr) -> _KnownValue:
        match node:
            case ast.Constant(value=str(text)):
                return _KnownValue(text)
            case ast.Name(id=name):
                return self.names.get(name, _KnownValue())
            case ast.JoinedStr(values=parts):
                return _KnownValue("".join(self._value(part).text or " " for part in parts))
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                first, second = self._value(left), self._value(right)
                return _KnownValue((first.text + second.text)[:_LONGEST_PROGRAM], (first.edits + second.edits)[:100])
            case ast.BinOp(left=left, op=ast.Div(), right=right) if folder := self._value(left).text:
                return _KnownValue(f"{folder}/{self._value(right).text}"[:_LONGEST_PROGRAM])
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                return self._result(name, node)
        return _KnownValue()

    def _result(self, function: str, call: ast.Call) -> _KnownValue:
        owner = self._value(call.func.value) if isinstance(call.func, ast.Attribute) else _KnownValue()
        arguments = [self._value(argument).text for argument in call.args]
        if function in ("open", "Path", "dedent"):
            first, mode, *_ = [*filter(None, [owner.text]), *arguments, "", ""]
            return _KnownValue(first, appends=mode.startswith("a"))
        if function == "replace" and len(arguments) > 1 and not owner.text:
            return _KnownValue(edits=(*owner.edits, (arguments[0], arguments[1])))
        return _KnownValue()
