import pytest

from eventcore.games.ed_and_wolf.rules import events as e

from .positions import GAME, at, bench


def owner(object, map="well:EW", **ed):
    return at(map, ed={"objects": object, **ed})


def test_a_purchase_costs_any_two_crystals_and_is_the_whole_turn():
    buyer = at(ed={"crystals": "blue green"}, wolf={"objects": "clock"})
    buyer.when("buy keys blue blue").then_refused("lacking")
    buyer.when("buy clock blue green").then_refused("not-in-suitcase")
    buyer.when("buy keys blue green").then(
        e.ObjectBought(1, "keys", ("blue", "green")), e.TurnBegan(2)
    )


@pytest.mark.parametrize("first", ["go east", "fly maze"])
def test_a_purchase_must_be_the_first_move_of_its_turn(first):
    buyer = at("well:E maze", ed={"crystals": "blue blue", "hand": "bertha"}).after(first)
    buyer.when("buy keys blue blue").then_refused("buy-first")
    assert not GAME.view(buyer.state)["may_buy"]


@pytest.mark.parametrize(("step", "stack"), [("explore", "maze"), ("stay", "")])
def test_the_view_says_that_it_is_too_late_to_buy_once_the_step_is_begun(step, stack):
    turn = at(stack=stack)
    assert GAME.view(turn.state)["may_buy"]
    assert not GAME.view(turn.after(step).state)["may_buy"]


def test_saving_a_plant_rules_out_a_purchase_in_that_turn():
    buyer = at(ed={"crystals": "black blue blue green", "objects": "magnifier"})
    buyer.after("save moss", "plant iris").when("buy keys blue blue").then_refused("buy-first")


def test_the_buyer_moves_again_when_the_other_loses_a_turn():
    buyer = at(ed={"crystals": "blue blue"}, wolf={"turns_to_lose": 1}).when("buy keys blue blue")
    buyer.then(e.ObjectBought(1, "keys", ("blue", "blue")), e.TurnLost(2), e.TurnBegan(1))


def test_glasses_double_a_crystal_only_as_the_very_next_move_and_only_once():
    walker = owner("glasses", "well:E maze").when("use glasses").then_refused("not-arrived")
    walker.after("go east")
    walker.when("use glasses").then(
        e.ObjectUsed(1, "glasses"), e.CrystalGained(1, "green", "glasses")
    )
    walker.when("use glasses").then_refused("used-up")
    late = owner("glasses", "well:E maze").after("go east", "draw", "card double")
    late.when("use glasses").then_refused("not-arrived")


def test_glasses_work_after_a_flight():
    flier = owner("glasses", "well:E maze", hand="bertha").after("fly maze")
    flier.when("use glasses").then(
        e.ObjectUsed(1, "glasses"), e.CrystalGained(1, "green", "glasses")
    )


@pytest.mark.parametrize(
    "moves",
    [
        ["use matches", "go east", "stop"],
        ["go east", "use lantern maze well"],
        ["go east", "save moss", "plant iris"],
    ],
)
def test_any_move_after_arriving_ends_the_chance_to_use_the_glasses(moves):
    walker = owner("glasses lantern magnifier matches", "well:E maze", crystals="black")
    walker.after(*moves).when("use glasses").then_refused("not-arrived")


def test_staying_is_not_arriving():
    stuck = at("well:E brook", ed={"objects": "glasses"}, stack="").after("stay")
    stuck.when("use glasses").then_refused("not-arrived")


def test_glasses_need_the_colour_in_the_supply():
    walker = at("well:E maze", ed={"objects": "glasses"}, supply="green").after("go east")
    walker.when("use glasses").then_refused("supply-empty")


def test_glasses_work_during_extra_steps_and_after_them():
    steps = owner("glasses matches", "well:E maze").after("use matches", "go east")
    assert steps.legal == ["go west", "use glasses", "stop"]
    assert "use glasses" in steps.after("go west").legal


def test_no_other_power_works_during_extra_steps():
    steps = owner("chalks glasses matches", "well:E maze").after("use matches")
    assert steps.legal == ["go east", "stop"]
    steps.after("go east").when("use chalks").then_refused("steps-first")
    steps.when("use glasses").then(
        e.ObjectUsed(1, "glasses"), e.CrystalGained(1, "green", "glasses")
    )


def test_matches_give_extra_steps_that_do_not_replace_the_turns_step():
    owner("matches").when("use matches").then_refused("no-step")
    steps = owner("matches", "well:E maze").when("use matches")
    steps.then(e.ObjectUsed(1, "matches"), e.StepsBegan(1, 2))
    steps.when("go east").then(e.Hurried(1, "east", "maze", 1), bench("green"))
    assert steps.after("stop").legal == ["go west", "explore"]


@pytest.mark.parametrize("object", ["chalks", "treasures"])
def test_chalks_and_treasures_swap_and_are_used_up_even_by_stopping(object):
    owner(object, crystals="").when(f"use {object}").then_refused("no-swap")
    swaps = owner(object).when(f"use {object}").then(e.ObjectUsed(1, object), e.SwapsBegan(1, 2))
    swaps.after("stop").when(f"use {object}").then_refused("used-up")


def test_using_one_object_leaves_the_others_fresh():
    owner("chalks treasures", used="chalks").when("use treasures").then(
        e.ObjectUsed(1, "treasures"), e.SwapsBegan(1, 2)
    )


def test_a_power_needs_its_object():
    at().when("use chalks").then_refused("lacking")


def test_the_lantern_swaps_two_tiles_with_their_rotations_and_figures():
    lantern = owner("lantern", "well:W maze@90:E brook")
    lantern.when("use lantern hall maze").then_refused("not-placed")
    lantern.when("use lantern maze well").then(
        e.ObjectUsed(1, "lantern"), e.TilesSwapped(1, "maze", "well")
    )
    swapped = at("maze@90:E well:W brook").state
    assert lantern.state.map.named == swapped.map.named
    assert lantern.state.here() == swapped.here()


def test_the_lantern_keeps_the_house_valid():
    lantern = owner("lantern", "well:E hall kitchen maze")
    lantern.when("use lantern kitchen maze").then_refused("house-shape")
    assert {"use lantern kitchen well", "use lantern hall kitchen"} <= {*lantern.legal}


def test_the_magnifier_reveals_unseen_discards_then_resolves_one_again():
    owner("magnifier").when("use magnifier").then_refused("no-discards")
    search = owner("magnifier", time=19).when("use magnifier")
    search.then(e.ObjectUsed(1, "magnifier"), e.SearchBegan(1, 2))
    search.when("reveal double").then(e.CardRevealed(1, "double", 1))
    search.after("reveal mess").when("reuse hurry").then_refused("not-discarded")
    search.when("reuse double").then(
        e.CardReused(1, "double", False), e.CrystalGained(1, "blue", "double")
    )
    assert search.state.player().discards == ("double", "mess")


def test_the_magnifier_returns_a_keepable_card_to_the_hand():
    search = owner("magnifier", discards="bertha").after("use magnifier").when("reuse bertha")
    ed = search.then(e.CardReused(1, "bertha", True)).state.player()
    assert (ed.hand, ed.discards) == (("bertha",), ())


def test_the_step_is_still_made_after_the_magnifier_empties_the_deck():
    search = owner("magnifier", "well:E maze", time=1, unseen="mess", discards="ditch")
    search.after("use magnifier", "reuse ditch").when("end").then_refused("step-first")
    assert search.after("go east").legal == ["end"]
