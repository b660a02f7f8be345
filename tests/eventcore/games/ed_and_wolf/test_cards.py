import pytest

from eventcore.games.ed_and_wolf.rules import events as e

from .positions import GAME, at, bench, drawing, drawn


def test_a_card_is_drawn_by_its_copies_from_those_unseen():
    turn = at(step="draw", ed={"unseen": "double double mess", "time": 3}).after("draw")
    odds = GAME.odds(turn.state)
    assert (odds.source, turn.legal, odds.weights) == (
        "time-1",
        ["card double", "card mess"],
        (2, 1),
    )
    turn.when("card ditch").then_refused("already-seen")


@pytest.mark.parametrize("card", ["brilliant", "bertha"])
def test_keepable_cards_go_to_the_hand_and_are_not_time(card):
    ed = drawing(card).then(drawn(card)).state.player()
    assert (ed.hand, ed.discards, ed.time) == ((card,), (), 20)


def test_any_other_card_goes_from_the_deck_to_the_discard_pile():
    ed = {"unseen": "double double mess", "time": 3, "discards": "hurry"}
    after = drawing("double", ed=ed).after("card double").state.player()
    assert (after.unseen, after.discards) == (("double", "mess"), ("double", "hurry"))


@pytest.mark.parametrize("colour", ["black", "blue", "green", "yellow"])
def test_an_experiment_gives_its_crystal_if_the_supply_has_one(colour):
    card = f"experiment-{colour}"
    drawing(card).then(drawn(card), e.CrystalGained(1, colour, "experiment"))
    drawing(card, supply="").then(drawn(card), e.CrystalMissed(1, colour, "experiment"))


def test_double_gives_the_tiles_crystal():
    drawing("double", "well maze:E").then(drawn("double"), e.CrystalGained(1, "green", "double"))


def test_change_colour_gives_two_swaps_which_end_by_themselves():
    swaps = drawing("change-colour", supply="green black")
    swaps.then(drawn("change-colour"), e.SwapsBegan(1, 2))
    swaps.when("swap green black").then_refused("lacking")
    swaps.when("swap blue yellow").then_refused("supply-empty")
    swaps.when("swap blue green").then(e.Swapped(1, "blue", "green", 1))
    assert swaps.when("swap green blue").then(e.Swapped(1, "green", "blue", 0)).legal == ["end"]


@pytest.mark.parametrize("card", ["change-colour", "hurry"])
def test_stop_must_be_played_when_there_is_no_swap_or_step(card):
    turn = drawing(card, ed={"crystals": ""}).after(f"card {card}")
    assert turn.legal == ["stop"]
    assert turn.when("stop").then(e.Stopped(1)).legal == ["end"]


def test_hurry_gives_two_steps_free_of_tolls():
    steps = drawing("hurry", "well maze:E thicket orchard").then(drawn("hurry"), e.StepsBegan(1, 2))
    steps.when("explore").then_refused("steps-first")
    steps.when("go east").then(e.Hurried(1, "east", "thicket", 1), bench("black"))
    steps.when("go east").then(e.Hurried(1, "east", "orchard", 0), bench("green"))
    assert steps.legal == ["end"]


def test_walls_block_extra_steps_unless_you_own_bertha():
    drawing("hurry", "well:E brook").after("card hurry").when("go east").then_refused("wall")
    ghost = drawing("hurry", "well:E brook", ed={"objects": "bertha"}).after("card hurry")
    ghost.when("go east").then(e.Hurried(1, "east", "brook", 1), bench("blue"))


@pytest.mark.parametrize(
    ("card", "time", "lost"), [("ditch", 21, 1), ("lost-time", 21, 2), ("lost-time", 2, 1)]
)
def test_ditch_and_lost_time_discard_as_many_cards_as_there_are(card, time, lost):
    drawing(card, ed={"time": time}).then(
        drawn(card, time - 1), e.TimeLost(1, lost, card, time - 1 - lost)
    )


def test_lost_time_is_the_drawers_alone():
    table = drawing("ditch", "well:W maze:E", wolf={"time": 5}).after("card ditch").state
    assert [(p.tile, p.time) for p in table.players] == [("maze", 19), ("well", 5)]


def test_a_ditch_as_the_last_card_takes_nothing_more():
    drawing("ditch", ed={"time": 1}).then(drawn("ditch", 0))


@pytest.mark.parametrize(
    ("card", "guard"),
    [
        ("ditch", "clock"),
        ("lost-time", "clock"),
        ("darkness", "lantern"),
        ("darkness", "matches"),
        ("locked-door", "keys"),
        ("locked-door", "bertha"),
        ("brambles", "trimmer"),
    ],
)
def test_an_object_guards_against_its_card(card, guard):
    drawing(card, ed={"objects": guard}).then(drawn(card), e.Protected(1, card, guard))


def test_used_matches_still_guard_against_darkness():
    drawing("darkness", ed={"objects": "matches", "used": "matches"}).then(
        drawn("darkness"), e.Protected(1, "darkness", "matches")
    )


def test_the_bertha_card_opens_no_locked_door():
    drawing("locked-door", ed={"hand": "bertha"}).then(
        drawn("locked-door"), e.HazardMet(1, "locked-door")
    )


@pytest.mark.parametrize("card", ["darkness", "locked-door", "brambles"])
def test_a_hazard_costs_a_turn_or_a_crystal(card):
    hazard = drawing(card).then(drawn(card), e.HazardMet(1, card))
    assert hazard.legal == ["skip", "return blue"]
    hazard.when("return green").then_refused("lacking")
    hazard.when("return blue").then(e.CrystalReturned(1, "blue", card))
    drawing(card).after(f"card {card}").when("skip").then(e.SkipChosen(1, card))


def test_a_returned_crystal_goes_from_its_owner_to_the_supply():
    hazard = drawing("darkness", ed={"crystals": "black green"}, supply="yellow")
    table = hazard.after("card darkness", "return green").state
    assert [player.crystals for player in table.players] == [("black",), ("blue",)]
    assert table.supply == ("green", "yellow")


@pytest.mark.parametrize("card", ["mess", "thief-6"])
def test_mess_and_thieves_take_nothing_from_a_player_with_no_object(card):
    drawing(card).then(drawn(card), e.Protected(1, card, None))


def test_mess_takes_an_object_of_your_choice_which_is_fresh_again():
    mess = drawing("mess", ed={"objects": "chalks keys", "used": "chalks"})
    mess.then(drawn("mess"), e.ObjectDemanded(1, "mess"))
    mess.when("surrender clock").then_refused("lacking")
    mess.when("surrender chalks").then(e.ObjectSurrendered(1, "chalks", "mess"))
    assert "chalks" in mess.state.suitcase
    assert mess.state.player().used == ()


@pytest.mark.parametrize("strength", [3, 4, 5, 6])
def test_a_thief_takes_an_object_on_a_roll_below_his_strength(strength):
    card = f"thief-{strength}"

    def rolling(pips):
        thief = drawing(card, ed={"objects": "keys"})
        return thief.then(drawn(card), e.ThiefCame(1, card, strength)).when(f"die {pips}")

    rolling(strength).then(e.DieRolled(1, strength, True))
    rolling(strength - 1).then(e.DieRolled(1, strength - 1, False), e.ObjectDemanded(1, card))


def test_a_drawn_thief_cannot_be_dodged_by_a_free_move():
    robbed = drawing("thief-6", ed={"objects": "magnifier", "crystals": "green black"})
    robbed.after("card thief-6", "die 1").when("save moss").then_refused("surrender-first")


def test_an_answer_to_a_card_is_refused_when_no_card_asks_for_it():
    for move in ("skip", "return blue", "stop", "swap blue green"):
        at().when(move).then_refused("not-called-for")
