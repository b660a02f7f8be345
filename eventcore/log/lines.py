"""Reads one line, in any spelling of its JSON, or says what is wrong with it."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from eventcore.errors import reason_of
from eventcore.log.codec import (
    HASH_LENGTH,
    HEADER_DECODER,
    canonical,
    check_hashable,
    link,
    link_as_written,
    record_type,
    with_hash,
)
from eventcore.log.history import History
from eventcore.log.older import Unreadable, read_events
from eventcore.log.records import FORMAT, Header
from eventcore.log.renamed import read_texts
from eventcore.translation import _

END_OF_A_RECORD: Final = re.compile(rb'"hash":"[0-9a-f]{%d}"}' % HASH_LENGTH)


class BadLine(Exception):
    """The message is the cause, as a clause about the line."""


class ForeignLine(BadLine):
    """An undamaged line that this version, with the games that are installed, cannot read."""


class NewerFormat(ForeignLine):
    """The header of a log that only a later eventcore reads."""


def is_blank(line: bytes) -> bool:
    return not line.removeprefix(BOM_UTF8).strip()


def is_torn(line: bytes) -> bool:
    """Whether a game's last line is only the start of a record, as an interrupted write leaves."""
    # After a power cut, some file systems fill what was not written with zeros.
    start = line.rstrip(b"\0")
    if line.endswith(b"\n") or start[:1] not in b"{" or END_OF_A_RECORD.search(start):
        return False
    try:
        msgspec.json.decode(start, type=msgspec.Raw)
    except msgspec.DecodeError:
        return True
    except (RecursionError, UnicodeDecodeError):
        pass
    return False


def read_header(line: bytes) -> tuple[Header, bytes]:
    """The header, and its line as it was first written."""
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        header = HEADER_DECODER.decode(line)
        check_hashable([header.options, header.components, [*header.setup]])
        is_whole = line.startswith(b'{"_type":"header"') and line.endswith(b"\n")
        if is_whole and header.format == FORMAT and header.hash == link_as_written("", line):
            return header, line
    fields = _fields(line)
    if fields.get("_type") != "header":
        raise BadLine(_("it is not a log's header, which must come first"))
    if type(version := fields.get("format")) is int and version != FORMAT:
        raise NewerFormat(
            _(
                "the log has format {version}, and this version reads format {format}; "
                "upgrade eventcore",
                version=version,
                format=FORMAT,
            )
        )
    written = _as_written(fields, Header, "")
    return _typed(fields, Header), written


def add_line(history: History, line: bytes) -> None:
    """Takes in the next line of a game, in whatever form it, its move or its events are."""
    game, fields = history.game, _fields(line)
    kinds = record_type(type(game))
    written = _as_written(fields, kinds, history.last_hash)
    try:
        if isinstance(stored := fields.get("events"), list):
            events = read_events(game, stored, history.rules, lambda: history.state)
            record = replace(_typed(fields | {"events": []}, kinds), events=events)
        else:
            record = _typed(fields, kinds)
        record = read_texts(history, record)
    except Unreadable as error:
        raise ForeignLine(_("this version cannot read {error}", error=error)) from None
    history.add(record, None, written)


def _as_written(fields: dict[str, Any], to: Any, previous: str) -> bytes:
    value = canonical({key: field for key, field in fields.items() if key != "hash"})
    if fields.get("hash") == link(previous, value):
        return with_hash(value, fields["hash"])
    try:
        msgspec.convert(fields, to)
    except msgspec.ValidationError as error:
        raise BadLine(
            _("it was changed, and is no longer a record: {why}", why=reason_of(error))
        ) from None
    if not previous:
        raise BadLine(_("its hash does not match: the header was changed"))
    raise BadLine(_("its hash does not match: it was changed, or a line was dropped or moved here"))


def _typed(fields: dict[str, Any], to: Any) -> Any:
    try:
        return msgspec.convert(fields, to)
    except msgspec.ValidationError as error:
        raise ForeignLine(_("this version cannot read it: {why}", why=reason_of(error))) from None


def _fields(line: bytes) -> dict[str, Any]:
    try:
        fields = msgspec.json.decode(line.removeprefix(BOM_UTF8))
        check_hashable(fields)
    except RecursionError:
        raise BadLine(_("it is nested too deeply")) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadLine(_why_not_json(line, error)) from None
    except ValueError as error:
        raise BadLine(str(error)) from None
    if not isinstance(fields, dict):
        raise BadLine(_("it is JSON, but not an object; a log has one object on each line"))
    return fields


def _why_not_json(line: bytes, error: Exception) -> str:
    if line.startswith(b"PK\3\4"):
        return _("the file is a zip archive; unzip it")
    if isinstance(error, UnicodeDecodeError) or "UTF-8" in str(error):
        return _("it is not UTF-8")
    return _("it is not a whole record in JSON ({why})", why=reason_of(error))
