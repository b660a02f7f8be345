"""Two games without a leak, to plant leaks in."""

from msgspec.structs import replace

from eventcore import (
    CHANCE,
    AtOnce,
    Event,
    Game,
    Move,
    Refusal,
    Result,
    Seat,
    Settings,
    State,
    deck_odds,
    without,
)

DECK = (1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 9)


def made(game, players=2):
    return game(players, Settings(), Settings())


class Draw(Move, frozen=True, tag="draw"):
    card: int


class Play(Move, frozen=True, tag="play"):
    card: int


class Discard(Move, frozen=True, tag="discard"):
    card: int


class Give(Move, frozen=True, tag="give"):
    card: int


class Drew(Event, frozen=True, tag="drew"):
    seat: Seat
    card: int | None
    is_high: bool = False


class Laid(Event, frozen=True, tag="laid"):
    seat: Seat
    card: int


class Discarded(Event, frozen=True, tag="discarded"):
    seat: Seat
    card: int | None


class Gave(Event, frozen=True, tag="gave"):
    seat: Seat
    to: Seat
    card: int | None


class Murmured(Event, frozen=True, tag="murmured"):
    loudness: int = 0


class Table(State, frozen=True):
    deck: tuple[int, ...]
    hands: tuple[tuple[int | None, ...], ...]
    scores: tuple[int, ...]
    turns: int = 0


class Cards(Game[Table]):
    """Draw up to three. Then score a card face up, discard it face down, or pass it to the left."""

    name = "cards"
    seat_counts = range(1, 4)
    event_types = (Drew, Laid, Discarded, Gave, Murmured)
    reveals = (Gave,)

    def all_moves(self):
        return [kind(card) for kind in (Draw, Play, Discard, Give) for card in range(1, 10)]

    def empty_table(self):
        return Table(DECK, ((),) * len(self.seats), (0,) * len(self.seats))

    def turn(self, state):
        return state.turns % len(self.seats) + 1

    def hand(self, state):
        return state.hands[self.turn(state) - 1]

    def to_move(self, state):
        return CHANCE if len(self.hand(state)) < 3 else self.turn(state)

    def odds(self, state):
        return deck_odds(state.deck, Draw)

    def legal(self, state):
        if state.result or self.to_move(state) == CHANCE:
            return () if state.result else self.odds(state).moves
        return [kind(n) for kind in (Play, Discard, Give) for n in sorted({*self.hand(state)})]

    def decide(self, state, move):
        if move not in self.legal(state):
            raise Refusal("not-now", "that is not on offer")
        seat, card = self.turn(state), move.card
        if isinstance(move, Draw):
            return [Drew(seat, card)]
        left = seat % len(self.seats) + 1
        event = {
            Play: Laid(seat, card),
            Discard: Discarded(seat, card),
            Give: Gave(seat, left, card),
        }[type(move)]
        is_last = state.turns == 4
        return [event, Result.of_scores(self.evolve(state, event).scores)] if is_last else [event]

    def evolve(self, state, event):
        if isinstance(event, Result | Murmured):
            return replace(state, result=event) if isinstance(event, Result) else state
        hands, scores, n = [*state.hands], [*state.scores], event.seat - 1
        if isinstance(event, Drew):
            hands[n] += (event.card,)
            return replace(state, deck=without(state.deck, event.card), hands=tuple(hands))
        # Of another's hand, a side holds only the backs and the cards that it passed on.
        place = hands[n].index(event.card) if event.card in hands[n] else 0
        rest = hands[n][:place] + hands[n][place + 1 :]
        hands[n] = rest if event.card else (None,) * len(rest)
        if isinstance(event, Gave):
            hands[event.to - 1] += (event.card,)
        if isinstance(event, Laid):
            scores[n] += event.card
        return Table(state.deck, tuple(hands), tuple(scores), state.turns + 1)

    def as_seen(self, event, seat, state):
        if isinstance(event, Drew | Discarded | Gave):
            knows = seat in (event.seat, getattr(event, "to", None))
            return event if knows else replace(event, card=None)
        return event

    def hidden_move(self, move):
        return f"{str(move).split()[0]} ?"

    def observe(self, state, seat):
        return [state.hands[seat - 1].count(card) for card in range(1, 10)]


class Throw(Move, frozen=True, tag="throw"):
    sign: str


class Thrown(Event, frozen=True, tag="thrown"):
    seat: Seat
    sign: str | None


class Fists(State, frozen=True):
    signs: tuple[tuple[int, str | None], ...] = ()


class NaiveRoshambo(AtOnce[Fists]):
    """Rock, paper, scissors, with nothing hidden."""

    name = "roshambo"
    event_types = (Thrown,)
    signs = ("rock", "paper", "scissors")

    def all_moves(self):
        return [*map(Throw, self.signs)]

    def empty_table(self):
        return Fists()

    def waiting(self, state):
        return [seat for seat in self.seats if seat not in dict(state.signs)]

    def legal_for(self, state, seat):
        return self.all_moves()

    def decide_for(self, state, seat, move):
        if move not in self.legal_for(state, seat):
            raise Refusal("not-now", "that is not on offer")
        thrown = Thrown(seat, move.sign)
        return [thrown, self.judged([*state.signs, (seat, move.sign)])] if state.signs else [thrown]

    def judged(self, signs):
        first, second = (self.signs.index(sign) for _seat, sign in sorted(signs))
        return Result("draw") if first == second else Result("win", ((first - second) % 3,))

    def evolve(self, state, event):
        if isinstance(event, Result):
            return replace(state, result=event)
        return Fists(tuple(sorted([*state.signs, (event.seat, event.sign)])))


class Roshambo(NaiveRoshambo):
    def as_seen(self, event, seat, state):
        is_hidden = isinstance(event, Thrown) and event.seat != seat
        return Thrown(event.seat, None) if is_hidden else event
