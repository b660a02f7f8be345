"""Why a bot forfeited. A log stores the reason in English, and it is translated when shown."""

from typing import Final

from eventcore.language import _
from eventcore.wording import SYSTEM_REASONS, retold

_REASONS: Final = (
    _.later("it could not be started: {why}"),
    _.later("it gave no answer in {seconds} s, after {startup} s to start"),
    _.later("it gave no answer in {seconds} s"),
    _.later("it flooded its output: more than 1 MiB for one move"),
    _.later("it flooded its output: more than one line for one move"),
    _.later("it closed its output"),
    _.later("it crashed with signal {signal}"),
    _.later("it crashed with exit status {status}"),
    _.later("it exited without answering"),
    _.later('its answer was not {{"move": "..."}} but {answer}'),
    _.later("it chose the illegal move {move}"),
    _.later("it crashed: {error}"),
    # A tournament's, for those whom its file names as away.
    _.later("absent"),
    _.later("withdrew"),
)


def forfeit_reason(stored: str) -> str:
    """An organiser's or a plug-in's own words stay as they are."""
    return retold(stored, [*_REASONS, *SYSTEM_REASONS.values()])
