"""Names of things that lie outside a file, and so keep their name whatever the file calls them."""

import re
from collections.abc import Iterator, Sequence

from inforce.text import syntax
from inforce.text.check_matcher import dependencies
from inforce.text.check_matcher.hits import Span
from inforce.text.retired_names.uses import Use

# Jinja, Django, Twig and Liquid; Handlebars; Go and Hugo; ERB; reStructuredText; AsciiDoc; MkDocs.
_INCLUDED = re.compile(
    r"""(?: \{%[-+]?\s*(?:include\w*|extends|import|from|embed|render|layout)\s | \{\{~?>
          | \{\{-?\s*(?:partial|template|include)\w*\s | <%=\s*render[ (](?:partial:)?
          | \.\.\ (?:literal)?include:: | \binclude:: | --8<-- )
    \s* (?P<name> "[^"\n]+" | '[^'\n]+' | [^\s\[%}]+ )""",
    re.VERBOSE,
)
# Dependencies outside the manifests whose sections the matcher of checks knows.
_FETCHED = {
    syntax.RUBY: r"""(?<!\w)(?:gem|pod|add_\w*dependency)[ (]+["'](?P<name>[^"'\s]+)""",
    syntax.JVM: r"""(?:[iI]mplementation|api|Only|classpath)[ (]+["'](?P<name>[\w.-]+:[\w.-]+)""",
    syntax.XML: r'<PackageReference Include="(?P<name>[^"]+)',
    syntax.CONFIG: r"""(?m)^[ \t-]*(?:uses|image): *["']?(?P<name>\w[\w./-]*)""",
    syntax.SHELL: r"(?m)^FROM (?P<name>\S+/\S+)",
}


def references(text: str, path: str, uses: Sequence[Use]) -> dict[Use, str]:
    """The uses that name a dependency or an included file, each with the reason to leave it."""
    in_code = [use for use in uses if use.code]
    if not in_code:
        return {}
    source = syntax.SourceText(text, path)
    places = {
        "it names a dependency": list(_dependencies(source, {use.found for use in in_code})),
        "it names a file that is included, and --fix renames no file": _names(_INCLUDED, text),
    }
    return {
        use: reason
        for reason, spans in places.items()
        for use in in_code
        if any(start <= use.start < end for start, end in spans)
    }


def _dependencies(source: syntax.SourceText, spellings: set[str]) -> Iterator[Span]:
    yield from dependencies.declared(source, lambda name: any(spelling in name for spelling in spellings))
    if source.language in _FETCHED:
        yield from _names(_FETCHED[source.language], source.text)


def _names(pattern: str | re.Pattern[str], text: str) -> list[Span]:
    return [match.span("name") for match in re.finditer(pattern, text)]
