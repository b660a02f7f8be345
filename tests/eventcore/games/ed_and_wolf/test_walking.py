import pytest

from eventcore.games.ed_and_wolf.rules import events as e
from eventcore.games.ed_and_wolf.rules import map as maps

from .positions import GAME, at, bench


def sites(position):
    return {move.split()[1] for move in position.legal}


def test_a_step_gives_the_benchs_crystal_on_every_visit():
    there = (
        at("well:E orchard").when("go east").then(e.Walked(1, "east", "orchard"), bench("green"))
    )
    there.when("go west").then_refused("one-step")
    there.after(e.TurnBegan(1)).when("go west").then(e.Walked(1, "west", "well"), bench("blue"))


def test_an_empty_supply_gives_nothing():
    at("well:E orchard", supply="blue").when("go east").then(
        e.Walked(1, "east", "orchard"), e.CrystalMissed(1, "green", "bench")
    )


def test_a_step_needs_a_tile():
    at().when("go east").then_refused("no-tile")


@pytest.mark.parametrize(
    ("map", "objects", "toll"),
    [
        ("well maze:E orchard", "", 1),
        ("well maze:E thicket", "", 2),
        ("well maze:E thicket", "trimmer", 0),
        ("well thicket:E orchard", "", 1),
        ("well thicket:E orchard", "trimmer", 0),
        ("well cellar:E greenhouse", "", 2),
        ("well cellar:E greenhouse", "keys", 0),
        ("well cellar:E greenhouse", "bertha", 0),
        ("well cellar:E greenhouse", "trimmer", 2),
        ("well maze:E greenhouse", "keys", 1),
        ("well maze:E brook", "bertha", 1),
    ],
)
def test_each_obstacle_on_either_edge_costs_a_card_unless_an_object_opens_it(map, objects, toll):
    after = at(map, ed={"objects": objects}).after("go east").state.player()
    assert (after.time, after.unseen_discards()) == (21 - toll, toll)


@pytest.mark.parametrize("map", ["well:E brook", "well sundial@270:E orchard"])
def test_a_wall_on_either_edge_forbids_the_step(map):
    at(map, ed={"objects": "keys trimmer"}).when("go east").then_refused("wall")


def test_the_last_card_may_pay_a_toll_and_then_there_is_no_draw():
    at("well maze:E thicket", ed={"time": 1}).when("go east").then_refused("toll")
    paid = at("well maze:E thicket", ed={"time": 2}).when("go east")
    paid.then(e.TimeLost(1, 2, "toll", 0), e.Walked(1, "east", "thicket"), bench("black"))
    assert paid.when("draw").then_refused("no-time").legal == ["end"]


def test_exploring_lays_a_turned_tile_and_steps_onto_it():
    explorer = at().when("explore").then(e.Explored(1))
    explorer.when("tile thicket").then(e.TileDrawn(1, "thicket"))
    assert len(explorer.legal) == 16
    explorer.when("place east 90").then(
        e.TilePlaced("thicket", 1, 0, 90, "garden", "black", ("hedge", "open", "brambles", "open")),
        e.Walked(1, "east", "thicket"),
        bench("black"),
    )


def test_the_last_card_may_pay_to_leave_by_exploring():
    hedged = at(
        """
        .        sundial  .
        orchard  well:E   maze
        """,
        ed={"time": 1},
    )
    hedged.when("explore").then(e.Explored(1))


def test_the_last_card_may_pay_to_enter_the_new_tile():
    at(ed={"time": 1}).after("explore", "tile thicket").when("place east 0").then(
        e.TilePlaced("thicket", 1, 0, 0, "garden", "black", ("open", "brambles", "open", "hedge")),
        e.TimeLost(1, 1, "toll", 0),
        e.Walked(1, "east", "thicket"),
        bench("black"),
    )


def test_a_tile_is_placed_only_after_exploring():
    at().when("place east 0").then_refused("explore-first")


def test_a_placement_must_be_free_enterable_and_affordable():
    placing = at("orchard well:E", ed={"time": 1}).after("explore", "tile brook")
    placing.when("place west 0").then_refused("cell-taken")
    placing.when("place east 0").then_refused("wall")
    placing.when("place south 180").then_refused("toll")


@pytest.mark.parametrize(
    ("stack", "may_come"),
    [
        ("brook maze hall eds-room", ["tile brook", "tile maze"]),
        ("hall cellar eds-room", ["tile cellar", "tile hall"]),
        ("eds-room", ["tile eds-room"]),
    ],
)
def test_the_garden_comes_first_then_the_house_and_last_eds_room(stack, may_come):
    assert at(stack=stack).after("explore").legal == may_come


def test_a_room_cannot_be_turned_over_while_a_garden_is_left():
    at(stack="maze hall").after("explore").when("tile hall").then_refused("tile-order")


def test_a_room_must_join_the_house():
    placing = at(
        """
        hall  .
        well  orchard:E
        """,
        stack="cellar",
    ).after("explore", "tile cellar")
    assert sites(placing) == {"north"}
    placing.when("place south 0").then_refused("house-shape")


def test_no_garden_or_gap_may_lie_between_two_rooms():
    u_shape = """
        hall     kitchen  greenhouse:E
        library  well     .
    """
    placing = at(u_shape, stack="cellar").after("explore", "tile cellar")
    placing.when("place south 0").then_refused("house-shape")
    assert sites(placing) == {"north", "east"}


def test_exploring_needs_a_tile_and_a_site_for_it():
    at(stack="").when("explore").then_refused("no-tiles-left")
    at("hall maze orchard well:E", stack="cellar").when("explore").then_refused("no-site")


def test_only_a_player_with_no_way_to_move_stays_and_gains_nothing():
    at().when("stay").then_refused("must-move")
    stuck = at("well:E brook", stack="").when("stay").then(e.Stayed(1))
    assert stuck.legal == ["draw"]


def test_a_rotation_that_looks_the_same_is_still_its_own_move():
    legal = at(stack="cellar").after("explore", "tile cellar").legal
    assert {"place east 0", "place east 180"} <= {*legal}


def test_the_bertha_card_flies_anywhere_without_replacing_the_step():
    at("well:E brook").when("fly brook").then_refused("no-bertha-card")
    flier = at("well:E brook maze", ed={"hand": "bertha"})
    flier.when("fly well").then_refused("already-there")
    flier.when("fly hall").then_refused("not-placed")
    flier.when("fly maze").then(e.Flew(1, "maze"), bench("green"))
    assert flier.legal == ["go west", "explore"]
    assert GAME.view(flier.state)["players"][0]["discards"] == ["bertha"]


def test_flying_is_offered_beside_the_other_free_moves():
    ed = {"hand": "bertha", "objects": "chalks lantern magnifier", "crystals": "black green"}
    assert at("well:E maze", ed=ed, step="end").legal == [
        "end",
        "save moss",
        "use chalks",
        "use lantern maze well",
        "fly maze",
    ]


def test_another_thread_never_sees_only_some_of_a_tiles_exits(monkeypatch):
    tiles = at("well:E orchard").state.map.tiles
    shared, around, meanwhile = maps.Map(tiles), maps._around, []

    def interrupted(cell):
        monkeypatch.setattr(maps, "_around", around)
        for side in around(cell):
            yield side
            meanwhile.append([*shared.exits("well")])

    monkeypatch.setattr(maps, "_around", interrupted)
    shared.exits("well")
    assert meanwhile == [["north", "east", "south", "west"]] * 4
