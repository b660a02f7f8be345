"""Tells the kinds of results file from each other, and from logs."""

import re
from pathlib import Path
from typing import Final

from analytics.catalogue import _
from eventcore.errors import BadInput, reason_of

KNOWN: Final = _.later(
    "logs, CSV, TSV, workbooks (.xlsx, .xlsm, .xlsb, .xls, .ods), PGN, TRF, BG Stats exports "
    "and BoardGameGeek's XML of plays"
)

SUFFIXES: Final = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".trf", ".trfx", ".trf16"), "trf"),
    ".pgn": "pgn",
    ".bgsplay": "bgstats",
}
_START_BYTES: Final = 1 << 16

_BINARY: Final = re.compile("[\1-\10]")
_GZIP: Final = b"\x1f\x8b"
# A log that was indented, quoted or cut is still a log, and its own reader says what is wrong.
_LOG: Final = re.compile(r'\{\s*"_type|"_type"\s*:\s*"(?:header|move)"')
_WORKBOOK: Final = re.compile(rb"PK\x03\x04.*(?:xl/|opendocument\.spreadsheet)", re.DOTALL)
_BGSTATS: Final = re.compile(
    r'"(?:playerScores|gameRefId|meRefId|isAnonymous|highestWins|bggId|plays)"\s*:'
)
_PGN: Final = re.compile(r'(?:^|[\r\n])\s*\[(?:Event|Site|White|Black|Result)\s+"')
_BGG: Final = re.compile(r"\s*<.*?(?<=<)plays[\s/>]", re.DOTALL)
_TRF: Final = re.compile(r"(?:^|[\r\n])001 [ \d]{3}\d [^\r\n]{70}")


def kind_of(path: Path, *, may_be_any_text: bool = False) -> str | None:
    """`csv`, `workbook`, `pgn`, `trf`, `bgstats` or `bgg`; or None for what may be a log.

    A reading of the user's own can take any text apart, so for it a text of no kind is `csv`.
    """
    # What is read from a pipe is gone.
    if path.name.lower().endswith((".jsonl", ".jsonl.gz")) or not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            start = file.read(_START_BYTES)
    except OSError as error:
        raise BadInput(f"{path}: {reason_of(error)}") from None
    suffix = path.suffix.lower()
    # Every kind is known by its ASCII, which is the same in each encoding but for UTF-16's zeros.
    text = start.replace(b"\0", b"").decode("ascii", "ignore")
    if start.startswith(_GZIP) or _LOG.search(text[:4096]):
        return None
    if _WORKBOOK.match(start):
        return "workbook"
    if kind := SUFFIXES.get(suffix) or _by_content(text, suffix):
        return kind
    if not (text or start).strip():
        return None
    is_text = not _BINARY.search(text)
    if is_text and may_be_any_text:
        return "csv"
    if suffix == ".numbers":
        raise BadInput(
            _(
                "{path}: this kind of file is not known; export it as .xlsx or CSV. What "
                "is read: {known}",
                path=path,
                known=KNOWN,
            )
        )
    said = _(
        "{path}: this kind of file is not known. What is read: {known}", path=path, known=KNOWN
    )
    raise BadInput(f"{said}. {_('--reading FILE.sql reads any text')}" if is_text else said)


def _by_content(start: str, suffix: str) -> str | None:
    if _BGG.match(start):
        return "bgg"
    if _PGN.search(start):
        return "pgn"
    if _TRF.search(start):
        return "trf"
    if re.match(r'\s*(?:\{\s*["}]|\[\s*[\[\]{"\d])', start):
        return "bgstats" if _BGSTATS.search(start) else None
    is_table = not _BINARY.search(start) and re.search(r"[,;\t|]", start)
    return "csv" if suffix == ".txt" or (is_table and suffix in ("", ".dat")) else None
