"""Who may see what. docs/secrets.md has examples."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, wraps
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Final,
    Generic,
    Literal,
    NamedTuple,
    NewType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Struct, inspect
from msgspec.structs import replace

from eventcore.rules.values import SPECTATOR, Event, Move, S


class SeenBy:
    """Only the seats in these fields of the event may see it. With no field, nobody may."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields

    def admits(self, seat: int, event: Event) -> bool:
        for field in self.fields:
            named = getattr(event, field)
            is_one = isinstance(named, int | None)
            if seat != SPECTATOR and (seat == named if is_one else seat in named):
                return True
        return False


class HiddenFrom(SeenBy):
    """Every seat may see it except those in these fields, as when a hand faces outwards."""

    def admits(self, seat: int, event: Event) -> bool:
        return seat != SPECTATOR and not super().admits(seat, event)


EVERYBODY: Final = "everybody"
"""`seen_by = EVERYBODY` marks an event that is meant to tell of a secret, as a clue is."""

if TYPE_CHECKING:
    from typing import Annotated as Secret  # A checker accepts a call only inside `Annotated`.
else:

    class Secret:
        """`Secret[Card, SeenBy("seat")]` is a field that holds None for all who may not see it."""

        def __class_getitem__(cls, arguments):
            match arguments:
                case (kind, SeenBy() as audience):
                    return Annotated[Union[kind, None], audience]  # noqa: UP007
            raise TypeError('write Secret[TYPE, SeenBy("FIELD")], or SeenBy() for nobody')


__all__ = ["EVERYBODY", "HiddenFrom", "Secrecy", "Secret", "SeenBy", "keep_secrets"]


class Mask(NamedTuple):
    """What hides a field, each item of a field, or with no `field` the whole event."""

    field: str | None
    audience: SeenBy
    hidden_type: Any = None
    is_for_each_item: bool = False


class _ByDefault(tuple[type[Event], ...]):
    """`reveals` that the game did not list itself, so that a variant's are worked out afresh."""


class Secrecy(Generic[S]):
    """All of this follows from the `Secret` fields of the events. Define a part to change it."""

    reveals: ClassVar[tuple[type[Event], ...]] = _ByDefault()
    """The events that can tell a seat what was hidden from it. Safe undo stops at them.

    By default they are all that hold a type which some event keeps secret. A list of your own
    replaces those. An event with `seen_by = EVERYBODY` is added in either case.
    """

    __masks__: ClassVar[Mapping[type[Event], Sequence[Mask]]] = {}

    def as_seen(self, event: Event, seat: int, state: S) -> Event | None:
        """An event as a seat or a `SPECTATOR` sees it. `state` is the whole position before it.

        None hides it altogether. A seat's position is the fold of these, and is all that it gets.
        Define it to hide what the types cannot say. `Secret` fields stay hidden whatever it gives.
        """
        return _masked(event, event, seat, self.__masks__.get(type(event), ()))

    def hidden_move(self, move: Move) -> str:
        """What a seat is told of another's move, when it sees only a part of what followed."""
        return "?"

    @property
    def has_secrets(self) -> bool:
        return bool(self.__masks__) or type(self).as_seen is not Secrecy.as_seen


def keep_secrets(
    game: type[Secrecy[Any]], events: Sequence[type[Event]], others: Iterable[type[Struct]]
) -> None:
    """Gives a game's class what follows from its events. `others` are its moves and its state."""
    for kind in others:
        with suppress(NameError):  # These are never decoded, so their types need not resolve.
            _refuse_secrets_in(kind)
    masks = {kind: _masks_of(kind) for kind in events}
    game.reveals = _reveals(game.reveals, masks)
    if not any(masks.values()):
        return
    game.__masks__ = masks
    if game.as_seen is not Secrecy.as_seen:
        setattr(game, "as_seen", _also_masked(game.as_seen))  # noqa: B010


def _reveals(
    listed: object, masks: Mapping[type[Event], Sequence[Mask]]
) -> tuple[type[Event], ...]:
    clues = [kind for kind in masks if getattr(kind, "seen_by", None) == EVERYBODY]
    if isinstance(listed, _ByDefault):
        return _ByDefault(dict.fromkeys([*_revealing(masks), *clues]))
    if not isinstance(listed, Iterable):
        raise TypeError("`reveals` is a tuple of events; for one, write `reveals = (Shown,)`")
    return tuple(dict.fromkeys([*listed, *clues]))


def _also_masked(own: Callable[..., Event | None]) -> Callable[..., Event | None]:
    @wraps(own)
    def as_seen(game: Secrecy[S], event: Event, seat: int, state: S) -> Event | None:
        if (seen := own(game, event, seat, state)) is None:
            return None
        # The game may have hidden the very field that says who may see.
        whole = event if type(seen) is type(event) else seen
        return _masked(seen, whole, seat, game.__masks__.get(type(seen), ()))

    return as_seen


def _masked(seen: Event, whole: Event, seat: int, masks: Sequence[Mask]) -> Event | None:
    for field, audience, _type, is_for_each_item in masks:
        if not audience.admits(seat, whole):
            if field is None:
                return None
            back = (None,) * len(getattr(seen, field)) if is_for_each_item else None
            seen = replace(seen, **{field: back})
    return seen


def _refuse_secrets_in(kind: type[Struct]) -> None:
    for field, hint in _fields(kind).items():
        if any(map(_audience, _parts(hint, opens_events=False))):
            raise TypeError(
                f"{kind.__name__}.{field} cannot be a Secret, because only an event's field can; "
                "mark the field of the event that tells it"
            )


@cache
def _masks_of(kind: type[Event]) -> list[Mask]:
    """Raises `TypeError` for a secret that would not be kept."""
    masks, fields = [], _fields(kind)
    if isinstance(audience := getattr(kind, "seen_by", None), SeenBy):
        masks.append(Mask(None, audience))
    elif audience != EVERYBODY and _is_mistyped(kind):
        raise TypeError(f'in {kind.__name__}, write `seen_by = SeenBy("FIELD")`, with no type')
    for field, hint in fields.items():
        is_tuple = get_origin(hint) is tuple and get_args(hint)[1:] == (...,)
        if audience := _audience(hint):
            masks.append(Mask(field, audience, hint.__origin__))
        elif is_tuple and (audience := _audience(item := get_args(hint)[0])):
            masks.append(Mask(field, audience, item.__origin__, is_for_each_item=True))
        elif any(map(_audience, _parts(hint))):
            raise TypeError(
                f"{kind.__name__}.{field} has a Secret too deep inside it; "
                "make the whole field a Secret, or each item of a tuple[..., ...]"
            )
    for name in (name for mask in masks for name in mask.audience.fields):
        if name not in fields:
            raise TypeError(f"{kind.__name__} has no field `{name}` to say who may see it")
        if not _holds_seats(inspect.type_info(fields[name])):
            raise TypeError(f"{kind.__name__}.{name} must hold a seat or seats, to say who may see")
    return masks


def _is_mistyped(kind: type[Event]) -> bool:
    """Whether it has a `seen_by` that would hide nothing. A field may have that name, though."""
    if "seen_by" in kind.__struct_fields__:
        return any(isinstance(default, SeenBy) for default in kind.__struct_defaults__)
    return isinstance(getattr(kind, "seen_by", None), str | tuple | type)


def _revealing(masks: Mapping[type[Event], Sequence[Mask]]) -> tuple[type[Event], ...]:
    """The events that only some see, and those with a type that is a secret in any event."""
    hidden = [each for some in masks.values() for m in some for each in _plain(m.hidden_type)]
    return tuple(
        kind
        for kind in masks
        if masks[kind] or any(each in hidden for h in _fields(kind).values() for each in _plain(h))
    )


@cache
def _fields(kind: type) -> dict[str, Any]:
    """The types of the fields of a Struct, a dataclass, a named tuple or the like."""
    hints = get_type_hints(kind, include_extras=True)
    return {name: hints[name] for name in getattr(kind, "__struct_fields__", hints)}


def _audience(hint: Any) -> SeenBy | None:
    notes = getattr(hint, "__metadata__", ())
    return next((note for note in notes if isinstance(note, SeenBy)), None)


def _parts(hint: Any, outer: tuple[Any, ...] = (), opens_events: bool = True) -> Iterator[Any]:
    """A type, and all the types inside it."""
    yield hint
    is_event = isinstance(hint, type) and issubclass(hint, Event)
    if hint not in outer and (opens_events or not is_event):
        for each in _inside(hint):
            yield from _parts(each, (*outer, hint), opens_events)


def _inside(hint: Any) -> Sequence[Any]:
    origin = get_origin(hint)
    if origin is Literal:
        return ()
    if origin is Annotated or isinstance(hint, NewType):
        # A bounded or named number, such as `Seat`, is a type of its own and not just an `int`.
        base = hint.__origin__ if origin else hint.__supertype__
        return () if base in (int, str) else (base,)
    kind = origin or hint
    if hasattr(kind, "__value__"):  # It was written as `type Name = ...`.
        return (kind.__value__, *get_args(hint))
    return (*(_fields(kind).values() if isinstance(kind, type) else ()), *get_args(hint))


def _holds_seats(kind: inspect.Type) -> bool:
    """A name or a colour never equals a seat, so `HiddenFrom` it would hide nothing."""
    match kind:
        case inspect.UnionType(types=inner) | inspect.TupleType(item_types=inner):
            return all(map(_holds_seats, inner))
        case inspect.CollectionType(item_type=item) | inspect.Metadata(type=item):
            return _holds_seats(item)
        case inspect.LiteralType(values=values):
            return all(isinstance(value, int) for value in values)
        case inspect.EnumType(cls=enum):
            return issubclass(enum, int)
    return isinstance(kind, inspect.IntType | inspect.NoneType)


def _plain(hint: Any) -> list[Any]:
    """The types inside one that are not mere containers."""
    containers = (tuple, list, dict, frozenset, Union, UnionType)
    return [
        part
        for part in _parts(hint)
        if get_origin(part) not in containers and part not in (None, NoneType, ...)
    ]
