"""How a game ended, in a few words: as it is shown, and as it is typed."""

from collections.abc import Sequence

from analytics.catalogue import _
from analytics.results.outcomes import Outcome
from analytics.tournament.formats import format_of
from analytics.tournament.state import Tournament
from eventcore.play import reported
from eventcore.translation import all_of, figure


def ending(outcome: Outcome) -> str:
    """Such as `Ana won, 52–47`."""
    said = [_("a draw") if outcome.kind == "draw" else _("nobody won")]
    if outcome.kind == "win":
        winners = [outcome.players[seat - 1] for seat in outcome.winners]
        said = [_.plural("{who} won", "{who} won", len(winners), who=all_of(winners))]
    # A log needs a score for every seat, so that of a no-show is made up.
    if scores := [s for seat, s in enumerate(outcome.scores, 1) if not outcome.has_forfeited(seat)]:
        said.append("–".join(figure(each, ".12g") for each in scores))
    if outcome.is_forfeit and outcome.scores and outcome.quitter:
        said.append(_("without {name}", name=outcome.players[outcome.quitter - 1]))
    elif outcome.is_forfeit:
        said.append(_("by forfeit"))
    return ", ".join(said)


def read_result(
    tournament: Tournament, text: str, names: Sequence[str], winner: str | None = None
) -> reported.Said:
    return reported.read(
        text,
        names,
        is_cooperative=tournament.terms.cooperative,
        winner=winner,
        counts_scores=format_of(tournament).scoring.counts_scores,
    )
