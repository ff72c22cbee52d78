"""What a page's place says about whom it is for, and what it describes."""

import re
from functools import lru_cache

from inforce.documents.folder_names import is_instruction_file, is_usual_folder
from inforce.text.words import phrase

_FOR_CONTRIBUTORS = re.compile(r"\b(?:contribut\w+|develop\w*|dev|hacking|test(?:s|ing)?|set ?up|lint\w*|agents)\b")
_FRONT = re.compile(r"readme|contributing|develop\w+|hacking")
_PROMPT = re.compile(r"(?:^|/)(?:skills|\.\w+/(?:agents|commands|prompts))/")


@lru_cache(maxsize=1024)
def component(path: str) -> str:
    """The folder of code that a page describes; nothing for the project as a whole."""
    own = []
    for folder in path.split("/")[:-1]:
        if folder.startswith(".") or is_usual_folder(folder):
            break
        own.append(folder)
    return "/".join(own)


@lru_cache(maxsize=1024)
def is_front_page(path: str) -> bool:
    """Whether it speaks for its whole component, as a README, a contributors' guide or an agent's file does."""
    *folders, name = path.split("/")
    is_at_the_top = "/".join(folders) in (component(path), ".github", "docs")
    return is_instruction_file(path) or (is_at_the_top and bool(_FRONT.fullmatch(name.partition(".")[0].lower())))


def is_prompt(path: str) -> bool:
    """Whether it is a skill, a subagent or a slash command. Many are written for any project, and copied in."""
    return bool(_PROMPT.search(path))


@lru_cache(maxsize=1024)
def is_for_contributors(path: str, headings: tuple[str, ...]) -> bool:
    return is_instruction_file(path) or bool(_FOR_CONTRIBUTORS.search(phrase(" ".join([path, *headings]))))
