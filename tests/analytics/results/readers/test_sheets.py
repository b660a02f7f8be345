from datetime import datetime

import pytest

from eventcore.errors import BadInput

SHEET = "first,second,result\nAna,Leo,1-0\nLeo,Eva,1/2-1/2\nEva,Ana,0-1\n"
GAMES = [("Ana Leo", "win", (1,)), ("Leo Eva", "draw", ()), ("Eva Ana", "win", (2,))]


def pairs(headings, *endings):
    rows = zip(("Ana,Leo", "Leo,Eva", "Eva,Ana"), endings, strict=True)
    return "\n".join([headings, *map(",".join, rows)])


@pytest.mark.parametrize(
    "saved",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace(",", "\t"),
        SHEET.replace(",", " , ").replace("first", "FIRST"),
        SHEET.replace("Ana,", '"Ana" ,'),
        '"Club night,,\n\n' + SHEET.replace("\n", "\n,,\n"),
        "sep=;\n" + SHEET.replace(",", ";").replace("1/2-1/2", "0,5-0,5"),
        SHEET.replace("1/2-1/2", "½–½").replace("1-0", "'1-0").replace("0-1", '="0:1"'),
        SHEET.partition("\n")[2],
        SHEET + "first,second,result\n",
        SHEET.replace("result", "result,note").replace("1-0", '1-0,"long, hard\n""game"""'),
        SHEET.replace("\n", ",x,x,x,x\n").replace("x,x,x,x", "winner,score1,score2,Game", 1),
        pairs("Blancas,Negras,Resultado", "1-0", "tablas", "0-1"),
        pairs("white_id,black_id,winner", "white", "draw", "black"),
        pairs("HomeTeam,AwayTeam,FTR", "H", "D", "A"),
        pairs("Local,Visitante,Goles local,Goles visitante", "2,1", "0,0", "1,3"),
        pairs("Jugador 1,Jugador 2,Puntuación 1,Puntuación 2", '"2,5",1', "7,7", "-1,0"),
        pairs("Team A,Team B,Score", "2-1", "0-0", "1:3"),
        pairs("Home,Away,Score", "2:1 (0:1)", "1-1 (1-0)", "1-3 aet"),
        pairs("White,Black,Result", "W+R", "Draw", "B+3.5"),
        pairs("player1,player2,Ganador", "ana", "Empate", "Ana"),
        pairs("P1,P2,Result", "1", "0.5", "0"),
        pairs("P1,P2,Result", "1", "X", "2"),
        pairs("Player,Opponent,Result", "Win", "Draw", "Loss"),
        pairs("Jugador,Rival,Resultado", "V", "E", "D"),
        "Player,Score,Player,Score\nAna,3,Leo,1\nLeo,2,Eva,2\nEva,0,Ana,1",
        "Name,Pts.,Result,Pts.,Name\nAna,0,1 - 0,2,Leo\nLeo,2,½ - ½,0,Eva\nEva,3,0 - 1,1,Ana",
        "Game,Name,Score\n1,Ana,3\n1,Leo,1\n2,Leo,2\n2,Eva,2\n3,Eva,0\n3,Ana,1",
        "Ronda,Jugador,Puesto\n1,Ana,1º\n,Leo,2º\n2,Leo,1\n,Eva,1\n3,Eva,2\n,Ana,1",
        "matchId,player,result\na,Ana,W\na,Leo,L\nb,Leo,D\nb,Eva,D\nc,Eva,L\nc,Ana,W",
        "match,player,winner\n1,Ana,Ana\n1,Leo,\n2,Leo,tie\n2,Eva,tie\n3,Eva,Ana\n3,Ana,Ana",
    ],
)
def test_the_same_games_however_they_are_kept(reading, saved):
    found = reading(saved)
    assert (found.games, found.reasons, found.warned) == (GAMES, [], "")


def test_it_says_how_it_read_and_columns_settle_the_rest(reading):
    saved = pairs("Uno más,Otro,Final", "1-0", "=", "0-1")
    with pytest.raises(BadInput, match='"first=Uno más,second=Otro,result=Final"'):
        reading(saved)
    found = reading(saved, "first=uno mas,second=#2,result=Final")
    assert found.games == GAMES
    assert "each game: first=Uno más, second=Otro, result=Final\n" in found.said


def test_one_to_none_is_a_score_only_among_scores(reading):
    assert reading(SHEET).plays[0].outcome.scores == ()
    assert reading(SHEET + "Ana,Eva,2½-1½").plays[0].outcome.scores == (1, 0)
    assert reading(SHEET + "Ana,Eva,2½-1½").plays[3].outcome.scores == (2.5, 1.5)


def test_winner_and_loser(reading):
    found = reading(
        "winner_name,loser_name,winner_rank,loser_rank,score\n"
        "Ana,Leo,9,1,6-3 6-4\nLeo,Eva,1,2,W/O\nEva,Ana,2,9,1-3\nEva,Leo,2,1,draw"
    )
    assert found.games == [
        ("Ana Leo", "win", (1,)),
        ("Eva Ana", "win", (1,)),
        ("Eva Leo", "draw", ()),
    ]
    assert found.plays[1].outcome.scores == (3, 1)
    assert not found.plays[0].in_seat_order
    assert found.due == [("Leo", 1, "won by forfeit"), ("Eva", 0, "lost by forfeit")]


@pytest.mark.parametrize(
    ("saved", "columns"),
    [
        ("first,second,third,result\nAna,Leo,Eva,20-30-10", ""),
        ("first,second,third,result\nAna,Leo,Eva,2-1-3", "wins=lowest"),
        (
            "P1,Score 1,P2,Score 2,P3,Score 3,P4,Score 4\nAna,5,Leo,9,Eva,1,,",
            "",
        ),
        ("P1,P2,P3,P1 Place,P2 Place,P3 Place\nAna,Leo,Eva,2nd,1st,3rd", ""),
        ("P1,P2,P3,Score 1,Score 2,Score 3,Winner\nAna,Leo,Eva,70,68,75,Leo", ""),
        ("P1,P2,P3,Score 1,Score 2,Score 3,Winner\nAna,Leo,Eva,9,9,5,Leo", ""),
        ("Date,Ana,Iris,Leo,Eva\n,70,,68,75", "scores=Ana+Iris+Leo+Eva,wins=lowest"),
        ("date,game,player,points\n2024-01-02,Go,Ana,2\n,,Leo,3\n,,Eva,1", ""),
    ],
)
def test_a_table_of_three(reading, saved, columns):
    (play,) = reading(saved, columns).plays
    assert (play.outcome.players, play.outcome.winners, play.outcome.places) == (
        ("Ana", "Leo", "Eva"),
        (2,),
        (2, 1, 3),
    )


def test_tables_with_only_winners_or_an_order(reading):
    found = reading("first,second,third,result\nAna,Leo,Eva,Eva\nAna,Leo,Eva,Ana & Eva\nAna,,,lost")
    assert [play.outcome.winners for play in found.plays] == [(3,), (1, 3), ()]
    assert reading('Players,Winner\n"Ana, Leo y Eva",Leo').games == [("Ana Leo Eva", "win", (2,))]
    assert reading("1st place,2nd place,3rd place\nAna,Leo,Eva").plays[0].outcome.places == (
        1,
        2,
        3,
    )


@pytest.mark.parametrize(
    ("headings", "ending", "columns"),
    [
        (
            "Team 1 Player 1,Team 1 Player 2,Team 2 Player 1,Team 2 Player 2,Score 1,Score 2",
            "2,0",
            "",
        ),
        ("Winner 1,Winner 2,Loser 1,Loser 2,Score", "2-0", ""),
        ("Uno,Con,Dos,Y,Resultado", "6-3 7-6(4)", "first=Uno,partner1=Con,second=Dos,partner2=Y"),
    ],
)
def test_doubles(reading, headings, ending, columns):
    (play,) = reading(f"{headings}\nAna,Leo,Eva,Iris,{ending}", columns).plays
    assert (play.outcome.players, play.outcome.teams) == (
        ("Ana", "Leo", "Eva", "Iris"),
        (1, 1, 2, 2),
    )
    assert (play.outcome.winners, play.outcome.scores) == ((1, 2), (2, 2, 0, 0))


def test_teams_and_cooperative_and_solo_plays(reading):
    found = reading(
        "play,name,team,won\n1,Ana,a,yes\n1,Leo,b,no\n1,Eva,a,yes\n"
        "2,Ana,,no\n2,Leo,,no\n3,Eva,,sí\n4,Ana,club,1\n4,Leo,club,0\n4,Eva,other,0"
    )
    assert [
        (p.outcome.kind, p.outcome.winners, p.outcome.teams, p.outcome.cooperative)
        for p in found.plays
    ] == [
        ("win", (1, 3), (1, 2, 1), False),
        ("nobody", (), (), True),
        ("win", (1,), (), True),
        ("win", (1,), (), False),
    ]
    assert "shared=draw" in found.warned
    assert reading("play,name,won\n1,Ana,0\n1,Leo,0", "shared=draw").plays[0].outcome.kind == "draw"


def test_rows_of_one_game_may_lie_apart(reading):
    found = reading("match,player,score\n1,Ana,3\n2,Ana,1\n1,Leo,2\n2,Leo,4")
    assert found.games == [("Ana Leo", "win", (1,)), ("Ana Leo", "win", (2,))]


def test_tables_are_numbered_afresh_in_each_round(reading):
    found = reading(
        "round,match,player,score\n1,1,Ana,3\n,,Leo,1\n,2,Eva,1\n,,Iris,0\n"
        "2,1,Ana,3\n,,Eva,1\n,2,Leo,1\n,,Iris,0"
    )
    assert [game[0] for game in found.games] == ["Ana Leo", "Eva Iris", "Ana Eva", "Leo Iris"]


def test_a_game_listed_from_both_sides_counts_once(reading):
    found = reading("Player,Opponent,Result\nAna,Leo,W\nAna,Eva,D\nLeo,Ana,L\nEva,Ana,D")
    assert found.games == [("Ana Leo", "win", (1,)), ("Ana Eva", "draw", ())]
    assert found.reasons == ["listed twice"] * 2


WON, LOST = (1, "won by forfeit"), (0, "lost by forfeit")


@pytest.mark.parametrize(
    ("row", "reason", "due"),
    [
        ("Ana,BYE,1-0", "bye", [("Ana", 1, "bye")]),
        ("Ana,BYE,", "bye", [("Ana", 1, "bye")]),
        ("Descansa,Ana,", "bye", [("Ana", 1, "bye")]),
        ("Ana,,bye", "bye", [("Ana", 1, "bye")]),
        ("Ana,bye,½", "bye", [("Ana", 0.5, "absent")]),
        ("Ana,Leo,F-1", "no-show", [("Ana", *LOST), ("Leo", *WON)]),
        ("Ana,Leo,+/-", "no-show", [("Ana", *WON), ("Leo", *LOST)]),
        ("Ana,Leo,- - +", "no-show", [("Ana", *LOST), ("Leo", *WON)]),
        ("Ana,Leo,1-0 (ff)", "no-show", [("Ana", *WON), ("Leo", *LOST)]),
        ("Ana,Leo,0-0", "no-show", [("Ana", *LOST), ("Leo", *LOST)]),
        ("Ana,Leo,W/O", "no-show", []),
        ("Ana,Leo,*", "unfinished", []),
        ("Ana,Leo,", "no result", []),
        ("Ana,Leo,Aplazada", "no result", []),
        ("Round 2,,", "no opponent", []),
        (",,3", "no players", []),
    ],
)
def test_what_was_not_played_is_left_out(reading, row, reason, due):
    found = reading(SHEET + row)
    assert (found.games, found.reasons, found.due) == (GAMES, [reason], due)
    assert found.left_out[0].line == 5
    assert found.plays[0].outcome.scores == ()


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (SHEET.replace("0-1", "01-Jan"), "line 4: .* made a date of it"),
        (SHEET.replace("0-1", "1-2-24"), "line 4: .* made a date of it"),
        (SHEET + "Ana,ana,1-0", "line 5: Ana is both players"),
        (SHEET + "Ana,Leo,Eva", "line 5: the result 'Eva'"),
        (SHEET.replace("second", "rival"), "no row names the columns.*'first', 'rival'"),
        (SHEET.replace("result", "result,Result"), "two columns are called result"),
        (SHEET.replace("1-0", '1-0,"great game'), "line 2: a quote"),
        (SHEET.replace("1-0", '1-0,"great').replace("0-1", '0-1,"dull'), "line 2: a quote"),
        (SHEET.replace("1-0", '1-0,"great').replace("0-1", '0-1,5"'), "line 2: a quote"),
        ("first,second,third,result\nAna,Leo,Eva,1-0", "line 2: .* the row has 3"),
        ("first,second,third,result\nAna,Leo,Eva,2-1-3", "scores or places"),
        ("first,second,third\nAna,Leo,Eva", "wins=first"),
        ("first,second,result\nAna,Leo,0\nAna,Leo,1\nAna,Leo,2", "do not make plain"),
        ("p1,p2,score1,score2\nAna,Leo,1.234,999", "line 2: '1.234' .* decimal=comma"),
        ("p1,p2,score1,score2\nAna,Leo,12,5,9", "line 2: it has more cells"),
        ("p1,p2,p3,score1,score2\nAna,Leo,Eva,1,2", "no row names"),
        ("date,player,score\n2024-01-01,Ana,1\n2024-01-01,Ana,2", "line 3: .* match=HEADING"),
        ("match,player,score\n1,Ana,1\n1,Leo,many", "line 3: 'many' is not a number"),
        ("Rank,Player,Points\n1,Ana,7\n2,Leo,5", "no row names"),
        ("Player 0,Player 1,Player 2,Winner\nAna,Leo,Eva,Eva", "count from 0"),
        ("Home,Away,Score\nAna,Leo,1-1 (4-3)", "line 2: the result"),
        ("", "empty"),
    ],
)
def test_a_sheet_in_doubt_says_why(reading, saved, message):
    with pytest.raises(BadInput, match=message):
        reading(saved)


@pytest.mark.parametrize(("decimal", "score"), [("comma", 1234), ("point", 1.234)])
def test_decimals_or_thousands(reading, decimal, score):
    found = reading("p1;p2;score1;score2\nAna;Leo;1.234;1.000,5", f"decimal={decimal}")
    assert found.plays[0].outcome.scores == (score, 1000.5)


def dated(*dates):
    return "Fecha;Juego;Ronda;first;second;result\n" + "".join(
        f"{date};Go;R3;Ana;Leo;1-0\n" for date in dates
    )


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-02-01"],
        ["2024.02.01"],
        ["1/2/24", "13/2/24"],
        ["02/01/2024", "02/13/2024"],
        ["martes, 1 de febrero de 2024"],
        ["Feb 1st, 2024"],
        ["01-Feb-24"],
        ["45323"],
        ["2/1/2024 12:00:00 AM", "2/13/2024 1:00 PM"],
    ],
)
def test_dates(reading, dates):
    found = reading(dated(*dates))
    play = found.plays[0]
    assert (play.date, play.game, play.outcome.round, found.warned) == (
        datetime(2024, 2, 1),
        "Go",
        3,
        "",
    )


def test_a_date_in_doubt_is_not_guessed(reading):
    found = reading(dated("01/02/2024", "soon"))
    assert [play.date for play in found.plays] == [None, None]
    assert "dates=dmy" in found.warned
    assert "'soon'" in found.warned
    assert reading(dated("01/02/2024"), "dates=mdy").plays[0].date == datetime(2024, 1, 2)


def test_what_is_written_once_a_block_is_filled_down(reading):
    found = reading(
        "Date,Round,first,second,result\n2024-02-01,1,Ana,Leo,1-0\n,,Eva,BYE,\n,,Pau,Iris,0-1\n"
        "2024-03-01,2,Ana,Eva,1-0\n,,Leo,Pau,1-0"
    )
    assert [(play.date.month, play.outcome.round) for play in found.plays] == [(2, 1)] * 2 + [
        (3, 2)
    ] * 2
    assert found.left_out[0].date == datetime(2024, 2, 1)
    assert "an empty cell under 'Date' or 'Round' repeats the one above" in found.said
    down = reading("round,table,player,score\n1,1,Ana,3\n,,Leo,1\n,2,Eva,1\n,,Iris,0")
    assert [play.outcome.round for play in down.plays] == [1, 1]


def test_a_gap_in_a_column_that_every_row_fills_stays_empty(reading):
    assert reading(dated(*["2024-02-01"] * 2, "", "")).plays[-1].date is None


@pytest.mark.parametrize(
    ("saved", "columns"),
    [
        ("Match,Player,Score\n1,Ana,5\n1,Leo,3\n,TOTAL,8", ""),
        ("Match,Player,Score\n1,Ana,5\n1,Leo,3\n1,Subtotal:,8", ""),
        ("P1,Score 1,P2,Score 2,P3,Score 3\nAna,5,Leo,3,,\nTotales,5,,3,,", ""),
        ("Date,Ana,Leo\n2024-02-01,5,3\nTotal,5,3", "scores=Ana+Leo"),
    ],
)
def test_a_total_is_no_player(reading, saved, columns):
    found = reading(saved, columns)
    assert (found.games, found.reasons, found.warned) == (GAMES[:1], ["total"], "")


def two_tables(heading):
    return f"Round,{heading},Player,Score\n1,A,Ana,5\n1,A,Leo,3\n1,B,Eva,8\n1,B,Pau,9"


@pytest.mark.parametrize(
    ("saved", "columns"),
    [
        *((two_tables(heading), "") for heading in ("Temporada", "Season", "Grupo", "Mesa")),
        (two_tables("Room"), "group=#2"),
        ("Date,Game,Player,Score\n2024-02-01,Go,Ana,5\n,,Leo,3\n2024-02-01,Go,Eva,8\n,,Pau,9", ""),
        ("Date,Game,Player,Score\n2024-02-01,Go,Ana,5\n,,Leo,3\n,Go,Eva,8\n,,Pau,9", ""),
    ],
)
def test_separate_games_are_not_merged(reading, saved, columns):
    found = reading(saved, columns)
    assert (found.games, found.warned) == ([GAMES[0], ("Eva Pau", "win", (2,))], "")


@pytest.mark.parametrize(
    ("saved", "warning"),
    [
        (two_tables("Room"), "'Room' divides the rows from line 2"),
        ("Winner,Loser,Score\nAna,Leo,3-1\nAna,Leo,2-2", "level score (1, first on line 3)"),
        ("Player,Opponent,Result\nAna,Leo,0-1\nLeo,Ana,0-1", "lines 2 and 3 may be one game"),
        ("Player,Opponent,Result\nAna,Leo,W\nAna,Eva,W\nLeo,Ana,L", "(1, first on line 3)"),
        ("Jugador,Rival,Color,Resultado\nAna,Leo,Negras,0-1", "whoever had White"),
    ],
)
def test_what_may_be_misread_is_warned_of(reading, saved, warning):
    assert warning in reading(saved).warned


def test_a_column_about_players_divides_no_game(reading):
    assert not reading(two_tables("Faction").replace("A,Leo", "C,Leo")).warned


def test_a_note_may_say_that_it_was_a_walkover(reading):
    found = reading("Winner,Loser,Comment\nAna,Leo,Nearly a walkover\nLeo,Eva,Walkover")
    assert (found.games, found.due) == (GAMES[:1], [("Leo", *WON), ("Eva", *LOST)])


@pytest.mark.parametrize(
    ("saved", "winners"),
    [
        ("first,second,result\nA,B,B\nB,A,B\nL,A,L\nB,A,A\nA,B,X", ["B", "B", "L", "A"]),
        ("first,second,result\nB,A,A", ["A"]),
        ("first,second,result\n2,1.0,1\n21.0,2,21", ["1", "21"]),
        ("first,second,winner\n2,21,21.0", ["21"]),
        ("first,second,result\n2,1,1\n3,4,0", ["2", "4"]),
        ("match,player,result\n1,A,B\n1,B,B\n2,L,L\n2,A,L", ["B", "L"]),
        ("match,player,winner\n1,1,1\n1,2.0,1\n2,1,2\n2,2.0,2", ["1", "2"]),
        ("match,player,winner\n1,1,\n1,2,1", ["2"]),
    ],
)
def test_a_winners_name_is_no_code(reading, saved, winners):
    assert [
        play.outcome.players[n - 1] for play in reading(saved).plays for n in play.outcome.winners
    ] == winners


@pytest.mark.parametrize("result", ["1-1 (3-4 pen.)", "0:0 (pens 2-4)", "1-1, 9-10 en penaltis"])
def test_a_shoot_out_decides(reading, result):
    (play,) = reading(f"first;second;result\nAna;Leo;{result}").plays
    assert (play.outcome.winners, play.outcome.scores) == ((2,), (int(result[0]),) * 2)


def test_one_set_is_not_taken_for_the_result(reading):
    (play,) = reading("Player 1,Player 2,Set 1,Set 2,Set 3\nAna,Leo,6-3,2-6,1-6").plays
    assert (play.outcome.winners, play.outcome.scores) == ((2,), (1, 2))


def test_a_forfeit_keeps_its_opponent(reading):
    (row,) = reading("White,Black,Result\nAna,Leo,1-0\nEva,Pau,-/+").left_out
    assert [(each.name, each.opponent) for each in row.unplayed] == [("Eva", "Pau"), ("Pau", "Eva")]


def test_a_players_row_can_say_that_the_game_was_not_finished(reading):
    saved = "Match,Player,Score\n1,Ana,5\n1,Leo,3\n2,Ana,unfinished\n2,Leo,2"
    assert reading(saved).reasons == ["unfinished"]


@pytest.mark.parametrize("name", ["club[1].csv", "B=Eva/club.csv"])
def test_a_files_path_is_no_pattern_and_no_cell(reading, tmp_path, name):
    (tmp_path / "B=Eva").mkdir()
    (tmp_path / "club1.csv").write_text("White,Black,Result\nEva,Max,0-1\n")
    found = reading("White,Black,Result\nAna,Leo,1-0\n", name=name)
    assert found.games == [("Ana Leo", "win", (1,))]
