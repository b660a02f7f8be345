"""A game for partners, in which everybody throws a die once and may throw it again."""

from eventcore import (
    CHANCE,
    Die,
    Event,
    Game,
    Move,
    Result,
    Seat,
    State,
    decides,
    evolves,
)

DIE = Die.odds()


class Keep(Move):
    pass


class Again(Move):
    pass


class Threw(Event):
    face: int


class Banked(Event):
    seat: Seat
    face: int


class Spurned(Event):
    pass


class Table(State):
    banked: tuple[int, ...] = ()
    face: int = 0
    is_last_throw: bool = False


class Doubles(Game[Table]):
    """Four or six play in pairs, with partners opposite. Two, three or five play alone."""

    name = "doubles"
    seat_counts = range(2, 7)

    @property
    def teams(self):
        return {4: ((1, 3), (2, 4)), 6: ((1, 4), (2, 5), (3, 6))}.get(len(self.seats), ())

    def all_moves(self):
        return [Keep(), Again(), *DIE.moves]

    def empty_table(self):
        return Table()

    def to_move(self, table):
        return len(table.banked) + 1 if table.face else CHANCE

    def legal(self, table):
        return () if table.result else (Keep(), Again()) if table.face else DIE.moves

    def odds(self, table):
        return DIE

    @decides
    def die(self, table, move: Die):
        return self._bank(table, move.face) if table.is_last_throw else [Threw(move.face)]

    @decides
    def keep(self, table, move: Keep):
        return self._bank(table, table.face)

    @decides
    def again(self, table, move: Again):
        return [Spurned()]

    def _bank(self, table, face):
        faces = (*table.banked, face)
        ending = [self.ending(faces)] if len(faces) == len(self.seats) else []
        return [Banked(len(faces), face), *ending]

    def ending(self, faces):
        if not self.teams:
            return Result.of_scores(faces)
        return Result.of_teams(self.teams, [sum(faces[n - 1] for n in team) for team in self.teams])

    @evolves
    def threw(self, table, event: Threw):
        return Table(table.banked, event.face)

    @evolves
    def banked(self, table, event: Banked):
        return Table((*table.banked, event.face))

    @evolves
    def spurned(self, table, event: Spurned):
        return Table(table.banked, is_last_throw=True)
