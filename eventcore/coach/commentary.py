"""Hints and reviews in words, for the terminal and the browser alike."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from msgspec import Struct
from msgspec.structs import astuple

from eventcore.bots.search import horizon
from eventcore.bots.search.goal import goal_of
from eventcore.coach.hints import Advice, tells_the_lead
from eventcore.coach.reasons import edge, reason
from eventcore.coach.review import Mistake, Review
from eventcore.log.history import History
from eventcore.present import narration
from eventcore.present.narration import in_words, with_typed
from eventcore.rules.game import AnyGame
from eventcore.rules.values import Move
from eventcore.safe_text import printable
from eventcore.translation import _, all_of, figure

LEAST_SWING: Final = 0.01


class Lesson(Struct, frozen=True):
    """A costly decision in words: who made it and what it cost, then each move with its reason."""

    cost: str
    played: str
    better: str
    why: str
    """What the better move has that the played one lacks, unless their reasons say it all."""


def hinted(history: History, best: Sequence[Advice], *, typed: bool = True) -> list[str]:
    """A heading, then a line for each move. With `typed`, a line also says what to type."""
    game, said = history.game, ""
    lines = [heading(game)]
    for each in best:
        move = with_typed(game, each.move) if typed else in_words(game, each.move)
        why = _("likewise") if each.reason and each.reason == said else each.reason
        lines.append(f"  {_with_reason(f'{move} ({worth(game, each)})', why)}")
        said = each.reason
    return [*lines, *filter(None, [closeness(best) or _why_first(best), _order(game, best)])]


def heading(game: AnyGame) -> str:
    """What a hint's figures mean."""
    if not (goal := goal_of(game)).is_score:
        return _("Estimated chances of winning:")
    if tells_the_lead(game):
        return _("Estimated lead at the end of this deal:")
    what = {
        "game": _("Estimated final score"),
        "deal": _("Estimated score at the end of this deal"),
        "turn": _("Estimated score after the next player's turn, allowing for the risk"),
    }[horizon(game)]
    is_lower_better = goal.shown(1) < goal.shown(0)
    return _("{heading} (lower is better):", heading=what) if is_lower_better else f"{what}:"


def worth(game: AnyGame, advice: Advice) -> str:
    return figure(advice.worth, "z.1f") if goal_of(game).is_score else f"{advice.worth:.0%}"


def closeness(best: Sequence[Advice]) -> str:
    """A warning, if the search cannot tell the first moves apart."""
    if (level := sum(each.is_level for each in best)) < 2:
        return ""
    if level == len(best):
        return _("They are too close to call.")
    return _("The first two are too close to call.")


def _order(game: AnyGame, best: Sequence[Advice]) -> str:
    """Says why the moves are not in the order of their figures, if they are not."""
    goal, figures = goal_of(game), [round(each.worth, 1) for each in best]
    falls = tells_the_lead(game) or goal.shown(1) > goal.shown(0)
    if not goal.is_score or len(goal.sides) == 1 or figures == sorted(figures, reverse=falls):
        return ""
    return _("The order also counts the others' scores, and points that come soon count for more.")


def _why_first(best: Sequence[Advice]) -> str:
    if len(best) < 2 or not best[1].lacks:
        return ""
    return _("Compared with the second, the first {edge}.", edge=printable(best[1].lacks))


def _with_reason(move: str, why: str) -> str:
    return f"{move}: {printable(why)}" if why else move


def lesson(history: History, mistake: Mistake) -> Lesson:
    game, state = history.game, history.state_at(mistake.n - 1)

    played = [*_choices_from(history, mistake.n)]
    better = [game.moves_by_text[move] for move in (mistake.better, *mistake.then)]
    against = reason(game, state, mistake.seat, played, _punishment(history, mistake))
    in_favour = reason(game, state, mistake.seat, better)
    why = ""
    if gained := edge(game, state, mistake.seat, better, played):
        why = _("The better move {edge}.", edge=printable(gained))
    elif in_favour == against:
        why = _("The two look alike, and the difference shows only later in the game.")
    return Lesson(
        _cost(history, mistake),
        _with_reason(in_words(game, played[0]), against),
        _with_reason(in_words(game, better[0]), in_favour),
        why,
    )


def _choices_from(history: History, n: int) -> Iterator[Move]:
    """Move `n`, and what else its player chose before anybody else moved."""
    game, seat = history.game, history.moves[n - 1].mover
    for each in takewhile(lambda move: move.mover == seat, history.moves[n - 1 :]):
        if len(game.legal_for(history.state_at(each.n - 1), seat)) > 1:
            yield game.moves_by_text[each.move]


def _punishment(history: History, mistake: Mistake) -> str:
    """Says if a rival won with the very next move."""
    last, result = history.moves[-1], history.state.result
    if result and last.n == mistake.n + 1 and last.mover in {*result.winners} - {mistake.seat}:
        return _("lets {name} win at once", name=narration.seat_names(history)[last.mover])
    return ""


def _cost(history: History, mistake: Mistake) -> str:
    who = {"move": mistake.n, "name": narration.seat_names(history, mistake.n - 1)[mistake.seat]}
    if history.game.has_secrets and goal_of(history.game).is_score:
        loss = figure(max(0.1, mistake.loss), ".1f")
        return _("Move {move} cost {name} about {loss} points, on average.", loss=loss, **who)
    wins = round(100 * mistake.loss)
    return _("Move {move} cost {name} about {wins} wins in 100 games.", wins=wins, **who)


def no_mistakes() -> str:
    return _("The bot found no move that was clearly a mistake.")


def causes(history: History, review: Review) -> Iterator[str]:
    """For each player, what clearly helped and hurt, the weightiest first."""
    names = _("luck"), _("their own choices"), _("the others' choices")
    for seat, player in enumerate(narration.seat_names(history).values()):
        parts = zip(astuple(review.swings[seat]), astuple(review.doubts[seat]), names, strict=False)
        clear = [(size, name) for size, doubt, name in parts if abs(size) > max(doubt, LEAST_SWING)]
        clear.sort(key=lambda part: -abs(part[0]))
        first, last = (f"{review.chances[n][seat]:.0%}" for n in (0, -1))
        said = [_("{name} went from {first} to {last}.", name=player, first=first, last=last)]
        if helped := [name for size, name in clear if size > 0]:
            said.append(_("What helped: {causes}.", causes=all_of(helped)))
        if hurt := [name for size, name in clear if size < 0]:
            said.append(_("What hurt: {causes}.", causes=all_of(hurt)))
        yield " ".join(said if clear else [*said, _("No one cause stands out.")])
    if history.result and history.counted_last:
        yield narration.standing(history, len(history.moves))


def tells_chances(game: AnyGame) -> bool:
    """With secrets they come from random play, which seldom wins against the game itself."""
    return not (game.has_secrets and (goal := goal_of(game)).is_score and len(goal.sides) == 1)


def caveat(history: History, review: Review) -> str:
    if not review.unjudged:
        return _limits(history.game)
    left_out = _.plural(
        "The bot could not guess the hidden cards at move {first}, so it did not judge that move.",
        "The bot could not guess the hidden cards at move {first}, and left {n} moves unjudged.",
        len(review.unjudged),
        first=review.unjudged[0],
    )
    return f"{left_out} {_limits(history.game)}"


def _limits(game: AnyGame) -> str:
    if not tells_chances(game):
        return _(
            "The bot cannot estimate the chance of winning this game. It judges each move by the "
            "score, and only by what its player knew."
        )
    caveat = _("These are a bot's estimates, and may be wrong. A tie counts as a shared win.")
    secrets = _(
        "The chances are rough, and count every secret. "
        "A move is judged only by what its player knew."
    )
    return f"{caveat} {secrets}" if game.has_secrets else caveat
