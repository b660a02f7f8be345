"""How Hearts looks: the table in a terminal and in a browser, the story and the menu."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from rich.cells import cell_len
from rich.text import Text

from eventcore import Event, Move, Names
from eventcore.present import cards, svg
from eventcore.present.canvas import centred, joined, shorten, stack
from eventcore.present.cards import Face, standard
from hearts import rules
from hearts.guessing import Guessing
from hearts.rules import POINTS, Card, Table

FELT = 250
PLACES = ((156, 124), (103, 84), (156, 48), (209, 84))
"""Where each card of the trick lies, clockwise from the viewer's."""
SIGNS = ((180, 205, 170), (52, 112, 94), (180, 20, 110), (308, 112, 94))
"""Where each name and its points stand, and how wide the name may be."""
FIVE_CARDS = 255
"""The width of a row of the viewer's own hand, which is then enlarged to the picture's."""
SUITS = {"c": "club", "d": "diamond", "s": "spade", "h": "heart"}
RANKS = {"j": "jack", "q": "queen", "k": "king", "a": "ace"}
RISKS = {
    "qs": "gets rid of 13 points",
    **dict.fromkeys(["ks", "as"], "gets rid of a spade that could catch the queen"),
    **dict.fromkeys(["jh", "qh", "kh", "ah"], "gets rid of a heart that could take points"),
}
"""Why these cards are worth passing."""


class Hearts(Guessing):
    title = "Hearts: take as few points as you can, or take them all"
    option_titles = {"one_deal": "Stop after one deal", "first_pass": "The first pass goes"}

    def draw(self, table: Table, names: Names) -> Text:
        return self.draw_within(table, names, 80, 16)

    def draw_within(
        self, table: Table, names: Names, width: int, height: int, move: Move | None = None
    ) -> Text:
        lines = [Text(caption(table, names), "bold")]
        for seat, card in zip(self.seats, on_the_table(table), strict=True):
            turn = "›" if not table.result and seat in self.waiting(table) else " "
            name = shorten(names[seat], 16)
            played = cards.card_text(standard(card)) if card and table.trick else Text()
            points = f"  score {table.scores[seat - 1]:<3}  this deal {table.taken[seat - 1]:<2}"
            padding = " " * (16 - Text(name).cell_len)
            lines.append(joined(f"{turn} {name}{padding}", centred(played, 7), points))
        if table.last_trick:
            taker = f"Last trick, to {shorten(names[leader(table)], 16)}: "
            lines.append(joined(taker, *cards.hand_text(faces(table.last_trick))))
        for seat in open_hands(table):
            lines.append(Text(heading(table, seat, names)))
            hand, chosen = faces(table.hands[seat - 1]), standard(getattr(move, "card", None))
            lines += cards.hand_text(hand, width, playable=playable(table, seat), chosen=chosen)
        return stack(lines)

    def read_aloud(self, table: Table, names: Names) -> list[str]:
        lines = [caption(table, names)]
        for seat, card in zip(self.seats, on_the_table(table), strict=True):
            points = f"score {table.scores[seat - 1]}, this deal {table.taken[seat - 1]}"
            played = f", played the {spoken(card)}" if card and table.trick else ""
            lines.append(f"{names[seat]}: {points}{played}.")
        for seat in open_hands(table):
            lines.append(f"{heading(table, seat, names)}: {spoken(*table.hands[seat - 1])}.")
        return lines

    def picture(self, table: Table, names: Names) -> str:
        parts, y = [svg.box(0, 0, 360, FELT, "#1e6b45", rx=12), *self._felt(table, names)], FELT
        width = FIVE_CARDS if len(open_hands(table)) < 2 else 360
        for seat in open_hands(table):
            hand, verb = table.hands[seat - 1], "play" if table.seat else "pass"
            moves, allowed = [f"{verb} {card}" for card in hand], playable(table, seat)
            drawn = cards.hand(0, 0, faces(hand), width, moves=moves, playable=allowed)
            parts += [
                svg.label(4, y + 18, heading(table, seat, names), 14),
                svg.element("g", drawn, transform=f"translate(0 {y + 28})scale({360 / width:.3f})"),
            ]
            y += 30 + cards.hand_height(len(hand), width) * 360 // width
        if width == FIVE_CARDS:  # The table keeps its size as the hand is played out.
            y = FELT + 30 + cards.hand_height(13, width) * 360 // width
        return svg.document(360, y, " ".join(self.read_aloud(table, names)), *parts)

    def _felt(self, table: Table, names: Names) -> Iterator[Element]:
        white, trick = {"fill": "#fff", "text_anchor": "middle"}, on_the_table(table)
        for seat, place, (x, y, room) in zip(cards.around(names), PLACES, SIGNS, strict=True):
            score, taken = table.scores[seat - 1], table.taken[seat - 1]
            name = shorten(names[seat], room // 9)
            # A font's widths are unknown here, so a name that might not fit is given its length.
            length = min(room, 9 * cell_len(name))
            fit = {"textLength": length, "lengthAdjust": "spacingAndGlyphs"}
            is_long = 15 * cell_len(name) > room
            yield svg.label(x, y, name, 14, font_weight=700, **white, **(fit if is_long else {}))
            yield svg.label(x, y + 17, f"{score} (+{taken})" if taken else score, 14, **white)
            if card := trick[seat - 1]:
                yield cards.card(*place, standard(card), is_dim=not table.trick)
            elif aside := table.aside[seat - 1]:
                yield cards.fan(*place, [None] * len(aside), cards.WIDTH + 4)
        if table.last_trick:
            yield svg.label(298, 18, "Last trick", 12, **white)
            yield svg.label(298, 34, written(*table.last_trick), 12, **white)
        yield svg.label(180, FELT - 9, caption(table, names), 13, **white)

    def narrate(self, event: Event, names: Names) -> str:
        match event:
            case rules.PutAside(seat, card) if card:
                return f"{names[seat]} puts {written(card)} aside."
            case rules.Passed(seat, to, passed):
                what = written(*passed) if all(passed) else "three cards"
                return f"{names[seat]} passes {what} to {names[to]}."
            case rules.Led(seat):
                return f"{names[seat]} has the two of clubs."
            case rules.Played(seat, card):
                return f"{names[seat]} plays {written(card)}."
            case rules.TrickTaken(seat, points):
                return f"{names[seat]} takes the trick{f' and {cost(points)}' if points else ''}."
            case rules.DealScored(costs) if sum(costs) > 26:
                return f"{names[costs.index(0) + 1]} shoots the moon! The others score 26 each."
            case rules.DealScored(costs):
                a, b, c, d = (
                    f"{n if seat > 1 else cost(n)} for {names[seat]}"
                    for seat, n in enumerate(costs, 1)
                )
                return f"The deal is over: {a}, {b}, {c} and {d}."
        return ""

    def attempt(self, move: Move) -> str:
        verb, card = str(move).split()
        return f"{verb} {written(card)}"

    def sum_up(self, events: Sequence[Event], names: Names) -> str:
        return ", ".join(dict.fromkeys(filter(None, (briefly(each, names) for each in events))))

    def describe(self, state: Table, move: Move) -> str:
        if isinstance(move, rules.Pass):
            hand = next((each for each in state.hands if move.card in each), ())
            return RISKS.get(move.card) or f"leaves you {left_in_suit(hand, move.card)}"
        if not isinstance(move, rules.Play):
            return ""
        trick = (*state.trick, move.card)
        if not state.trick:
            is_high = rules.ORDER[move.card] % 13 > 6
            return "leads high, and may take the trick" if is_high else "leads low"
        if highest(trick) != move.card:
            given = POINTS.get(move.card)
            return f"gives away {cost(given)}" if given else "does not take the trick"
        points = sum(POINTS.get(card, 0) for card in trick)
        taking = "takes the trick" if len(trick) == 4 else "is the highest so far"
        return f"{taking}, with {cost(points)} in it" if points else taking


def briefly(event: Event, names: Names) -> str:
    match event:
        case rules.Played(card=card):
            return written(card)
        case rules.TrickTaken(seat, points):
            return f"{cost(points) if points else 'trick'} to {names[seat]}"
        case rules.DealScored(costs) if sum(costs) > 26:
            return f"{names[costs.index(0) + 1]} shoots the moon"
    return {rules.Dealt: "a new deal", rules.PutAside: "cards to pass"}.get(type(event), "")


def caption(table: Table, names: Names) -> str:
    if table.result:
        return "The game is over."
    if table.deck:
        return "The cards are being dealt."
    if not table.seat:
        way = "across" if table.direction == "across" else f"to the {table.direction}"
        return f"Pass three cards {way}."
    hearts = "Hearts are broken." if table.is_broken else "Hearts are not broken."
    return f"{shorten(names[leader(table)], 16)} {'led' if table.trick else 'leads'}. {hearts}"


def heading(table: Table, seat: int, names: Names) -> str:
    aside = table.aside[seat - 1]
    return f"{shorten(names[seat], 16)}'s hand" + (f", passing {written(*aside)}" if aside else "")


def leader(table: Table) -> int:
    return (table.seat - len(table.trick) - 1) % 4 + 1


def on_the_table(table: Table) -> list[Card | None]:
    """Each seat's card in the trick. A finished one lies there until the next is led."""
    trick, first = table.trick, leader(table)
    if not trick and (trick := table.last_trick):
        first -= trick.index(highest(trick))
    return [dict(enumerate(trick)).get((seat - first) % 4) for seat in range(1, 5)]


def highest(trick: tuple[Card, ...]) -> Card:
    return max((card for card in trick if card[-1] == trick[0][-1]), key=rules.DECK.index)


def left_in_suit(hand: Sequence[Card], card: Card) -> str:
    n = sum(each[-1] == card[-1] for each in hand if each and each != card)
    return f"{n or 'no'} {SUITS[card[-1]]}{'' if n == 1 else 's'}"


def open_hands(table: Table) -> list[int]:
    """The seats whose cards the viewer knows."""
    return [seat for seat, hand in enumerate(table.hands, 1) if hand and all(hand)]


def playable(table: Table, seat: int) -> list[Face | None]:
    return faces(table.playable(seat)[0] or table.hands[seat - 1]) if seat == table.seat else []


def faces(hand: list[Card] | tuple[Card, ...]) -> list[Face | None]:
    return [standard(card) for card in hand]


def written(*hand: Card) -> str:
    return " ".join(map(str, faces(hand)))


def spoken(*hand: Card) -> str:
    return ", ".join(f"{RANKS.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}s" for card in hand)


def cost(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"
