"""Small Word and PDF files, built on the spot."""

import io
import zipfile
import zlib

import docx
import pypdf

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def word_policy():
    document = docx.Document()
    document.add_heading("Travel Policy", 0)
    document.add_paragraph("Status: Approved")
    document.add_paragraph("Effective: 14 May 2026")
    document.add_heading("Meals", 1)
    paragraph = document.add_paragraph("Meals are reimbursed up to ")
    paragraph.add_run("$40 ").font.strike = True
    paragraph.add_run("$60 a day. Keep your receipts.")
    document.add_paragraph("These are not covered:")
    document.add_paragraph("Alcohol", style="List Bullet")
    table = document.add_table(2, 2)
    for cell, text in zip(table._cells, ("City", "Hotel", "Paris", "€180"), strict=True):
        cell.text = text
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def word_file(body, prologue="", **others):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        xml = f'{prologue}<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
        package.writestr("word/document.xml", xml)
        for name, data in others.items():
            package.writestr(f"word/media/{name}.png", data)
    return saved.getvalue()


def pdf_file(*pages, password=None):
    """Each page is a list of (font size, drop from the line above, text), or its raw content."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for page in pages:
        content = zlib.compress(page if isinstance(page, bytes) else _content(page))
        objects.append(b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(content), content))
        resources = b"/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(b"<</Type/Page/Parent 2 0 R%s/Contents %d 0 R>>" % (resources, len(objects)))
    kids = b" ".join(b"%d 0 R" % number for number in range(5, len(objects) + 1, 2))
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)
    data, offsets = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        offsets += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    ending = b"trailer\n<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF\n" % (size, len(data))
    data += b"xref\n0 %d\n0000000000 65535 f \n%s%s" % (size, offsets, ending)
    return data if password is None else _encrypted(data, password)


def _content(lines):
    shown = (f"/F {size} Tf 0 -{drop} Td ({text}) Tj" for size, drop, text in lines)
    return f"BT 72 760 Td {' '.join(shown)} ET".encode()


def _encrypted(data, password):
    writer, saved = pypdf.PdfWriter(clone_from=io.BytesIO(data)), io.BytesIO()
    writer.encrypt(password, "owner", algorithm="AES-256")
    writer.write(saved)
    return saved.getvalue()


PDF_POLICY = (
    [
        (20, 0, "Travel Policy"),
        (11, 30, "Status: Approved"),
        (11, 13, "Effective: 14 May 2026"),
        (14, 30, "Meals"),
        (11, 20, "Meals are reimbursed up to $60 a day for staff who travel to the"),
        (11, 13, "United States. Keep your receipts, since a claim without them is"),
        (9, 500, "Page 1 of 2"),
    ],
    [(11, 0, "not paid."), (11, 26, "These are not covered:"), (11, 13, "- Alcohol"), (9, 500, "Page 2 of 2")],
)
