import json
from inspect import signature

import pytest

from cli.commands.groups import FlagGroup, for_typer


class Inner(FlagGroup, frozen=True):
    size: int = 1


class Outer(FlagGroup, frozen=True):
    name: str = ""
    inner: Inner = Inner()


def test_a_group_is_spread_into_flags_and_put_together_again():
    taken = []

    def command(outer: Outer, loud: bool = False):
        taken.append((outer, loud))

    spread = for_typer(command)
    assert [*signature(spread).parameters] == ["name", "size", "loud"]
    spread(name="Ana", size=3, loud=True)
    assert taken == [(Outer("Ana", Inner(3)), True)]


def test_two_flags_of_one_name_are_refused():
    def command(inner: Inner, size: str): ...

    with pytest.raises(ValueError, match="size"):
        for_typer(command)


@pytest.mark.parametrize("line", ["-vv show none --log-json", "--log-json -v show none -v"])
def test_options_before_and_after_the_command_add_up(run, line):
    diagnostics = run(*line.split(), status=2).err.splitlines()[:-1]
    assert "command failed" in [json.loads(each)["event"] for each in diagnostics]
