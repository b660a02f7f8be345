"""From a table's buttons and boxes to a result. Players go by their seats, never by name."""

import re
from collections.abc import Mapping, Sequence

from analytics.results.outcomes import Outcome
from analytics.tournament.endings import ending
from cli.catalogue import _
from eventcore import BadInput
from eventcore.play.reported import Ended, GaveUp, Said, TakenBack, best_of
from eventcore.rules.values import Result
from eventcore.translation import all_of


def said_of(form: Mapping[str, str], players: Sequence[str], is_cooperative: bool = False) -> Said:
    """`tap` is the button for a winner, which overrules the list `winner`."""
    if form.get("do") == "take-back":
        return TakenBack()
    seats = dict(enumerate(players, 1))
    absent = [seat for seat in seats if f"absent-{seat}" in form]
    present = {seat: name for seat, name in seats.items() if seat not in absent}
    scores, winner = _scores(form, present), form.get("tap") or form.get("winner", "highest")
    is_by_scores = winner in ("highest", "lowest")
    if places := _places(form, present):
        if scores:
            raise BadInput(_("give either places or scores, and leave the other boxes empty"))
        scores = _as_scores(places)
        if not is_by_scores and _named(winner, seats, present, is_cooperative) != best_of(scores):
            raise BadInput(_("the places give another result. Correct them, or empty their boxes"))
        winner = "highest" if is_by_scores else winner
    # If just one of several rivals is missing, the others still played, and one of them won.
    was_played = len(present) > 1 and (bool(scores) or (len(absent) == 1 and not is_cooperative))
    is_walkover = len(present) == 1 and not scores and winner == str(*present)
    if absent and (not present or is_walkover or (is_by_scores and not was_played)):
        return GaveUp((*absent,), "no-show")
    if len(absent) > 1:
        raise BadInput(_("only one player can be a no-show in a game that the others played"))
    if not is_by_scores:
        result = _named(winner, seats, present, is_cooperative)
    elif is_cooperative:
        raise BadInput(_("say whether they won or lost"))
    elif scores:
        result = best_of(scores, lowest_wins=winner == "lowest")
    else:
        raise BadInput(_("tap who won, or type a score for each player"))
    return Ended.with_scores(result, scores, next(iter(absent), None))


def _scores(form: Mapping[str, str], present: Mapping[int, str]) -> dict[int, int]:
    typed = {seat: text for seat in present if (text := form.get(f"score-{seat}"))}
    for seat, text in typed.items():
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text):
            raise BadInput(
                _("{name}'s score, '{text}', is not a whole number", name=present[seat], text=text)
            )
    if typed and (missing := [name for seat, name in present.items() if seat not in typed]):
        raise BadInput(_("there is no score for {names}", names=all_of(missing)))
    return {seat: int(text) for seat, text in typed.items()}


def _places(form: Mapping[str, str], present: Mapping[int, str]) -> dict[int, int]:
    typed = {seat: text for seat in present if (text := form.get(f"place-{seat}"))}
    if typed and (missing := [name for seat, name in present.items() if seat not in typed]):
        raise BadInput(_("there is no place for {names}", names=all_of(missing)))
    possible = {str(n) for n in range(1, len(present) + 1)}
    if typed and not ("1" in typed.values() and possible.issuperset(typed.values())):
        raise BadInput(
            _("a place is a number from 1 to {n}, and somebody must be first", n=len(present))
        )
    return {seat: int(text) for seat, text in typed.items()}


def _as_scores(places: Mapping[int, int]) -> dict[int, int]:
    """A log keeps places as scores, such as 4, 3, 2 and 1 for the first to the fourth."""
    return {seat: sum(other >= own for other in places.values()) for seat, own in places.items()}


def _scores_of(outcome: Outcome) -> dict[int, int]:
    """The scores of those who played, by seat."""
    scores = {seat: int(each or 0) for seat, each in enumerate(outcome.scores, 1)}
    if outcome.is_forfeit:
        scores.pop(outcome.quitter or 0, None)
    return scores


def _places_of(outcome: Outcome) -> dict[int, int]:
    """Empty unless the scores are just what `_as_scores` makes of a finishing order."""
    if len(outcome.players) < 3 or not (scores := _scores_of(outcome)):
        return {}
    places = {seat: len(scores) + 1 - score for seat, score in scores.items()}
    is_order = _as_scores(places) == scores
    return places if is_order and best_of(scores) == Result(outcome.kind, outcome.winners) else {}


def told(outcome: Outcome) -> str:
    """As `ending`, but places are told as places: `1. Ana, 2. Leo, 3. Eva`."""
    if outcome.kind != "win" or not (places := _places_of(outcome)):
        return ending(outcome)
    seats = sorted(places, key=places.__getitem__)
    said = [f"{places[seat]}. {outcome.players[seat - 1]}" for seat in seats]
    absent = [name for seat, name in enumerate(outcome.players, 1) if seat not in places]
    return ", ".join([*said, *(_("without {name}", name=name) for name in absent)])


def _named(
    winner: str, seats: Mapping[int, str], present: Mapping[int, str], is_cooperative: bool
) -> Result:
    if winner == "nobody":
        return Result("nobody")
    if is_cooperative or len(seats) == 1:
        if winner != "all":
            raise BadInput(_("say whether they won or lost"))
        return Result("win", (*present,))
    if winner == "draw":
        return Result("draw")
    if not (seat := next((seat for seat in seats if str(seat) == winner), None)):
        raise BadInput(_("tap who won, or type a score for each player"))
    if seat not in present:
        raise BadInput(_("{name} cannot both win and be a no-show", name=seats[seat]))
    return Result("win", (seat,))


def boxes_of(outcome: Outcome | None) -> dict[str, str]:
    """The scores or places that a game has, filled in, so that one can be corrected alone."""
    if not (outcome and outcome.scores):
        return {}
    scores = _scores_of(outcome)
    boxes = {f"absent-{outcome.quitter}": "yes"} if len(scores) < len(outcome.scores) else {}
    if places := _places_of(outcome):
        return boxes | {f"place-{seat}": str(place) for seat, place in places.items()}
    boxes |= {f"score-{seat}": str(score) for seat, score in scores.items()}
    ended = Result(outcome.kind, outcome.winners)
    if len(outcome.winners) == len(scores):
        return boxes | {"winner": "all"}
    for rule in ("highest", "lowest"):
        if best_of(scores, lowest_wins=rule == "lowest") == ended:
            return boxes | {"winner": rule}
    return boxes | {"winner": str(outcome.winners[0]) if outcome.winners else outcome.kind}


def doubt_about(
    said: Said, form: Mapping[str, str], players: Sequence[str], *, is_by_place: bool
) -> str:
    """A question, if the result may well not be what its sender means."""
    if not isinstance(said, Ended) or said.result.kind != "win":
        return ""
    present = {seat: name for seat, name in enumerate(players, 1) if seat != said.absent}
    if len(present) < 3 or len(said.result.winners) == len(present):
        return ""
    who = all_of([players[seat - 1] for seat in said.result.winners])
    if is_by_place and not said.result.scores:
        return _(
            "Points go by place, and you gave only the winner, {name}. Should all the others "
            "share the remaining places?",
            name=who,
        )
    scores = _scores(form, present)
    if sorted(scores.values()) == [*range(1, len(present) + 1)] and (
        best_of(scores).winners == said.result.winners
    ):
        return _(
            "These scores look like places, which have boxes of their own. As scores, they make "
            "{name} the winner, with {score}. Is that right?",
            name=who,
            score=len(present),
        )
    return ""


def question_about(said: Said, form: Mapping[str, str], table: int, there: Outcome) -> str:
    """The question to ask before the result that is `there` is replaced."""
    notes = []
    match said:
        case Ended(result, absent):
            outcome = Outcome(
                there.players,
                result.kind,
                result.winners,
                bool(absent),
                absent,
                scores=result.scores,
            )
            new, scores = told(outcome), _scores_of(outcome)
            if scores and len(result.winners) == 1 and form.get("winner") != "lowest":
                notes += _not_the_best(there, result.winners[0], scores)
        case GaveUp(seats):
            new = _("a no-show by {names}", names=all_of([there.players[n - 1] for n in seats]))
        case _:
            return _("Take back the result of table {n} ({old})?", n=table, old=told(there))
    question = _(
        "Table {n} has a result: {old}. Replace it with this one: {new}?",
        n=table,
        old=told(there),
        new=new,
    )
    return " ".join([*notes, question])


def _not_the_best(there: Outcome, winner: int, scores: Mapping[int, int]) -> list[str]:
    """A winner who was named to break a tie stays named when the scores are corrected."""
    if scores[winner] == max(scores.values()):
        return []
    return [
        _(
            "{name} is named as the winner, but does not have the highest score. To let the "
            "scores decide, change “Who won”.",
            name=there.players[winner - 1],
        )
    ]
