from typing import Annotated

from typer import Argument, Option

from cli.catalogue import _
from cli.commands import flags
from cli.commands.logs import open_log
from cli.commands.stepping import live_game, say_news
from cli.shared import messages
from cli.terminal.output import say
from eventcore import BadInput, Refusal
from eventcore.play.amending import numbers_in
from replays.live import Request
from replays.live.refusals import Explained


def amend(
    log: flags.Log,
    n: Annotated[
        str, Argument(metavar="N", help="The move's number in `replay`, or a range: 29-30.")
    ],
    moves: Annotated[
        list[str],
        Argument(metavar="MOVE...", help="The move, or moves, that should have been played."),
    ],
    drop_rest: Annotated[
        bool,
        Option(
            "--drop-rest", help="If a later move becomes illegal, drop it and all that follow it."
        ),
    ] = False,
    reason: flags.Reason = "",
    seat: flags.Seat = None,
    after: flags.After = None,
    as_played: flags.AsPlayed = False,
) -> None:
    """Correct an earlier move, and keep what followed.

    The game's --undo setting must allow going back to that move. With --reason it counts as an
    organiser's correction, which is always allowed.

    \b
    Examples:
      eventcore amend game.jsonl 12 "arrow sun blue"
      eventcore amend game.jsonl 29-30 "arrow drop"
    """
    if not (numbers := numbers_in(n)):
        raise BadInput(_("'{text}' is neither a move's number nor a range such as 29-30", text=n))
    with live_game(open_log(log)) as live:
        try:
            done = live.amend(
                Request(seat, after),
                numbers,
                moves,
                reason=reason,
                drop_rest=drop_rest,
                as_played=as_played,
            )
        except Refusal as refusal:
            if refusal.rule != "amendment-illegal":
                raise
            way_out = _("To keep only the moves up to there, add --drop-rest.")
            raise Explained(refusal.rule, f"{refusal} {way_out}") from None
        for line in live.render(lambda: [*messages.amended_in_full(done, seat, live.path)]):
            say(line)
        say_news(live, seat=seat)
