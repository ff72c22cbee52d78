"""A saved email. Its attachments are left alone."""

from email import message_from_bytes, policy
from email.errors import MessageError

from inforce.core.errors import UnreadableError
from inforce.decoding import decode, tidy
from inforce.documents import limits
from inforce.documents.blocks import Field, Outline
from inforce.documents.formats import html, plain
from inforce.text.redact import redact


def outline(data: bytes) -> Outline:
    text = tidy(decode(data)[0])
    limits.check_count(text.count("\n"), limits.MOST_LINES, "lines")
    head = text.partition("\n\n")[0].lower()
    limits.check_count(len(head), limits.LARGEST_FRONT_MATTER, "characters of mail headers")
    if "content-type:" not in head and "content-transfer-encoding:" not in head:
        return plain.outline(redact(text))
    try:
        message = message_from_bytes(data, policy=policy.default)
        fields = [Field(name, str(message[name])) for name in ("From", "To", "Subject") if name in message]
        body = message.get_body(("plain", "html"))
        content = body.get_content() if body else None
    except (MessageError, LookupError, ValueError, AttributeError, RecursionError):
        raise UnreadableError("corrupt: not a well-formed email; save it again as text") from None
    if body is None or not isinstance(content, str):
        raise UnreadableError("no text: the email is encrypted or holds only attachments; save it as text")
    above = 0 if message.is_multipart() else head.count("\n") + 2
    read = html.outline if body.get_content_subtype() == "html" else plain.outline
    found = read("\n" * above + redact(content.replace("\r\n", "\n")))
    found.fields += fields
    return found
