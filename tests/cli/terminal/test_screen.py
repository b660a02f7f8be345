"""The screen of `play` and `replay`, key by key."""

from random import Random

import pytest
from msgspec.structs import replace

from cli.terminal.playing.screen.text import measurer
from cli.terminal.playing.tables.recorded import RecordedTable
from cli.terminal.playing.tables.table import Order
from eventcore import History, Match, Refusal
from eventcore.log import sides
from eventcore.log.records import Crash, Player
from eventcore.log.remarks import MAX_NOTE
from eventcore.log.sides import side_of
from eventcore.present import story
from eventcore.present.canvas import SEAT_INKS
from eventcore.translation import speaking
from replays import LogFile, read_log
from replays.live import ANYBODY, LiveGame
from tests.cli.terminal.sitting import NAMED, Sitting
from tests.logs import GOLDEN, make_log, play_randomly, texts

SPINS = ["spin", "arrow drop", "end"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(run, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    monkeypatch.setattr("eventcore.coach.hints.ITERATIONS", 5)


def by_hand(*moves, **set_up):
    match = Match.start("gardens", ["Ana", "Leo"], chance="manual", **set_up)
    for move in moves:
        match.play(move)
    return Sitting.at("a.jsonl", match)


def replaying(path, side=None):
    return Sitting(RecordedTable(side_of(read_log(path), side), lambda: LiveGame(LogFile(path))))


def tile_to_lay():
    (sitting := Sitting.at("a.jsonl", "ed-and-wolf", seed="3")).press("enter")
    return sitting


def test_what_is_under_the_board_at_80_by_24(snapshot):
    match = play_randomly(Match.start("gardens", ["Ana", "Leo"], seed="1"), 40)
    sitting = Sitting.at("a.jsonl", match)
    for keys in (["down"], ["left", "up"]):
        assert "\n".join(sitting.press(*keys).splitlines()[16:]) == snapshot


def test_a_larger_window_shows_more_of_the_story():
    sitting, turns = by_hand(*SPINS * 60), []
    for size in [(80, 24), (120, 40), (200, 60)]:
        sitting.size = size
        turns.append(sitting.shown().count("▸ "))
    assert 0 < turns[0] < turns[1] < 40 < turns[2]


def test_a_move_is_shown_with_its_cost_before_it_is_played():
    sitting = tile_to_lay()
    before, moves = sitting.shown().splitlines(), len(sitting.history.moves)
    chosen = sitting.press("down", "down").splitlines()
    assert chosen[:16] != before[:16]
    assert chosen[17].startswith("Ana> lay the tile to the north, turned right: toll 1")
    assert sitting.press("escape", "2").splitlines()[:16] == chosen[:16]
    assert len(sitting.history.moves) == moves
    sitting.press("enter")
    assert texts(sitting.history)[moves] == "place north 90"


def test_enter_plays_no_move_that_has_not_been_chosen():
    sitting = tile_to_lay()
    before = texts(sitting.history)
    assert "Ana> lay the tile to the north" in sitting.press("enter")
    sitting.screen.paste("x\nquit\n")
    assert "Ana> x quit" in sitting.shown()
    assert texts(sitting.history) == before


def test_a_long_menu_asks_in_steps():
    sitting = tile_to_lay()
    assert "Ana> place west " in sitting.press("up", "enter")
    assert "place west ..." in sitting.press("left")
    sitting.press("up", "right", "down", "enter")
    assert "place west 90" in texts(sitting.history)


def test_a_hint_shows_its_best_move_and_leaves_the_board_whole():
    sitting = tile_to_lay()
    assert "%)" in sitting.press("hint", "enter")
    assert str(sitting.screen.mode.move) == sitting.history.records[-1].moves[0]
    assert sitting.picture().cursor[1] >= 15


def test_the_top_of_the_board_stays_in_view_through_tab_and_a_refusal():
    sitting = Sitting.at("a.jsonl", make_log("b.jsonl", "ed-and-wolf", moves=120))
    top = sitting.shown().splitlines()[:5]
    for keys in (["99", "enter"], ["c-u", "tab"], ["u", "tab", "zz"]):
        assert sitting.press(*keys).splitlines()[:5] == top


def test_a_board_that_does_not_fit_says_so_and_scrolls():
    sitting = Sitting.at("a.jsonl", "gardens", size=(80, 14))
    assert "PgUp and PgDn" in sitting.shown()
    assert "Pond: " not in sitting.shown()
    assert "Pond: " in sitting.press(*["pagedown"] * 4)


def test_only_words_that_work_are_offered():
    sitting = by_hand()
    assert sitting.shown().endswith("Type hint, quit  Tab story")
    assert sitting.press("spin", "enter").endswith("Type hint, undo, quit  Tab story")


def test_a_menu_in_little_room_drops_the_words_chosen():
    sitting = by_hand("spin", "arrow cloud")
    menu = sitting.screen.mode.menu.choose("cloud")
    assert menu.lines(80, 4)[0].plain.startswith(" 1 cloud nw ")
    assert menu.lines(80, 2)[0].plain.startswith(" 1 nw ")


def test_every_object_says_its_power_in_spanish_before_it_is_bought():
    (wolf := Match.start("ed-and-wolf", ["Ana", "Leo"], seed="1")).advance()
    while not any(str(move).startswith("buy") for move in wolf.legal):
        play_randomly(wolf, len(wolf.history.moves) + 1)
    with speaking("es"):
        sitting = Sitting.at("a.jsonl", wolf)
        sitting.press("comprar", "enter")
        seen = " ".join(" ".join(sitting.press("down").split()) for _object in range(10))
    for power in ("muros y puertas", "setos y zarzas", "dos pasos extra", "permuta dos tablas"):
        assert power in seen


def test_the_last_deals_points_are_still_told_after_the_next_is_dealt(examples):
    (match := Match.start("hearts", ["Ana", *["bot:random"] * 3], seed=1)).advance()
    while match.state.direction == "left":
        match.play(str(match.game.legal_for(match.state, 1)[0]))
        match.advance()
    assert "random-3 shoots the" in Sitting.at("a.jsonl", match).shown()


def test_a_turn_is_a_line_in_its_players_colour_which_opens():
    sitting = by_hand(*SPINS * 2)
    lines = {
        seat: next(line for line in sitting.picture().lines if f"▸ {name}: " in line.plain)
        for seat, name in sitting.history.names.items()
    }
    for seat, line in lines.items():
        style = line.get_style_at_offset(
            measurer(), line.plain.index(": ", line.plain.index("▸")) + 2
        )
        assert style.color.name == SEAT_INKS[seat - 1]
    assert "Leo spins." not in sitting.shown()
    assert "Leo spins." in sitting.press("tab")


def test_looking_back_changes_nothing_and_ends_at_the_present():
    sitting = by_hand(*SPINS * 3)
    now, before = sitting.shown(), sitting.history.last_hash
    assert "Move 8 of 9" in sitting.press("left")
    assert "Move 3 of 9, turn 2" in sitting.press("up", "up")
    assert sitting.press("down", "down") == now
    assert sitting.press("home", "escape") == now
    assert sitting.history.last_hash == before


def test_undoing_to_a_position_leaves_a_line_to_return_to():
    sitting = by_hand(*SPINS * 3)
    assert "Take back the 6 moves" in sitting.press("left", "3", "enter", "z")
    sitting.press("escape")
    assert len(sitting.history.moves) == 9
    assert "abandoned line 1, after move 3" in sitting.press("z", "enter", "escape")
    sitting.press("spin", "enter", "arrow cloud", "enter")
    shown = sitting.press("left", "p")
    assert all(each in shown for each in ["Move 3 of 5", "r return to line 1"])
    assert "┬" in sitting.press("left")
    sitting.press("n", "r", "enter")
    assert texts(sitting.history) == SPINS * 3


def test_amending_a_spin_keeps_the_later_turns():
    sitting = by_hand(*SPINS * 3)
    assert "In place of 'stop the arrow on the drop'" in sitting.press("left", "2", "enter", "a")
    assert "another ending" in sitting.press("arrow cloud", "enter")
    assert ": 'fly' is not a move" in sitting.press("fly", "enter")
    sitting.press("cloud se", "enter")
    assert texts(sitting.history) == ["spin", "arrow cloud", "cloud se", "end", *SPINS * 2]


def test_amending_passes_over_a_move_that_had_no_rival():
    sitting = by_hand(*SPINS * 2)
    assert "In place of 'stop the arrow on the drop'" in sitting.press("left", "up", "a")
    assert "no choice of yours" in sitting.press("escape", "1", "enter", "a")


def test_another_seats_secret_move_is_not_offered_for_amending(examples):
    sitting = Sitting.at("a.jsonl", "hearts", ["Ana", "Leo", *["bot:random"] * 2], seed="1")
    sitting.press(" ", *["down", "enter"] * 3, " ")
    assert "a amend" not in sitting.press("left")
    assert "In place of 'pass" in sitting.press("escape", *["down", "enter"] * 2, "left", "a")


def test_a_line_that_starts_at_the_present_can_be_returned_to():
    sitting = by_hand(*SPINS * 2)
    assert "undo, redo" in sitting.press("left", "up", "z", "enter").splitlines()[-1]
    assert "r return to line 1" in sitting.press("left", "n")
    sitting.press("r", "enter")
    assert texts(sitting.history) == SPINS * 2


def test_later_moves_are_dropped_only_after_a_yes(examples):
    sitting = Sitting.at("a.jsonl", "tic-tac-toe")
    for move in ("a1", "b1", "c1"):
        sitting.press(move, "enter")
    assert "could no longer be played" in sitting.press("home", "right", "ac1", "enter", "y")
    sitting.press("enter")
    assert len(sitting.history.moves) == 3
    sitting.press("c1", "enter", "yes", "enter")
    assert texts(sitting.history) == ["mark c1", "mark b1"]


def test_a_note_goes_on_the_position_on_show_and_a_refused_one_is_not_lost():
    sitting = by_hand(*SPINS * 2)
    assert "xxx" in sitting.press("left", "2", "enter", "m", "x" * (MAX_NOTE + 1), "enter")
    assert "Move 2 of 6" in sitting.press("c-u", "odd", "enter")
    assert sitting.history.records[-1].at == sitting.history.hash_at(2)
    assert "Note: odd" in sitting.press("escape")


def test_a_fork_goes_on_in_a_copy():
    sitting = by_hand(*SPINS * 2)
    sitting.press("left", "up", "f", "enter", "spin", "enter")
    assert texts(sitting.history) == [*SPINS, "spin"]
    assert texts(read_log("a.jsonl")) == SPINS * 2


@pytest.mark.parametrize(("game", "undo"), [("gardens", "safe"), ("goofspiel", "free")])
def test_no_fork_shows_what_is_to_come(examples, game, undo):
    make_log("a.jsonl", game, moves=6, undo=undo)
    assert "cannot be done" in replaying("a.jsonl").press("right", "f")
    with pytest.raises(Exception, match="still hidden or to come"):
        LiveGame(LogFile("a.jsonl")).fork(1, "b.jsonl", print)


def test_a_replay_can_note_undo_and_fork():
    by_hand(*SPINS * 2)
    replay = replaying("a.jsonl")
    replay.press("4", "enter", "m", "odd", "enter")
    assert "Move 3 of 3" in replay.press("left", "z", "enter", "escape")
    assert texts(read_log("a.jsonl")) == SPINS
    assert "Note: odd" in replay.press("u", "enter")
    assert "Leo>" in replay.press("escape", "f", "enter")


def test_a_replay_changes_no_log_that_has_moved_on():
    live = by_hand(*SPINS).table.live
    replay = replaying("a.jsonl")
    live.play(ANYBODY, "spin")
    assert "Another program" in replay.press("right", "z", "enter")
    assert len(read_log("a.jsonl").moves) == 4


def test_a_replay_asks_for_a_field_and_then_stops_at_its_changes():
    replay = Sitting(RecordedTable(read_log(GOLDEN / "gardens.jsonl")), (80, 30))
    assert "phase  pond  players" in replay.press("wp")
    assert "no field 'p'" in replay.press("enter")
    assert "Watching pond" in replay.press("o", "tab", "enter")
    assert "pond: 17 -> 18" in replay.press("n")
    assert "Move 25 of" in replay.press("n")
    assert "Watching" not in replay.press("w", "c-u", "enter")


def test_a_deal_is_one_step(examples):
    sitting = Sitting.at("a.jsonl", "hearts", ["Ana", *["bot:random"] * 3], seed="1")
    assert "Move 0 of" in sitting.press("left", "home", "right", "left")
    assert "Move 1 of" not in sitting.press("right")


def test_another_programs_undo_ends_an_amendment():
    sitting = by_hand(*SPINS * 2)
    sitting.press("left", "a")
    LiveGame(LogFile("a.jsonl")).undo(ANYBODY, 1)
    sitting.go_on()
    assert "Moves were taken back." in sitting.shown()
    assert "In place of" not in sitting.shown()


def test_a_resignation_is_never_the_next_players():
    sitting = by_hand(*SPINS)
    assert "Leo would give up" in sitting.press("resign", "enter")
    other = LiveGame(LogFile("a.jsonl"))
    other.play_all(ANYBODY, SPINS)
    sitting.go_on()
    sitting.press("yes", "enter")
    assert sitting.history.result.winners == (1,)


@pytest.mark.parametrize(("third", "winners"), [("Leo", None), ("bot:random", (2, 3))])
def test_resigning_while_a_bot_moves_needs_to_be_clear_about_who(third, winners):
    sitting = Sitting.at("a.jsonl", "gardens", ["Ana", "bot:random", third], seed="7")
    sitting.table.live.play(ANYBODY, "take seed")
    assert sitting.history.game.to_move(sitting.history.state) == 2
    sitting.screen.see(sitting.table.look())
    sitting.press("resign", "enter", "yes", "enter")
    assert (sitting.history.result and sitting.history.result.winners) == winners


def test_a_slow_answer_leaves_alone_what_was_begun_meanwhile():
    sitting = by_hand(*SPINS, "spin", "arrow drop")
    screen = sitting.screen
    hint = [screen.press(key) for key in [*"hint", "enter"]][-1]
    sight = screen.view.sight
    sitting.press("left", "m", "half a no")
    screen.finish(sitting.table.do(hint, sight))
    assert "Note on move 5: half a note" in sitting.press("te")


def test_a_tip_counts_as_read_only_when_there_was_room_for_it():
    assert "Tip: " not in Sitting.at("a.jsonl", "gardens", size=(30, 8), tips=True).shown()
    assert "Tip: The first" in Sitting.at("b.jsonl", "gardens", tips=True).shown()
    assert "Tip: The first" not in Sitting.at("c.jsonl", "gardens", tips=True).shown()


def test_only_the_turns_in_view_are_told(monkeypatch):
    sitting, told = by_hand(*SPINS * 8), []
    monkeypatch.setattr(story, "_turn", lambda *a, tell=story._turn: told.append(a) or tell(*a))
    sitting.shown()
    assert 0 < len(told) <= 6


def test_a_move_in_a_long_game_with_secrets_reads_no_earlier_move_again(examples, monkeypatch):
    sitting, read = Sitting.at("a.jsonl", "hearts", ["Ana", *["bot:random"] * 3], seed="1"), []
    see = sides.seen_move
    monkeypatch.setattr(sides, "seen_move", lambda *given: read.append(given[2].n) or see(*given))
    before = len(sitting.history.moves)
    sitting.press("down", "enter")
    assert {*read} == {before + 1}


def test_every_spin_can_be_seen_at_80_by_24():
    shown = by_hand("spin").shown()
    assert all(f"{n} arrow " in shown for n in range(1, 8))


def test_a_long_verdict_leaves_the_keys_in_view():
    match = play_randomly(Match.start("gardens", ["Ana", "Leo", "Eva", "Tom"], seed="5"))
    with speaking("es"):
        assert "← mirar atrás" in Sitting.at("a.jsonl", match, size=(80, 22)).shown()


def test_a_window_that_cuts_the_board_says_so():
    assert "Widen the window" in Sitting.at("a.jsonl", "gardens", size=(50, 24)).shown()
    assert "Widen" not in Sitting.at("b.jsonl", "gardens").shown()


def test_what_is_hidden_is_told_in_words(examples):
    kuhn = Sitting.at("a.jsonl", "kuhn-poker")
    assert "chance: 2 draws" in kuhn.shown()
    assert "chance: 2 draws" in kuhn.press(" ")
    sitting = Sitting.at("b.jsonl", "hearts", ["Ana", *["bot:random"] * 3])
    assert "random-3: something hidden" in sitting.press("left")


def test_control_codes_in_a_name_or_a_note_stay_text():
    (match := Match.start("gardens", ["[red]Ana", "Leo"], seed="1")).note("\x1b[2J\x9b0m\u202e")
    header = replace(match.history.header, players=(Player("A\x1b]0;x\x07", "person"),) * 2)
    for history in (
        match.history,
        History(match.game, header, play_randomly(match, 9).history.moves),
    ):
        replay = Sitting(RecordedTable(history))
        for keys in ([], ["end", "tab"], ["enter"]):
            assert replay.press(*keys).replace("\n", "").isprintable()
    assert "[red]Ana" in Sitting(RecordedTable(match.history)).shown()


def secrets_apart(bid):
    """Two games of Goofspiel differ only in Ana's sealed bid."""
    sitting = Sitting.at(f"{bid}.jsonl", "goofspiel", seed="1")
    assert "Ana, press Space" in sitting.press("enter", "enter")
    sitting.press(" ", "tab", f"bid {bid}", "enter")
    return sitting


def test_whatever_the_next_player_presses_shows_nothing_of_a_secret(examples):
    first, second = secrets_apart(12), secrets_apart(3)
    keys, random = [*sorted(NAMED), *" ?uczafrw1"], Random(0)
    for n in range(150):
        key = random.choice(keys)
        pressed = ["escape", "escape", "end", " "] if n == 50 else [key]
        assert first.press(*pressed) == second.press(*pressed)
        if first.history.state.result or len(first.history.moves) > 2:
            break
    assert first.screen.view.history.header.side == 2


@pytest.mark.parametrize(
    ("game", "players", "spoken"),
    [
        ("gardens", ["A" * 60, "漢" * 30], "es"),
        ("ed-and-wolf", ["Ana", "bot:random"], "en"),
        ("hearts", ["Ana", "Leo", "bot:random", "bot:random"], "es"),
        ("pig", ["Ana", "Leo"], "en"),
    ],
)
def test_any_keys_in_any_window_give_a_screen_that_fits(examples, game, players, spoken):
    random = Random(game)
    keys = [*sorted(NAMED), *" ?uczamfrnp1漢", *["down", "enter"] * 8, "left", "escape"]
    sizes = [(80, 24), (80, 24), (120, 40), (160, 5), (40, 12), (20, 6), (8, 3), (2, 2), (1, 1)]
    with speaking(spoken):
        sitting = Sitting.at("a.jsonl", game, players, tips=True, seed="1")
        for _key in range(150):
            sitting.size = width, height = random.choice(sizes)
            sitting.press(*random.choice([[random.choice(keys)], ["escape", " ", "down", "enter"]]))
            picture = sitting.picture()
            assert [line.cell_len for line in picture.lines] == [width] * height
            assert not picture.cursor or (picture.cursor[0] < width and picture.cursor[1] < height)
    assert not any(isinstance(record, Crash) for record in sitting.history.records)
    assert sum(move.how == "typed" for move in read_log("a.jsonl").moves) > 3


@pytest.mark.parametrize("wish", ["amend 2 deal {}", "amend 1 deal {}"])
def test_a_player_cannot_find_a_card_by_amending_a_draw(examples, tmp_path, wish):
    sitting = Sitting.at(tmp_path / "game.jsonl", "kuhn-poker", chance="manual", undo="free")
    sitting.press("deal Q", "enter", "amend 1 deal J", "enter", "deal K", "enter", " ")
    assert texts(sitting.history) == ["deal J", "deal K"]
    answers = {sitting.press("c-u", wish.format(card), "enter", "c-u") for card in "JQK"}
    assert len(answers) == 1
    assert texts(sitting.history) == ["deal J", "deal K"]
    # After an undo, the keyboard may be in anybody's hands.
    sight = replace(sitting.screen.view.sight, history=side_of(sitting.history, None))
    with pytest.raises(Refusal, match="secrets"):
        sitting.table.do(Order("amend", "deal Q", moves=range(2, 3)), sight)
