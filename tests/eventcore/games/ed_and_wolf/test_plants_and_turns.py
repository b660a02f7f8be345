import pytest

from eventcore import CHANCE, Result, load_game
from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.testing import given

from .positions import GAME, at, bench, drawing, drawn

MUST_REACH = load_game("ed-and-wolf", options={"must_reach_room": True})
FERN = ("black", "blue", "green", "green")


def ending(map="well eds-room", *, ed=None, wolf=None, **table):
    """Wolf is out, and Ed ends his last turn."""
    ed, wolf = {"time": 0, **(ed or {})}, {"time": 0, "is_out": True, **(wolf or {})}
    return at(map, ed=ed, wolf=wolf, step="end", **table).when("end")


def test_a_game_opens_on_the_well_with_a_blue_crystal_each_and_three_plants():
    opening = given(GAME, "plant fern", "plant moss").when("explore").then_refused("plant-first")
    opening.when("plant fern").then_refused("already-seen")
    opening.when("plant iris").then(e.PlantShown("iris", ("blue", "yellow", "chalks")))
    assert opening.legal == ["explore"]
    assert [(p.tile, p.crystals, p.time) for p in opening.state.players] == [
        ("well", ("blue",), 21)
    ] * 2


def test_chance_turns_plants_tiles_and_cards_and_the_player_does_the_rest():
    turn = given(GAME, "plant fern")
    moves = ["plant moss", "plant iris", "explore", "tile maze", "place east 0", "draw"]
    movers = [GAME.to_move(turn.after(move).state) for move in [*moves, "card double", "end"]]
    assert movers == [CHANCE, 1, CHANCE, 1, 1, CHANCE, 1, 2]


def test_the_map_grows_from_the_well_at_its_origin():
    assert [(tile.name, tile.cell) for tile in GAME.start().map.tiles] == [("well", (0, 0))]


def test_an_action_turn_is_a_step_a_card_and_the_end():
    turn = at("well:E maze").when("draw").then_refused("step-first")
    turn.after("go east").when("end").then_refused("draw-first")
    turn.after("draw", "card double").when("draw").then_refused("one-card")
    turn.when("end").then(e.TurnBegan(2))


def test_saving_pays_the_cost_and_a_new_plant_is_turned_at_once():
    saver = at(ed={"crystals": " ".join(FERN)})
    saver.when("save sunflower").then_refused("lacking")
    saver.when("save lotus").then_refused("not-on-display")
    saver.when("save fern").then(e.PlantSaved(1, "fern", FERN, (), ()))
    assert GAME.odds(saver.state).source == "plants"
    assert saver.after("plant iris").legal == ["explore"]


def test_a_used_object_pays_for_a_plant_and_is_fresh_in_the_suitcase():
    saver = at(ed={"crystals": "black green", "objects": "magnifier", "used": "magnifier"})
    saver.when("save moss").then(e.PlantSaved(1, "moss", ("black", "green"), ("magnifier",), ()))
    assert "magnifier" in saver.state.suitcase
    assert saver.state.player().used == ()


def test_a_brilliant_card_covers_an_item_whether_or_not_you_own_it():
    cover = "save moss without magnifier"
    at(ed={"crystals": "black green"}).when(cover).then_refused("no-brilliant-card")
    for objects in ("", "magnifier"):
        saver = at(ed={"crystals": "black green", "hand": "brilliant", "objects": objects})
        saver.when(cover).then(e.PlantSaved(1, "moss", ("black", "green"), (), ("magnifier",)))
        ed = saver.state.player()
        assert (ed.objects, ed.hand, ed.discards) == (tuple(objects.split()), (), ("brilliant",))


def test_no_plant_is_turned_when_none_is_left():
    saver = at(ed={"crystals": " ".join(FERN)}, unseen_plants="").after("save fern")
    assert saver.legal == ["explore"]


@pytest.mark.parametrize(
    ("ed", "wolf", "events"),
    [
        (0, 1, [e.TurnLost(2), e.TurnBegan(1)]),
        (1, 0, [e.TurnBegan(2)]),
        (1, 1, [e.TurnLost(2), e.TurnLost(1), e.TurnBegan(2)]),
    ],
)
def test_a_lost_turn_is_passed_over(ed, wolf, events):
    turn = at(ed={"turns_to_lose": ed}, wolf={"turns_to_lose": wolf}, step="end")
    turn.when("end").then(*events)


def test_a_turn_is_lost_only_once():
    turn = at("well:E maze", wolf={"turns_to_lose": 1}, step="end").after("end")
    turn.after("go east", "draw", "card double").when("end").then(e.TurnBegan(2))
    assert [player.tile for player in turn.state.players] == ["maze", "well"]


def test_a_player_who_goes_out_takes_no_turn_that_the_other_loses():
    at(ed={"time": 0}, wolf={"turns_to_lose": 1}, step="end").when("end").then(
        e.WentOut(1, 0), e.TurnLost(2), e.TurnBegan(2)
    )


def test_a_player_with_no_time_goes_out_and_the_other_goes_on_alone():
    turn = at(ed={"time": 0}, step="end").when("end").then(e.WentOut(1, 0), e.TurnBegan(2))
    turn.after("explore", "tile maze", "place east 0", "draw", "card darkness", "skip")
    turn.when("end").then(e.TurnLost(2), e.TurnBegan(2))


def test_going_out_leaves_the_other_player_as_they_were():
    table = at("well:E maze:W", ed={"time": 0}, step="end").after("end").state
    assert [(p.tile, p.is_out) for p in table.players] == [("well", True), ("maze", False)]


def test_the_last_card_drawn_in_eds_room_earns_a_plant_after_the_end():
    last = drawing("bertha", "well eds-room:E", ed={"time": 1})
    last.then(drawn("bertha", 0), e.FreePlantEarned(1)).after("fly well")
    last.when("end").then(e.RescueBegan(1))
    last.when("rescue lotus").then_refused("not-on-display")
    last.when("rescue fern").then(e.PlantRescued(1, "fern"), e.WentOut(1, 1), e.TurnBegan(2))


def test_the_rescued_plant_leaves_the_display_and_counts_with_those_already_saved():
    last = ending(ed={"has_free_plant": True, "plants": "lotus"}, wolf={"plants": "iris"})
    table = last.after("end", "rescue fern").state
    assert [player.plants for player in table.players] == [("fern", "lotus"), ("iris",)]
    assert (table.display, table.player().has_free_plant) == (("moss", "sunflower"), False)


@pytest.mark.parametrize("time", [2, 21])
def test_an_earlier_card_drawn_in_eds_room_earns_nothing(time):
    early = drawing("bertha", "well eds-room:E", ed={"time": time}).then(drawn("bertha", time - 1))
    early.when("rescue fern").then_refused("no-free-plant")


def test_a_card_reused_in_eds_room_with_an_empty_deck_earns_nothing():
    ed = {"time": 0, "unseen": "", "discards": "ditch", "objects": "magnifier"}
    search = at("well eds-room:E", ed=ed, step="end").after("use magnifier")
    search.when("reuse ditch").then(e.CardReused(1, "ditch", False))


@pytest.mark.parametrize("card", ["ditch", "lost-time"])
def test_the_last_card_discarded_in_eds_room_earns_it_too(card):
    drawing(card, "well eds-room:E", ed={"time": 2}).then(
        drawn(card, 1), e.TimeLost(1, 1, card, 0), e.FreePlantEarned(1)
    )


def test_so_does_the_last_card_paid_to_step_in():
    at("well maze:E eds-room", ed={"time": 1}).when("go east").then(
        e.TimeLost(1, 1, "toll", 0),
        e.Walked(1, "east", "eds-room"),
        bench("yellow"),
        e.FreePlantEarned(1),
    )


def test_arriving_after_the_last_card_earns_nothing():
    late = drawing("hurry", "well:E eds-room", ed={"time": 1})
    late.after("card hurry", "go east", "stop").when("end").then(e.WentOut(1, 0), e.TurnBegan(2))


def test_with_no_plant_face_up_there_is_none_to_rescue():
    ending(ed={"has_free_plant": True}, display="", unseen_plants="").then(
        e.WentOut(1, 0), Result("draw")
    )


def test_the_game_ends_with_no_further_plant():
    last = ending(ed={"has_free_plant": True}).after("end", "rescue fern")
    assert (last.state.result, last.legal) == (Result("win", (1,)), [])
    last.when("end").then_refused("game-over")


@pytest.mark.parametrize(
    ("wolfs", "result"),
    [("", Result("win", (1,))), ("iris", Result("draw")), ("iris rose", Result("win", (2,)))],
)
def test_more_plants_win_and_equal_numbers_draw(wolfs, result):
    ending(ed={"plants": "lotus"}, wolf={"plants": wolfs}).then(e.WentOut(1, 1), result)


def test_both_lose_if_eds_room_was_never_placed():
    ending("well hall", ed={"plants": "lotus"}).then(e.WentOut(1, 1), Result("nobody"))


@pytest.mark.parametrize(
    ("ed", "wolf", "result"),
    [
        (True, True, Result("win", (1,))),
        (False, True, Result("win", (2,))),
        (False, False, Result("nobody")),
    ],
)
def test_with_must_reach_room_only_those_who_have_been_there_can_win(ed, wolf, result):
    ending(
        ed={"plants": "lotus", "has_reached_room": ed},
        wolf={"has_reached_room": wolf},
        game=MUST_REACH,
    ).then(e.WentOut(1, 1), result)


def test_any_arrival_reaches_the_room():
    flier = at("well:E eds-room", ed={"hand": "bertha"}).after("fly eds-room", "go west")
    assert flier.state.player().has_reached_room


def test_arriving_anywhere_else_does_not():
    assert not at("well:E maze eds-room").after("go east").state.player().has_reached_room
