"""Other people's text, made safe to show on one line."""


def printable_line(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would act on."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(filter(str.isprintable, line))
