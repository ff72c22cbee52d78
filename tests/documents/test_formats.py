import codecs
import io
import unicodedata
from datetime import date

import docx
import pytest

from inforce.documents.reader import read
from tests.documents.samples import PDF_POLICY, pdf_file, word_file, word_policy

POLICIES = {
    "a.md": """\
# Travel Policy

**Status:** Approved
**Effective:** 14 May 2026

## Meals

Meals are reimbursed up
to $60 a day. Café bills – “tips” too – count.

```
Meals are $1.
```

These are not covered:

- Alcohol and
  tobacco

| City | Hotel |
|------|-------|
| Paris | €180 |
""",
    "a.rst": """\
Travel Policy
=============
:Status: Approved
:Effective: 14 May 2026

Meals
-----
Meals are reimbursed up
to $60 a day. Café bills – “tips” too – count.

.. code-block:: text

   Meals are $1.

These are not covered:

- Alcohol and
  tobacco

.. list-table::

   * - City
     - Hotel
   * - Paris
     - €180
""",
    "a.adoc": """\
= Travel Policy
:status: Approved
:effective: 14 May 2026
// :status: Draft

== Meals

Meals are reimbursed up
to $60 a day. Café bills – “tips” too – count.

----
Meals are $1.
----

These are not covered:

* Alcohol and
tobacco

[cols="1,1"]
|===
|City
|Hotel

|Paris
|€180
|===
""",
    "a.txt": """\
TRAVEL POLICY

Status: Approved
Effective: 14 May 2026

Meals

Meals are reimbursed up
to $60 a day. Café bills – “tips” too – count.

```
Meals are $1.
```

These are not covered:

  * Alcohol and
    tobacco

| City | Hotel |
| Paris | €180 |
""",
    "a.html": """\
<!DOCTYPE html><html><head><title>Intranet</title><style>p {color: red}</style></head>
<body><nav>Home. About.</nav><h1>Travel Policy</h1>
<dl><dt>Status<dd>Approved
<dt>Effective<dd>14 May 2026</dl>
<!-- Status: Draft -->
<h2>Meals</h2>
<p>
Meals are <b>reimbursed</b> up
to $60 a day. Caf&eacute; bills – “tips” too – count.

<pre>
Meals are $1.
</pre>
<script>alert("Meals are $2.")</script>
<p>These are not covered:
<ul>
<li>Alcohol and
tobacco
</ul>
<table><tr><th>City<th>Hotel
<tr><td>Paris<td>€180</table>
""",
}


def body(document):
    return [passage for passage in document.passages if passage.role == "body"]


def quotes(text, name="a.md"):
    return [passage.quote for passage in read(text.encode(), name).passages]


@pytest.mark.parametrize("name", POLICIES)
def test_one_policy_reads_the_same_in_every_text_format(name):
    document = read(POLICIES[name].encode(), name)
    header = document.header
    assert (header.title.title(), header.status, header.effective) == ("Travel Policy", "standing", date(2026, 5, 14))
    *prose, row = body(document)
    assert [(passage.quote, passage.line, passage.lead) for passage in prose] == [
        ("Meals are reimbursed up to $60 a day.", 8, ""),
        ("Café bills – “tips” too – count.", 9, ""),
        ("These are not covered:", 15, ""),
        ("Alcohol and tobacco", 17, "These are not covered:"),
    ]
    assert (row.quote.strip("| "), row.lead, row.headings) == ("Paris | €180", "City | Hotel", ("Meals",))
    assert "Paris" in POLICIES[name].split("\n")[row.line - 1]


SAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-le"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old-mac-lines": lambda text: text.replace("\n", "\r").encode(),
    "trailing-spaces": lambda text: text.replace("\n", " \n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", POLICIES)
def test_however_it_was_saved(name, saving):
    assert read(SAVINGS[saving](POLICIES[name]), name.upper()) == read(POLICIES[name].encode(), name)


def test_word():
    document = read(word_policy(), "a.docx")
    assert (document.header.title, document.header.effective) == ("Travel Policy", date(2026, 5, 14))
    assert [(p.quote, p.line, p.headings, p.lead) for p in body(document)] == [
        ("Meals are reimbursed up to $60 a day.", 5, ("Meals",), ""),
        ("Keep your receipts.", 5, ("Meals",), ""),
        ("These are not covered:", 6, ("Meals",), ""),
        ("Alcohol", 7, ("Meals",), "These are not covered:"),
        ("Paris | €180", 10, ("Meals",), "City | Hotel"),
    ]


def test_word_reads_tracked_changes_as_accepted():
    run = "<w:r><w:t>{}</w:t></w:r>".format
    xml = f"<w:p>{run('The cap is ')}<w:del>{run('$40')}</w:del><w:ins>{run('$60')}</w:ins>{run('.')}</w:p>"
    assert [passage.quote for passage in read(word_file(xml), "a.docx").passages] == ["The cap is $60."]


@pytest.mark.parametrize("password", [None, ""])
def test_pdf_joins_lines_and_pages_and_gives_the_page(password):
    document = read(pdf_file(*PDF_POLICY, password=password), "a.pdf")
    assert (document.header.title, document.header.effective) == ("Travel Policy", date(2026, 5, 14))
    assert [(p.quote, p.line, p.headings) for p in body(document)] == [
        ("Meals are reimbursed up to $60 a day for staff who travel to the United States.", 1, ("Meals",)),
        ("Keep your receipts, since a claim without them is not paid.", 1, ("Meals",)),
        ("These are not covered:", 2, ("Meals",)),
        ("Alcohol", 2, ("Meals",)),
    ]


def test_email_is_decoded():
    mail = (
        "From: hr@example.org\nTo: all@example.org\nSubject: Leave\nContent-Type: text/plain; charset=utf-8\n"
        "Content-Transfer-Encoding: quoted-printable\n\nThe bonus is =E2=82=AC50 a mo=\nnth.\n"
    )
    document = read(mail.encode(), "a.eml")
    assert (document.header.title, document.header.authority) == ("Leave", "informal")
    assert [(passage.quote, passage.line) for passage in document.passages] == [("The bonus is €50 a month.", 7)]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.md",
            "See [the *form*. Now](a.md) and `a. B`. Then go.",
            ["See [the *form*. Now](a.md) and `a. B`.", "Then go."],
        ),
        ("a.md", "refund window is 60 days", ["refund window is 60 days"]),
        ("a.md", "# Meals are capped at $50\n\nAsk first.", ["Meals are capped at $50", "Ask first."]),
        ("a.md", "Use tabs.\n\n    code here.\n\n<!-- Hidden.\n\nToo. -->\n[a]: https://example.org", ["Use tabs."]),
        ("a.md", "{% comment %}\nOld rule.\n{% endcomment %}\n{% alert %}\nNew rule.\n{% endalert %}", ["New rule."]),
        ("a.md", "Use `<!--` to open.\n\nUse `-->` to close.", ["Use `<!--` to open.", "Use `-->` to close."]),
        ("a.md", "(providers)=\n\n:::{note}\n:class: wide\nKeep logs.\n:::", ["Keep logs."]),
        ("a.md", "[![CI][ci]][runs] [![Docs]][docs]\n\n" + "[![a b](https://a.example/b.svg)](c) " * 30, []),
        (
            "a.mdx",
            'import {\n  A,\n} from "a"\nexport const meta = {\n  title: `Logs`,\n\n  id: 1,\n}\n\n<Steps>\n  <Step\n'
            '    title="Old > new"\n    style={{a: 1}}\n  >\n    Keep `<b>` logs.\n  </Step>\n</Steps>',
            ["Keep `<b>` logs."],
        ),
        ("a.md", "<details>\nName it `<team>-<app>`.\n</details>", ["Name it `<team>-<app>`."]),
        ("a.md", "> Keep logs\n> for a year.", ["Keep logs for a year."]),
        ("a.md", "Keep logs.\n---\nRotate keys.", ["Keep logs.", "Rotate keys."]),
        ("a.md", "<details>\n<summary>Why?</summary>\nIt is cheap.\n</details>", ["Why?", "It is cheap."]),
        ("a.md", "![logo](logo.png)\n\n***\n\nKeep logs.", ["Keep logs."]),
        (
            "a.md",
            "Policy: the cap for meals in the\nUnited States is $60.",
            ["Policy: the cap for meals in the United States is $60."],
        ),
        (
            "a.md",
            "Each night costs 200\nUSD at most for all staff who travel on business.",
            ["Each night costs 200 USD at most for all staff who travel on business."],
        ),
        ("a.md", "経費は月末までに\n申請する。上限は5万円です。", ["経費は月末までに申請する。", "上限は5万円です。"]),
        ("a.txt", "\x1b[32mKeep logs.\x1b[0m", ["Keep logs."]),
        ("a.txt", "ana: cap is 60\nli: thanks", ["ana: cap is 60", "li: thanks"]),
        ("a.txt", "Hotel cap 200\nMeal cap 60\nNo taxis", ["Hotel cap 200", "Meal cap 60", "No taxis"]),
        (
            "a.txt",
            "The limit for one night is\n30. Ask before you book.",
            ["The limit for one night is 30.", "Ask before you book."],
        ),
        ("a.txt", "1.1\tMeals are capped at\n\t$60 a day.", ["1.1 Meals are capped at $60 a day."]),
        ("a.rst", "Run this::\n\n   Drop it all.\n\nDone.\n\n.. A comment.\n\n>>> 1\n1", ["Run this::", "Done."]),
        ("a.rst", ".. note:: Keep logs\n   for a year.", ["Keep logs for a year."]),
        ("a.rst", "====  ===\nCity  Cap\n====  ===\nRome  90\n====  ===\n\nDone.", ["City Cap", "Rome 90", "Done."]),
        ("a.rst", "+------+----+\n| Rome | 90 |\n| city |    |\n+------+----+", ["Rome city | 90"]),
        ("a.rst", ".. include:: other.rst\n\n.. csv-table::\n   :file: other.csv\n\nDone.", ["Done."]),
        (
            "a.rst",
            ".. tabs::\n\n   .. tab:: Linux\n      :sync: a\n\n      Keep logs.\n\nTerm\n   its meaning.",
            ["Keep logs.", "Term its meaning."],
        ),
        ("a.html", '<p style="text-decoration: line-through">Old.</p><p>New.</html><p>More.', ["New.", "More."]),
        ("a.adoc", "include::other.adoc[]\n\n[source]\ncode.\n\n////\nHidden.\n////\nDone.", ["Done."]),
        ("a.html", "<p>The cap is <del>$40</del> $60.<p hidden>Old.</p>", ["The cap is $60."]),
    ],
)
def test_quotes(name, text, expected):
    assert quotes(text, name) == expected


@pytest.mark.parametrize("sentence", ["word, " * 400 + "end.", "長" * 1500 + "。", "x" * 1300])
def test_nothing_is_lost_from_a_long_sentence(sentence):
    pieces = quotes(sentence)
    assert max(map(len, pieces)) <= 600
    assert "".join(pieces).replace(" ", "") == sentence.replace(" ", "")


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.md", b"---\ntitle: password=hunter2abc\n---\nThe password is hunter2abc."),
        ("a.html", b"<h1>password: <b>hunter</b>2abc</h1><p>The password is hunter&#50;abc."),
        ("a.docx", word_file("<w:p><w:r><w:t>The password is hunter</w:t></w:r><w:r><w:t>2abc.</w:t></w:r></w:p>")),
        ("a.pdf", pdf_file([(11, 0, "The password is hunter2abc.")])),
        ("a.txt", b"Log in to the box. The password is\nhunter2abc."),
    ],
)
def test_secrets_are_gone(name, data):
    shown = repr(read(data, name))
    assert "2abc" not in shown
    assert "[redacted]" in shown


def test_pdf_header_table_watermark_and_hyphens():
    first = [
        (20, 0, "Leave Policy"),
        (11, 30, "Applies to Staff in Spain"),
        (11, 13, "Effective date 14 May 2026"),
        (11, 26, "Leave is agreed with the manager of each full-"),
        (11, 13, "time post. Nobody but that man-"),
        (11, 13, "ager may refuse it."),
        (40, 305, "DRAFT"),
    ]
    document = read(pdf_file(first, [(11, 0, "Book early."), (40, 400, "DRAFT")]), "a.pdf")
    header = document.header
    assert (header.status, header.scope, header.effective) == ("proposed", "Staff in Spain", date(2026, 5, 14))
    assert [passage.quote for passage in body(document)] == [
        "Leave is agreed with the manager of each full-time post.",
        "Nobody but that manager may refuse it.",
        "Book early.",
    ]


def test_an_empty_file_is_reported():
    assert read(b"\n", "a.md").warnings == ("it holds no text",)


def placed(*rows):
    """A page from rows of (left, text), each placed by itself as a word processor places a cell."""
    cells = ((left, 700 - 20 * index, text) for index, row in enumerate(rows) for left, text in row)
    return " ".join(f"BT /F 11 Tf {left} {height} Td ({text}) Tj ET" for left, height, text in cells).encode()


def test_pdf_tables_are_found_by_their_columns():
    page = placed(
        [(72, "Status"), (160, "Approved"), (280, "Valid until"), (380, "30 June 2026")],
        [(72, "Owner"), (160, "Finance"), (270, "Applies to"), (380, "Staff in Spain")],
        [(72, "Hotels are capped as follows.")],
        [(72, "City"), (200, "Nightly cap")],
        [(72, "Paris"), (200, "$180 with breakfast and")],
        [(200, "local taxes")],
        [(72, "1."), (100, "Book early.")],
        [(72, "2."), (100, "Keep the receipt.")],
    )
    document = read(pdf_file(page), "a.pdf")
    assert (document.header.expires, document.header.scope) == (date(2026, 6, 30), "Staff in Spain")
    assert [(passage.quote, passage.lead) for passage in body(document)][:2] == [
        ("Hotels are capped as follows.", ""),
        ("Paris | $180 with breakfast and local taxes", "City | Nightly cap"),
    ]
    assert [passage.quote for passage in body(document)][2:] == ["Book early.", "Keep the receipt."]


def test_a_printed_web_page_keeps_its_title_and_loses_the_browsers_marks():
    page = [(11, 0, "Home People"), (11, 13, "Signed in."), (20, 30, "Leave Policy"), (11, 30, "Leave is 25 days.")]
    marks = [(8, 300, "5/14/26, 9:30 AM Leave"), (8, 300, "https://a.example 1/1")]
    document = read(pdf_file([*page, *marks]), "a.pdf")
    assert (document.header.title, document.passages[-1].quote) == ("Leave Policy", "Leave is 25 days.")


def test_word_stamp_in_the_page_header_and_caption_above_a_table():
    written, saved = docx.Document(), io.BytesIO()
    written.sections[0].header.paragraphs[0].text = "Confidential | SUPERSEDED"
    table = written.add_table(3, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Hotel caps"
    for cell, text in zip(table._cells[2:], ("City", "Cap", "Paris", "€180"), strict=True):
        cell.text = text
    written.save(saved)
    document = read(saved.getvalue(), "a.docx")
    assert (document.header.status, document.passages[-1].lead) == ("retired", "City | Cap")


def test_the_first_of_several_labelled_lines_is_no_title():
    document = read(b"Vendor: Acme Cloud\nPlan: Gold", "a.md")
    assert [passage.quote for passage in document.passages] == ["Vendor: Acme Cloud", "Plan: Gold"]


@pytest.mark.parametrize("directive", ["include:: {}", "raw:: html\n   :file: {}", "csv-table::\n   :file: {}"])
def test_restructuredtext_reads_no_other_file(tmp_path, directive):
    (tmp_path / "other").write_text("Payroll figures.")
    line = directive.format(tmp_path / "other")
    assert "Payroll" not in repr(read(f".. {line}\n\n- .. {line.replace('   ', '     ')}\n".encode(), "a.rst"))


def test_a_malformed_table_is_named():
    document = read(b"Caps.\n\n+------+----+\n| Rome | 9000 |\n+------+----+\n", "a.rst")
    assert "table is malformed" in document.warnings[0]


def test_a_column_of_passwords_is_redacted_in_any_format():
    table = b"<table><tr><th>Host<th>Password<tr><td>db<td>swordfish</table>"
    assert read(table, "a.html").passages[-1].quote == "db | [redacted]"
