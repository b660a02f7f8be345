"""A log's first line, and the limits of what may be hashed."""

import json
import time

import pytest

from eventcore import BadInput, Match
from eventcore.log.codec import check_hashable, encode, link_as_written


def header(**set_up):
    return Match.start("gardens", ["Ana", "Leo"], **set_up).history.header


def test_each_game_has_an_id_and_a_seed_of_its_own():
    first, second = header(), header()
    assert first.id != second.id
    assert first.seed != second.seed


def test_a_new_game_is_seeded_with_free_undo_and_hints():
    new = header()
    assert (new.chance, new.undo, new.hints) == ("seeded", "free", True)


def test_times_are_milliseconds_since_1970():
    assert header().time == pytest.approx(time.time() * 1_000, abs=60_000)


def test_a_line_as_it_was_written_gives_its_hash_without_being_parsed():
    new = header()
    assert link_as_written("", encode(new)) == new.hash


def test_a_game_may_have_a_hundred_tags():
    tags = {f"tag-{n}": "x" for n in range(100)}
    assert header(tags=tags).tags == tags
    with pytest.raises(BadInput, match="limit of 100"):
        header(tags=tags | {"another": "x"})


@pytest.mark.parametrize(
    ("within", "past"),
    [
        (2**53 - 1, 2**53),
        ({"a": [1 - 2**53]}, {"a": [-(2**53)]}),
        (json.loads("[" * 32 + "]" * 32), json.loads("[" * 33 + "]" * 33)),
    ],
    ids=["large", "small", "deep"],
)
def test_only_what_every_json_reader_keeps_exactly_is_hashed(within, past):
    check_hashable(within)
    with pytest.raises(ValueError, match=r"2\^53|limit of 32"):
        check_hashable(past)
