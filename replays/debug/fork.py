"""New logs that start as an old one did."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from eventcore.errors import BadInput
from eventcore.log.abandoned import standing_line
from eventcore.log.codec import HEADER_DECODER, seal
from eventcore.log.header import new_header
from eventcore.log.history import History
from eventcore.log.records import MoveRecord, Origin, Played, Player, RulesChanged
from eventcore.log.renamed import wording
from eventcore.log.sides import require_whole
from eventcore.play.amending import Obstacle, copy_notes, notes_by_position, play_again
from eventcore.play.match import Match
from eventcore.play.not_installed import require_installed
from eventcore.play.verify import Divergence, first_divergence
from eventcore.rules.game import AnyGame
from replays.catalogue import _


def sound_moves(history: History) -> tuple[int, Divergence | None]:
    """How many standing moves today's rules would produce, and what is wrong with the next."""
    divergence = first_divergence(standing_line(history))
    n = len((divergence.before if divergence else history).moves)
    if divergence and isinstance(divergence.record, RulesChanged) and divergence.record.as_played:
        # What was kept as played led to a position that today's rules cannot go on from.
        while n and first_divergence(standing_line(history, n)):
            n -= 1
    return n, divergence


def fork(history: History, at: int, players: Sequence[Player] = (), **changes: Any) -> History:
    """A new game with the first `at` moves and their notes. `changes` go to `new_header`."""
    history.require_position(at)
    line = standing_line(history, at)
    excused: list[Divergence] = []
    if at and (divergence := first_divergence(line, excused)):
        sound, why = len(divergence.before.moves), divergence.for_players_of(history)
        raise BadInput(_("it is sound only as far as move {sound}; {why}", sound=sound, why=why))
    match, notes = _begin(history, history.game, at, players, changes), notes_by_position(history)
    old = history.header
    is_older = bool(excused) or wording(history.game, old.rules).is_renamed
    if is_older:
        # Today's rules did not make these moves or draws, so the fork says which did.
        header = replace(match.history.header, rules=old.rules, setup=old.setup)
        match = Match(History(history.game, seal(header, "", HEADER_DECODER)[0]))
    new = match.history
    copy_notes(match, notes, old)
    for record, stored in zip(line.records, line.lines(1), strict=True):
        if isinstance(record, Played):
            # The new seed did not make the old draws.
            is_foreign = record.how == "seeded" and new.header.seed != old.seed
            move = replace(record, how="typed") if is_foreign else record
            if is_older:
                _append_as_stored(new, move, stored)
            else:
                new.append(move)
            copy_notes(match, notes, record)
        elif is_older and isinstance(record, RulesChanged):
            new.append(replace(record, at=new.position))
    return new


def fork_to_try(history: History, n: int, move: str) -> Match:
    """The same players and dice, with another move `n`, whether a person or a bot had made it."""
    history.require_position(n)
    if not n or (seat := history.moves[n - 1].by) == "chance":
        raise BadInput(_("move {n} is not a player's", n=n))
    match = Match(fork(history, n - 1))
    match.play_as("typed", move, seat)
    return match


def _append_as_stored(history: History, move: MoveRecord, stored: bytes) -> None:
    """The move keeps its stored form, which is what a game's readings expect of an old version."""
    fields = msgspec.json.decode(stored)
    old = replace(move, move=fields["move"], events=tuple(fields["events"]))
    sealed, line = seal(old, history.last_hash, msgspec.json.Decoder(Played[Any]))
    history.add(replace(move, hash=sealed.hash), line=line)


def fork_under(
    game: AnyGame, history: History, at: int, players: Sequence[Player] = (), **changes: Any
) -> tuple[History, Obstacle | None]:
    """The same moves and draws with another box or other options, as far as they go."""
    history.require_position(at)
    match, notes = _begin(history, game, at, players, changes), notes_by_position(history)
    copy_notes(match, notes, history.header)
    for record in history.moves[:at]:
        # With other components, the seed might not have made the old draws.
        if obstacle := play_again(match, record, "typed" if record.by == "chance" else record.how):
            # The header says how many moves were taken over.
            return fork_under(game, history, record.n - 1, players, **changes)[0], obstacle
        copy_notes(match, notes, record)
    return match.history, None


def _begin(
    history: History, game: AnyGame, at: int, players: Sequence[Player], changes: dict[str, Any]
) -> Match:
    old = history.header
    require_installed(history)
    require_whole(history)
    if players and len(players) != len(old.players):
        raise BadInput(
            _("the game has {players} seats, so it takes as many players", players=len(old.players))
        )
    kept = {name: getattr(old, name) for name in ("seed", "chance", "undo", "hints", "tags")}
    origin = Origin(old.id, at, history.hash_at(at))
    header = new_header(game, players or old.players, origin=origin, **kept | changes)
    return Match(History(game, header))
