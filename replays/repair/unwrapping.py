"""The texts that a file may be meant as. Nothing here chooses: the hashes do."""

import email
import html
import quopri
import re
from collections.abc import Iterator
from contextlib import suppress

from eventcore.errors import BadInput
from replays.files.decoding import as_text
from replays.files.splitting import contents_of


def texts_in(data: bytes) -> Iterator[str]:
    """The plainest comes first. Every line ends in a line feed."""
    seen = set[str]()
    for body in _bodies(data):
        for text in _texts(body):
            for each in (text, _without_html(text)):
                if (each := re.sub("\r\n?", "\n", each)) not in seen:
                    seen.add(each)
                    yield each


def _bodies(data: bytes) -> Iterator[bytes]:
    yield data
    with suppress(RecursionError):
        parts = email.message_from_bytes(data).walk()
        payloads = (part.get_payload(decode=True) for part in parts if "content-type" in part)
        yield b"\n".join(contents_of(each)[0] for each in payloads if isinstance(each, bytes))
    yield quopri.decodestring(data)


def _texts(body: bytes) -> Iterator[str]:
    yield body.decode(errors="replace")  # A log is UTF-8, and one bad byte spoils only its line.
    with suppress(BadInput):
        yield as_text(body)
    for encoding in ("utf-16-le", "utf-16-be"):  # These need no byte order mark.
        yield body.decode(encoding, errors="replace")


def _without_html(text: str) -> str:
    return html.unescape(re.sub("</?[a-zA-Z][^<>]*>", "\n", text))
