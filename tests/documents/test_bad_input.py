from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.core.errors import UnreadableError
from inforce.decoding import decode
from inforce.documents.reader import read
from inforce.documents.sources import describe
from tests.documents.samples import PDF_POLICY, pdf_file, word_file, word_policy

REFUSALS = {
    "corrupt": {
        "junk.pdf": lambda: b"not a PDF",
        "cut.pdf": lambda: pdf_file(*PDF_POLICY)[:200],
        "empty.docx": lambda: b"",
        "cut.docx": lambda: word_policy()[:3000],
        "entities.docx": lambda: word_file("&a;", '<!DOCTYPE d [<!ENTITY a "b">]>'),
        "cut.md": lambda: "text".encode("utf-16")[:-1],
    },
    "encrypted": {
        "a.pdf": lambda: pdf_file(*PDF_POLICY, password="open sesame"),
        "a.docx": lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    },
    "image-only": {
        "a.pdf": lambda: pdf_file(b"0 0 100 100 re f"),
        "a.docx": lambda: word_file("<w:p><w:drawing/></w:p>", scan=b"\x89PNG"),
    },
    "binary": {"a.md": lambda: bytes(range(256)) * 4, "a.txt": lambda: bytes(500)},
    "too large": {
        "size.md": lambda: b"word. " * 1_000_000,
        "line.txt": lambda: b"a" * 300_000,
        "line.html": lambda: b"a" * 300_000,
        "lines.md": lambda: b"a\n" * 200_000,
        "cells.md": lambda: (b"|a" * 2000 + b"\n") * 1000,
        "tags.html": lambda: b"<b>a</b>" * 600_000,
        "bomb.docx": lambda: word_file(" " * 40_000_000),
        "bomb.pdf": lambda: pdf_file(b" " * 8_000_000),
        "pages.pdf": lambda: pdf_file(*[b""] * 1001),
    },
    "nested too deeply": {
        "quotes.md": lambda: b"> " * 5000 + b"a",
        "lists.md": lambda: b"".join(b"  " * depth + b"- a\n" for depth in range(50)),
        "lists.txt": lambda: b"".join(b" " * depth + b"- a\n" for depth in range(50)),
        "front.md": lambda: b"---\na: " + b"[" * 5000 + b"\n---\n",
        "a.html": lambda: b"<div>" * 5000,
        "a.docx": lambda: word_file("<w:sdt>" * 5000 + "</w:sdt>" * 5000),
    },
}


@pytest.mark.parametrize(("cause", "name"), [(cause, name) for cause, files in REFUSALS.items() for name in files])
def test_refused_with_its_cause(cause, name):
    with pytest.raises(UnreadableError, match=f"^{cause}[^\n]*; [^\n]+$"):
        read(REFUSALS[cause][name](), name)


def test_a_scanned_page_among_others_is_reported():
    assert read(pdf_file(*PDF_POLICY, b""), "a.pdf").warnings[0].startswith("no text on page 3")


def test_aliases_in_front_matter_do_not_unfold():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))
    assert read(f"---\na0: &a0 [x]\n{levels}status: draft\n---\n".encode(), "a.md").header.status == "proposed"


def test_an_embedded_picture_does_not_count_as_a_long_line():
    document = read(b"Keep logs.\n\n![](data:image/png;base64," + b"A" * 500_000 + b")", "a.md")
    assert [passage.quote for passage in document.passages] == ["Keep logs."]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("経費の上限は一か月あたり五万円とします。領収書を必ず提出してください。", "cp932"),
        ("员工每年享有十五天带薪年假，请提前两周向部门经理提出申请。", "gb18030"),
        ("Сотрудники получают двадцать восемь дней отпуска в год.", "cp1251"),
        ("The cap is £50.", "cp1252"),
        ("Don’t pay “tips” – ask José.", "cp1252"),
        ("El año fiscal empieza en enero.", "cp1252"),
        ("Logi są przechowywane przez 30 dni.", "cp1250"),
        ("Logi są przechowywane przez 30 dni.", "iso8859-2"),
        ("The office in Łódź closes at 18:00.", "cp1250"),
        ("Yedekler otuz gün saklanır ve her ay doğrulanır.", "cp1254"),
        ("Hasło musi mieć 12 znaków.", "utf-16-be"),
    ],
)
def test_older_encodings(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_a_guessed_encoding_is_named():
    assert "cp1250" in read("Hasło musi mieć dwanaście znaków.".encode("cp1250"), "a.md").warnings[0]


MERGE = "<<<<<<< HEAD\nLogs are kept for 90 days.\n=======\nLogs are kept for 30 days.\n>>>>>>> topic\n"


@pytest.mark.parametrize("name", ["a.md", "a.rst", "a.adoc", "a.txt", "a.html"])
def test_an_unfinished_merge_is_refused(name):
    with pytest.raises(UnreadableError, match="conflict markers start on line 3"):
        read(f"Logs matter.\n\n{MERGE}".encode(), name)


def test_a_merge_with_longer_markers_is_refused():
    with pytest.raises(UnreadableError, match="conflict markers start on line 1"):
        read(MERGE.replace("< ", "<<< ").replace("=\n", "===\n").replace("> ", ">>> ").encode(), "a.md")


def test_a_merge_that_lost_its_last_marker_is_refused():
    with pytest.raises(UnreadableError, match="conflict markers start on line 1"):
        read(MERGE.removesuffix(">>>>>>> topic\n").encode(), "a.md")


@pytest.mark.parametrize(("name", "fence"), [("a.md", "```"), ("a.adoc", "----")])
def test_an_example_of_a_merge_is_read(name, fence):
    assert len(read(f"Git writes this.\n\n{fence}\n{MERGE}{fence}\n".encode(), name).passages) == 1


PIECES = [
    *(
        "\n",
        "\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "# ",
        "## ",
        "= ",
        "- ",
        "* ",
        "1. ",
        "> ",
        "|",
        "|===",
        "---",
        "===",
        "+++",
    ),
    *(
        "```",
        "`",
        "::",
        ":",
        ".. ",
        "list-table",
        "+--+--+",
        "== ==",
        "<p>",
        "<td>",
        "<tr>",
        "</table>",
        "<!--",
        "<![",
        "&#",
    ),
    *(
        "[",
        "](",
        ")",
        "**",
        "Status",
        "Status: ",
        "Supersedes: ",
        "Superseded by ",
        "Effective ",
        "This policy ",
        "is ",
    ),
    *(
        "ADR-1",
        "a.md",
        "../",
        "/",
        "draft",
        "Title",
        "14 May 2026",
        "03/04/26",
        "word",
        ". ",
        "。",
        "\xa0",
        "\x0c",
        "\u2028",
        "İ",
    ),
    *("[cols=0]", "Content-Type: ", "²"),
]
NAMES = ["a.md", "a.rst", "a.adoc", "a.txt", "a.html", "a.eml"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_markup_reads_or_is_refused(text):
    headers = {}
    for name in NAMES:
        with suppress(UnreadableError):
            document = read(text.encode(), name)
            headers[name] = document.header
            assert all(0 < len(passage.quote) <= 600 and passage.line > 0 for passage in document.passages)
    assert describe(headers, date(2026, 1, 1), lambda path: (None, None)).keys() == headers.keys()


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]))
def test_decoding_round_trips(data, mark):
    with suppress(UnreadableError):
        text, encoding = decode(mark + data)
        assert text.encode(encoding) == mark + data


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(["a.pdf", "a.docx"]), st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), max_size=5))
def test_damaged_bytes_read_or_are_refused(name, damage):
    data = bytearray(pdf_file(*PDF_POLICY) if name == "a.pdf" else word_file("<w:p><w:t>Keep logs.</w:t></w:p>"))
    for place, byte in damage:
        data[int(place * len(data))] = byte
    with suppress(UnreadableError):
        assert all(passage.quote for passage in read(bytes(data), name).passages)
