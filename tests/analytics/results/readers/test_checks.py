"""Sheets that are easy to misread: each gives the right games, or is refused with the cure."""

import io
import struct
import zipfile
from pathlib import Path

import pytest

from eventcore.errors import BadInput

CROSSTABLE = (
    "Rk.,Name,1.Rd,2.Rd,3.Rd,Pts.\n1,Ana,4w1,2b1,3w1,3\n2,Leo,3b1,1w0,4b½,1.5\n"
    "3,Eva,2w0,4b+,1b0,1\n4,Sam,1b0,3w-,2w½,0.5"
)


def told(found):
    """Each game as its players in order, with a star for a winner."""
    return [
        " ".join(name + "*" * (n in winners) for n, name in enumerate(names.split(), 1))
        for names, _kind, winners in found.games
    ]


@pytest.mark.parametrize(
    ("saved", "columns", "games"),
    [
        ("Black,White,Score\nAna,Leo,40-24", "", ["Ana* Leo"]),
        ("Away,Home,Score\nAna,Leo,5-1", "", ["Leo Ana*"]),
        ("Black,White,Result\nAna,Leo,B+R\nLeo,Ana,W+3.5", "", ["Ana* Leo", "Leo Ana*"]),
        ("Black,White,Result\nAna,Leo,1-0", "first=White,second=Black", ["Leo* Ana"]),
        ("Black,White,Winner\nAna,Leo,white", "first=Black,second=White", ["Ana Leo*"]),
        ("Winner,Loser,Loser 2,Loser 3\nAna,Leo,Eva,Sam", "", ["Ana* Leo Eva Sam"]),
        ("Local,Visitante,Resultado\nAna,Leo,V\nAna,Leo,D", "", ["Ana* Leo", "Ana Leo*"]),
        ("Match,Player,Score\n1,Ana,5\n\uff11,Leo,3", "", ["Ana* Leo"]),
        ("White,Black,Result\nmcts/100,mcts/1000,0-1", "", ["mcts/100 mcts/1000*"]),
        ("Winner,2nd,Last\nAna,Leo,Sam", "", ["Ana* Leo Sam"]),
        ("Player,Ana,Leo,Eva\nAna,,1,1\nLeo,,,0\nEva,,,", "", ["Ana* Leo", "Ana* Eva", "Leo Eva*"]),
        ("x,Ana,Leo,Leo\ny,Leo,Ana,Leo", "first=#2,second=#3,winner=#4", ["Ana Leo*", "Leo* Ana"]),
        ("Finish,Map\nAna > Leo,Lake", "players=Finish,wins=first", ["Ana* Leo"]),
        ("White,Black,Result\n1.2.3,1.3.0,0-1", "", ["1.2.3 1.3.0*"]),
        ("White,Black,Result\nbot+,bot++,0-1", "", ["bot+ bot++*"]),
        ("Name,R1,R2\nAna,+2,+2\nLeo,-1,-1", "", ["Ana* Leo"] * 2),
        (
            "Ana,Leo,3,1\nEva,Sam,0,2",
            "first=#1,second=#2,score1=#3,score2=#4",
            ["Ana* Leo", "Eva Sam*"],
        ),
        ("P1,P2,Score,Final score\nAna,Leo,1-0,1-3", "", ["Ana Leo*"]),
        (",A,B,C\nA,,½-½,1-0\nB,½-½,,\nC,1-0,,", "", ["A B", "A* C", "B A", "C* A"]),
        ("Winner,2nd,3rd\nAna,Leo,Eva", "", ["Ana* Leo Eva"]),
        ("East,East score,South,South score,West,West score\nA,1,B,9,C,-2", "", ["A B* C"]),
        ("Match,Player,Place\n1,Ana,1\n1,Leo,2.5\n1,Eva,2.5", "", ["Ana* Leo Eva"]),
        ("Player,Opponent,Result\nAna,Leo,0-2-0\nAna,Eva,1-1-1", "", ["Ana Leo*", "Ana Eva"]),
        ("Player 1,Player 2,P1 Wins,P2 Wins,Draws\nAna,Leo,2,1,1", "", ["Ana* Leo"]),
        ("White,Black,Winner\nAna,Leo,B\nAna,Leo,D", "", ["Ana Leo*", "Ana Leo"]),
        ("B_name,A_name,winner_agent\nLeo,Ana,A\nLeo,Ana,D", "", ["Ana* Leo", "Ana Leo"]),
        ("Winner 1,Winner 2,Loser 1,Loser 2\nAna,Ana,Eva,Eva", "", ["Ana* Eva"]),
        ("Team 1,Team 2,Score\nA/B,C/D,3-1\nA/C,B/D,1-3", "", ["A* B* C D", "A C B* D*"]),
        ("Team 1,Team 2,Score\nA/B,C/D,3-1\nC/D,B/A,1-3", "", ["A/B* C/D", "C/D B/A*"]),
        ("White,Black,Result\nSuma,Leo,1-0\nSuma,,1", "", ["Suma* Leo"]),
        ("Match,Player,Score\n1,Ana,5\n1,Leo,3\n1,Suma,9", "", ["Ana Leo Suma*"]),
        ("Match,Player,Score\n1,Ana,5\n1,Leo,3\n1,Suma,8", "", ["Ana* Leo"]),
        ("Team 1,Team 2,Score\nAna,Leo,1-0\nAna,Leo,0-0", "", ["Ana* Leo", "Ana Leo"]),
        ("first,second,result\nAna,Leo,1-0\nAna,Leo,0-0", "nil=draw", ["Ana* Leo", "Ana Leo"]),
        ("Player,Opponent,Result\nAna,Leo,W\nLeo,Ana,L\nEva,Ana,W", "", ["Ana* Leo", "Eva* Ana"]),
        ("Player,Opponent,Result\nAna,Leo,W\nLeo,Ana,L", "listed=once", ["Ana* Leo", "Leo Ana*"]),
        ("Game,P1,P2,Score\nAzul,A,B,5-4\nHearts,A,B,9-2", "lowest=hearts+Golf", ["A* B", "A B*"]),
        (CROSSTABLE, "", ["Ana* Sam", "Eva Leo*", "Leo Ana*", "Ana* Eva", "Sam Leo"]),
        (",Ana,Leo\nAna,,1 ½\nLeo,0 ½,", "", ["Ana* Leo", "Ana Leo"]),
        ("Cross,Ring,Result\nAna,Leo,Ring", "first=Cross,second=Ring", ["Ana Leo*"]),
        ("P1,P2,Winner\n10-1,10-2,10-2", "names=any", ["10-1 10-2*"]),
        ("Match,Game,Player,Score\n1,Go,A,1\n1,Go.,B,3\n1,Go,C,2", "", ["A B* C"]),
        ("P1,P2,Map,Winner\nAna,Leo,Lake,Leo", "", ["Ana Leo*"]),
        ("P1;P2;Score\nA, B;C, D;3-1\nC, A;B, D;1-3", "", ["A* B* C D", "C A B* D*"]),
        ("P1;P2;Score\nLi,Jo;Li,Al;3-1\nAl,Ed;Wu,Ken;1-3", "", ["Li,Jo* Li,Al", "Al,Ed Wu,Ken*"]),
        ("White,Black,Result\nAl,Bo,1-0\nCy,pairing allocated bye,1", "", ["Al* Bo"]),
        ("P1,P2,Score,Finished\nAl,Bo,2-1,true\nAl,Bo,1-1,false", "", ["Al* Bo"]),
        ("P1,P2,Score,Status\nAl,Bo,2-1,Final\nAl,Bo,0-0,Scheduled", "", ["Al* Bo"]),
        ("Match,Player,Score,Completed\n1,Al,2,1\n1,Bo,1,1\n2,Al,0,0\n2,Bo,1,0", "", ["Al* Bo"]),
        ("PlayerX,PlayerO,Result\nAl,Bo,X\nAl,Bo,draw", "first=#1,second=#2", ["Al* Bo", "Al Bo"]),
        ("X,O,Winner\nAl,Bo,O\nAl,Bo,X", "first=X,second=O", ["Al Bo*", "Al* Bo"]),
        ("X,O,Result\nAl,Bo,1\nAl,Bo,X", "first=X,second=O", ["Al* Bo", "Al Bo"]),
        ("red_bot,blue_bot,Winner\nAl,Bo,Blue", "first=#1,second=#2", ["Al Bo*"]),
        ("P1,P2,Winner\nAl,Bo,2.0\nAl,Bo,\nAl,Bo,1.0", "", ["Al Bo*", "Al* Bo"]),
        ("P1,P2,Winner\n7,70,7.0\n7,70,70.0", "", ["7* 70", "7 70*"]),
        ("Players,Winner\nAl & Bo,everybody\nAl & Bo,nobody", "", ["Al* Bo*", "Al Bo"]),
        ("P1,P2,P3,Score\nAl,,Cy,10-0-30", "", ["Al Cy*"]),
        ("Player,Al,Bo,Cy\nAl,,3-1,\nBo,,,2-2\nCy,,2-2,", "", ["Al* Bo", "Bo Cy"]),
        ("Match,Player,Result\n1,1,0\n1,0,1", "", ["1 0*"]),
        ("Match,Player,Result\n1,G,P\n1,Bo,G", "", ["G Bo*"]),
        ("Match,Player,Place,Finished\n1,Al,1,yes\n1,Bo,2,no", "", ["Al* Bo"]),
        (
            "P1;P2;Result\nLi,Al;Wu,Jo;1-0\nLi,Jo;Wu,Al;0-1\nLi,Wu;Ng,Ed;1-0",
            "",
            ["Li,Al* Wu,Jo", "Li,Jo Wu,Al*", "Li,Wu* Ng,Ed"],
        ),
        ("P1,P2,P3,Winner\nAna,Leo,NaN,Leo", "", ["Ana Leo*"]),
        ("P1,P2,Winner\nAl,Bo,0\nAl,Bo,1\nAl,Bo,-1", "codes=0+1+-1", ["Al* Bo", "Al Bo*", "Al Bo"]),
        ("Match,Player,Result\n1,Al,Verlust\n1,Bo,Sieg", "codes=Sieg+Verlust", ["Al Bo*"]),
        ("P1,P2,Score 1,Score 2\nAl,Bo,,\nBo,Al,,", "wins=first", ["Al* Bo", "Bo* Al"]),
        ("P1,P2,Winner\nAna\0,Leo,Ana", "", ["Ana* Leo"]),
        ("Away,Home,Set 1,Set 2,Result\nAna,Leo,6-1,6-2,2-0", "", ["Leo Ana*"]),
        ("P1,P2,Set 1,Set 2,Result\nAna,Leo,6-1,2-6,1-2", "", ["Ana Leo*"]),
        ("P1,P2,Set 1,Result\nAna,Leo,6-1,0-2", "wins=named", ["Ana Leo*"]),
        ("P1,P2,Score\nAna,Leo,6-1\nAna,Leo,0-0", "nil=unplayed", ["Ana* Leo"]),
        (",A,B,C\nA,,2-1,0-0\nB,1-2,,1-1\nC,0-0,1-1,", "", ["A* B", "A C", "B C"]),
        (",A,B,C\nA,,2-1,0-0\nB,1-2,,0-0\nC,0-0,0-0,", "nil=unplayed", ["A* B"]),
        ("Home,Ana,Leo\nAna,-,2-1\nLeo,3-0,-", "", ["Ana* Leo", "Leo* Ana"]),
        ("P1;P2;Resultado\nJosé;Begoña;1-0".encode("cp1252"), "", ["José* Begoña"]),
        ("P1\tP2\tResult\r\nJosé\tBegoña\t1-0".encode("utf-16"), "", ["José* Begoña"]),
        (
            "P1,P2,Also,Score\nAna,Leo,Eva,3-1\nEva,Ana,Leo,3-1",
            "extra=also",
            ["Ana* Leo", "Eva* Ana"],
        ),
    ],
)
def test_the_right_players_and_winners(reading, saved, columns, games):
    assert told(reading(saved, columns)) == games


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Black,White,Result\nAna,Leo,1-0", 'line 2: .* "first=White,second=Black"'),
        ("first,second,result\nAna,Leo,1-0\nAna,Leo,0-0", "line 3: .* nil=draw"),
        (CROSSTABLE.partition("\n3")[0], "line 2: '4w1' is a game against number 4"),
        (CROSSTABLE.replace("1w0", "1w1"), "line 2: Ana's game against Leo is not the same"),
        (",Ana,Leo\nAna,,1\nLeo,1,", "line 2: Ana's game against Leo"),
        ("P1;P2;Ganador\nAna;Leo;Ana\n\n#N/D;Leo;Leo", "line 4: '#N/D' is a formula's error"),
        ("Match,Player,Score\n1,Ana,1\n1,#¡REF!,2", "line 3: '#¡REF!'"),
        ("Match,Player,Winner\n1,Ana,Ana\n1,Leo,Zed", "line 3: 'Zed' is not"),
        ("Player,Ana,Leo,Eva\nAna,x,1,1\nLeo,0,x,1", "'Eva' has a column but no row"),
        ("Black,White,Winner\nAna,Leo,1", "first=White,second=Black"),
        ("P1,P2,Result\nAna,Leo,2-1-05", "made a date of it"),
        ("P1,P2,Result\nAna,Leo,\nEva,,1-0", "no row has both players and a result"),
        ("Name,A,B\nA,x,1\nB,0,x\n\nName,C,D\nC,x,1\nD,0,x", "line 5: a second table"),
        ("Player,Opponent,Opponent 2,Result\nAna,Leo,Eva,W", "'Opponent 2' is not used"),
        ("Player 1,Player 2,Other,Winner\nAna,Leo,Eva,Ana", "'Other' is not used"),
        (
            "Date,Player,Rival name,Score\n"
            + "".join(
                f"2025-01-20,{row}\n" for row in ("Al,Bo,5", "Bo,Al,3", "Cy,Di,9", "Di,Cy,1")
            ),
            "'Rival name' is not used",
        ),
        ("White,Black,Result\nAl,second bye,1", "'second bye' does not look like a player"),
        ("P1,P2,P3,Winner\nAna,Leo,NA,Ana", "line 2: 'NA' does not look like a player"),
        (
            "P1,P2,Score,Dabei\nAl,Bo,3-1,Cy\nCy,Bo,3-1,Al" + "\nAl,Bo,3-1,Zed" * 3,
            "'Dabei' is not used",
        ),
        ("P1,P2,Result\nAna,2-1,1-0", "line 2: '2-1' does not look like a player"),
        ("P1,P2,Also,Score\nAna,Leo,Eva,3-1\nEva,Ana,Leo,3-1", "'Also' is not used.*extra=Also"),
        ("P1,P2,Score,Winner\n" + "A,B,3-1,A\nA,B,3-1,B\n" * 2, "in 2 of 4 games.*wins=named"),
        (
            "P1,P2,Result,Winner\nAna,Leo,1-0,Leo",
            "line 2: the winner and the result '1-0' disagree",
        ),
        ("P1,P2,Winner\n10-1,10-2,10-2", "'10-1' does not look like .* names=any"),
        ("P1,P2,Dritte,Winner\nAna,Leo,Eva,Ana", "'Dritte' is not used.*extra=Dritte"),
        ("Match,Player,Partner,Score\n1,Ana,Eva,3\n1,Leo,Sam,1", "'Partner' is not.* --reading"),
        ("P1,P2,Set 1,Set 2,Result\nAna,Leo,6-1,6-2,0-2", "line 2: the sets and the result"),
        ("P1,P2,Set 1,Score 1,Score 2\nAna,Leo,6-1,0,1", "line 2: the sets and the result"),
        (",A,B,C\nA,,2-1,0-0\nB,1-2,,0-0\nC,0-0,0-0,", "line 2: 0-0 may be .* nil=unplayed"),
        ("Match,Player,Place\n1,Ana,1\n1,Leo,-1", "line 3: '-1' is not a place"),
        ("Match,Player,Score\n1,,5\n1,,3", "no row has both players and a result"),
        ("Pairing,Uno más,Otro,N\nx,Ana,Leo,1\ny,Leo,Ana,2", "(?s)Say which is which.*--reading"),
    ],
)
def test_what_the_cells_do_not_bear_out_is_refused(reading, saved, message):
    with pytest.raises(BadInput, match=message) as refusal:
        reading(saved)
    assert refusal.value.__notes__[0].split()[:3] == ["line", "A", "B"]


@pytest.mark.parametrize(
    ("saved", "flag", "games"),
    [
        ("P1,P2,Dritte,Winner\nAl,Bo,Cy,Al", "player3=Dritte", ["Al* Bo Cy"]),
        (
            "P1,Score 1,P2,Score 2,Gast,Punkte\nAl,1,Bo,2,Cy,3",
            "player3=Gast,score3=Punkte",
            ["Al Bo Cy*"],
        ),
        ("P1,P2,Partner,Score\nAl,Bo,Cy,1-3", "partner2=Partner", ["Al Bo* Cy*"]),
        (
            "x,y,z,Sieg\nAl,Bo,Cy,Cy\nBo,Cy,Al,Bo",
            "first=x,second=y,player3=z,winner=Sieg",
            ["Al Bo Cy*", "Bo* Cy Al"],
        ),
        (
            "id1,id2,k1,k2\nAl,Bo,3,1\nBo,Al,2,3",
            "first=id1,second=id2,score1=k1,score2=k2",
            ["Al* Bo", "Bo Al*"],
        ),
        (
            "Nr,Wer,Platz\n1,Al,2\n1,Bo,1\n2,Al,1\n2,Bo,2",
            "match=Nr,player=Wer,place=Platz",
            ["Al Bo*", "Al* Bo"],
        ),
        (
            "Date,Nr,Player,Score\nx,1,Al,5\nx,1,Bo,3\nx,2,Al,4\nx,2,Bo,9",
            "match=Nr,player=Player,score=Score",
            ["Al* Bo", "Al Bo*"],
        ),
        (
            "Date,Ana,Leo\n2025-01-01,52,60\n2025-01-02,41,7",
            "scores=Ana+Leo",
            ["Ana Leo*", "Ana* Leo"],
        ),
        ("Wer,Sieg\nAl & Bo,Bo", "players=Wer,winner=Sieg", ["Al Bo*"]),
        ("Al,3,Bo,5\nBo,4,Al,1", "first=#1,second=#3,score1=#2,score2=#4", ["Al Bo*", "Bo* Al"]),
        (
            "HeimID,GastID,Tore1,Tore2\n7,9,0,1\n9,7,0,2",
            "first=HeimID,second=GastID,score1=Tore1,score2=Tore2",
            ["7 9*", "9 7*"],
        ),
        (
            "rot,rot2,blau,blau2,rot_tore,blau_tore\nAl,Bo,Cy,Di,3,5\nBo,Cy,Di,Al,5,4",
            "first=rot,partner1=rot2,second=blau,partner2=blau2,score1=rot_tore,score2=blau_tore",
            ["Al Bo Cy* Di*", "Bo* Cy* Di Al"],
        ),
        (
            "wer1,wer2,satz1,satz2,extra\nAl,Bo,6:1,2:6,3:7",
            "first=wer1,second=wer2,sets=satz1+satz2+extra",
            ["Al Bo*"],
        ),
        ("deck1,deck2,elo1,elo2\nAl,Bo,1400,1500", "winner=deck1,loser=deck2", ["Al* Bo"]),
        (
            "x,m,y,n\nAl,1,Bo,2\nCy,4,Di,0",
            "first=x,second=y,score1=m,score2=n",
            ["Al Bo*", "Cy* Di"],
        ),
        (
            "Al,Bo,Cy,Di\nAl,Cy,Di,Bo\nCy,Di,Bo,Al",
            "first=#1,partner1=#2,second=#3,partner2=#4,wins=first",
            ["Al* Bo* Cy Di", "Al* Cy* Di Bo", "Cy* Di* Bo Al"],
        ),
        (
            "Round,x,y,m,n\n2,Al,Bo,5,3\n1,Bo,Al,5,7",
            "first=x,second=y,score1=m,score2=n",
            ["Al* Bo", "Bo Al*"],
        ),
        ("Tag,Ende\n1,Al > Bo > Cy", "players=Ende,wins=first", ["Al* Bo Cy"]),
        (
            "a,Al,Loss\na,Bo,Win\nb,Al,Win\nb,Bo,Loss",
            "match=#1,player=#2,won=#3",
            ["Al Bo*", "Al* Bo"],
        ),
        (
            "Monat,Nr,Wer,Platz\n"
            + "".join(f"{g},Al,1\n{g},Bo,2\n" for g in ("1,1", "1,2", "2,1")),
            "match=Nr,group=Monat,player=Wer,place=Platz",
            ["Al* Bo"] * 3,
        ),
        ("P1,P2,P3\nAl,Bo,Cy", "first=P1,second=P2,player3=P3,wins=first", ["Al* Bo Cy"]),
        (
            "P1,P2,Winner\nAl,Bo,2\nAl,Bo,0\nBo,Al,1",
            "first=P1,second=P2,result=Winner,codes=1+2+0",
            ["Al Bo*", "Al Bo", "Bo* Al"],
        ),
        (
            "Heim,Gast,Tore Gast,Tore Heim\nAl,Bo,3,5\nBo,Al,1,0",
            "first=Heim,second=Gast,score1=Tore Heim,score2=Tore Gast",
            ["Al* Bo", "Bo Al*"],
        ),
        (
            "rot,blau,rot2,blau2,rot_tore,blau_tore\nAl,Bo,Cy,Di,3,5\nBo,Cy,Di,Al,5,4",
            "first=rot,partner1=rot2,second=blau,partner2=blau2,score1=rot_tore,score2=blau_tore",
            ["Al Cy Bo* Di*", "Bo* Di* Cy Al"],
        ),
        (
            "x_bot,o_bot,game_result\nAl,Bo,X\nBo,Al,X\nAl,Bo,DRAW",
            "first=x_bot,second=o_bot,result=game_result",
            ["Al* Bo", "Bo* Al", "Al Bo"],
        ),
        (
            "winner,opponent,winner_goals,opponent_goals\nAl,Bo,3,1\nBo,Al,2,2",
            "winner=winner,loser=opponent,score1=winner_goals,score2=opponent_goals",
            ["Al* Bo", "Bo* Al"],
        ),
        (
            "rival,winner,rival_goals,winner_goals\nAl,Bo,1,3\nBo,Al,2,2",
            "winner=winner,loser=rival,score1=winner_goals,score2=rival_goals",
            ["Bo* Al", "Al* Bo"],
        ),
        ("Verlierer,Sieger\nAl,Bo\nBo,Cy", "winner=Sieger,loser=Verlierer", ["Bo* Al", "Cy* Bo"]),
        (
            "Winner,Second,Third\nAl,Bo,Cy\nCy,Al,Bo",
            "first=Winner,second=Second,player3=Third,wins=first",
            ["Al* Bo Cy", "Cy* Al Bo"],
        ),
        ("P1,P2,Winner,Gast\nAl,Bo,Al,Cy", "player3=Gast", ["Al* Bo Cy"]),
        ("1st,2nd,Letzter" + "\nAl,Bo,Cy" * 30, "player3=Letzter", ["Al* Bo Cy"] * 30),
    ],
)
def test_a_refusal_names_a_flag_that_reads_the_sheet(reading, saved, flag, games):
    with pytest.raises(BadInput) as refusal:
        reading(saved)
    assert f'--columns "{flag}"' in str(refusal.value)
    assert told(reading(saved, flag)) == games


@pytest.mark.parametrize(
    "saved",
    ["Name,Wins,Losses\nAna,3,1\nLeo,1,3", "x,y,z\nAl,Bo,3-1\nBo,Al,3-1\nAl,Bo,3-1\nBo,Al,?!"],
)
def test_no_flag_is_suggested_that_would_not_work(reading, saved):
    with pytest.raises(BadInput, match="Say which is which"):
        reading(saved)


@pytest.mark.parametrize(
    ("saved", "sql"),
    [
        ("Match,Player,Place\n1,Al,0\n1,Bo,1\n1,Cy,2", None),
        ("P1,P2,P3,Place 1,Place 2,Place 3\nAl,Bo,Cy,0,1,2", None),
        ("Al,0\nBo,1\nCy,2", "SELECT line, 1 AS match, A AS player, B AS place FROM sheet"),
    ],
)
def test_places_that_may_count_from_0_are_asked_about(reading, saved, sql):
    with pytest.raises(BadInput, match=r"line \d: .*zero=first.*zero=unplaced"):
        reading(saved, sql=sql)
    for flag, places in ("zero=first", (1, 2, 3)), ("zero=unplaced", (3, 1, 2)):
        assert reading(saved, flag, sql=sql).plays[0].outcome.places == places


@pytest.mark.parametrize(
    ("rows", "games"),
    [
        ("1,Al,0,\n1,Bo,1,\n2,Al,1,\n2,Bo,2,", ["Al Bo*", "Al* Bo"]),
        ("1,Al,0,3\n1,Bo,0,5", ["Al Bo*"]),
    ],
)
def test_0_is_no_place_where_places_cannot_count_from_it(reading, rows, games):
    assert told(reading("Match,Player,Place,Score\n" + rows)) == games


def test_a_refusal_of_a_lone_figure_as_the_result_names_the_cure(reading):
    saved = "W,L,Score\nAl,Bo,9"
    with pytest.raises(BadInput, match="--columns wins=first,result="):
        reading(saved, "first=W,second=L")
    assert told(reading(saved, "first=W,second=L,wins=first,result=")) == ["Al* Bo"]


def test_a_winner_of_0_among_players_numbers_is_asked_about(reading):
    saved = "P1,P2,Winner\n7,9,7\n9,7,7\n7,9,0"
    with pytest.raises(BadInput, match=r"line 4: the winner '0' is no player.*nil=draw"):
        reading(saved)
    assert told(reading(saved, "nil=draw")) == ["7* 9", "9 7*", "7 9"]
    assert reading(saved, "nil=unplayed").reasons == ["no result"]


def test_a_list_of_fixtures_is_not_said_to_fit_a_flag(reading):
    with pytest.raises(BadInput, match=r"No column says who won\. If the order .* does, use"):
        reading("Equipe1,Equipe2\nAl,Bo\nBo,Al")


@pytest.mark.parametrize(
    ("heading", "columns"), [("Winner", ""), ("Winner", "result=Winner"), ("Voit", "result=Voit")]
)
def test_a_winner_of_0_or_1_is_asked_about_with_what_each_answer_means(reading, heading, columns):
    with pytest.raises(BadInput) as refusal:
        reading(f"P1,P2,{heading}\nAl,Bo,0\nAl,Bo,1", columns)
    assert 'codes=0+1" (on line 2, a win for Al against Bo)' in str(refusal.value)
    assert 'codes=1+0" (on line 2, a win for Bo against Al)' in str(refusal.value)


def test_results_of_0_and_1_that_the_scores_contradict_are_refused(reading):
    saved = "P1,P2,Score 1,Score 2,Result\nAl,Bo,9,2,0\nAl,Bo,1,4,1"
    with pytest.raises(BadInput, match=r"codes=0\+1.*wins=lowest"):
        reading(saved)
    assert told(reading(saved, "codes=0+1")) == ["Al* Bo", "Al Bo*"]
    assert told(reading(saved, "wins=lowest")) == ["Al Bo*", "Al* Bo"]


def test_teams_that_never_change_are_said_to_be_one_player_each(reading):
    saved = "Team 1;Team 2;Winner\nAl, Bo;Cy, Di;2"
    assert "'Al, Bo' is read as one player; if it is a pair" in reading(saved).warned
    assert told(reading(saved, "pairs=split")) == ["Al Bo Cy* Di*"]


def test_the_points_so_far_in_a_pairing_list_are_no_scores(reading):
    (play,) = reading("White,White Pts,Result,Black Pts,Black\nAl,2,1-0,3,Bo").plays
    assert (play.outcome.scores, play.seat_extras) == ((), ({"pts": "2"}, {"pts": "3"}))


def test_a_reading_tells_the_first_game_that_somebody_won(reading):
    said = reading("P1,P2,P3,Winner\nAl,Bo,,draw\nAl,Bo,Cy,Bo").said
    assert said.endswith("club.csv: on line 3, a win for Bo against Al and Cy")


def test_where_no_flag_fits_a_refusal_begins_a_reading_that_guesses_no_winner(reading):
    saved = "Wann,x,y,Wie\n1.,Al,Bo,Al knapp\n2.,Bo,Al,Al klar"
    with pytest.raises(BadInput) as refusal:
        reading(saved)
    begun = refusal.value.__notes__[-1]
    with pytest.raises(BadInput, match="no row has both players and a result"):
        reading(saved, sql=begun)
    finished = begun.replace("NULL, NULL", "starts_with(D, B), starts_with(D, C)")
    assert told(reading(saved, sql=finished)) == ["Al* Bo", "Bo Al*"]


@pytest.mark.parametrize(
    ("headings", "results", "is_seated"),
    [
        ("P1,P2", ["3-1"] * 5 + ["2-2"], False),
        ("P1,P2", ["1-3"] * 5, False),
        ("P1,P2", ["3-1"] * 4, True),
        ("P1,P2", ["3-1"] * 9 + ["1-3"], False),
        ("P1,P2", ["3-1"] * 8 + ["1-3"] * 2, True),
        ("White,Black", ["1-0"] * 9, True),
    ],
)
def test_columns_that_are_filled_by_result_are_not_seats(reading, headings, results, is_seated):
    found = reading("\nAl,Bo,".join([f"{headings},Result", *results]))
    assert {play.in_seat_order for play in found.plays} == {is_seated}
    assert ("the columns are not seats" in found.said) is not is_seated


def test_nobody_is_asked_about_the_order_if_a_column_may_say_who_won(reading):
    with pytest.raises(BadInput, match="Say which is which"):
        reading("one_bot,two_bot,game_result\nAl,Bo,early\nBo,Al,late")


def test_a_refusal_shows_the_table_below_its_titles_and_the_roles_it_took(reading):
    with pytest.raises(BadInput, match="not a number") as refusal:
        reading("Title\n" * 9 + "Date,Mate,Team,Rival1,Rival2,Score\n1/1/24,Al,9,Bo,Cy,6-4")
    notes = "\n".join(refusal.value.__notes__)
    assert "Rival1" in notes
    assert "player=Team" in notes


def test_us_chess_s_cross_table_has_each_player_s_colours_in_a_second_row(reading):
    saved = """---------------------------------------
     Pair | Player Name |Total|Round|Round|
     Num  | USCF ID     | Pts |  1  |  2  |
    ---------------------------------------
        1 | Al          |2.0  |W   2|X    |
       ON | 15 / R: 900 |N:2  |B    |     |
    ---------------------------------------
        2 | Bo          |0.5  |L   1|D   3|
          | 16 / R: 800 |     |W    |B    |
    ---------------------------------------
        3 | Cy          |1.0  |H    |D   2|
       MI | 17 / R: 700 |     |     |W    |
    """
    found = reading(saved, name="open.txt")
    assert told(found) == ["Bo Al*", "Cy Bo"]
    assert found.due == [("Cy", 0.5, "absent"), ("Al", 1, "won by forfeit")]


@pytest.mark.parametrize(
    "saved",
    [
        "Round,Table,Player,Result\n1,1,Al,W\n1,1,Bo,L\n1,2,Cy,bye",
        "No,Name,R1\n1,Al,2w1\n2,Bo,1b0\n3,Cy,-1",
    ],
)
def test_a_player_who_sits_out_a_round_for_a_point_has_a_bye(reading, saved):
    found = reading(saved)
    assert (told(found), found.reasons) == (["Al* Bo"], ["bye"])


def test_a_column_beyond_the_last_is_refused(reading):
    with pytest.raises(BadInput, match="no column is called '#4'"):
        reading("P1,P2,Result\nAl,Bo,1-0", "result=#4")


def test_a_stray_quote_that_swallows_just_one_row_is_refused(reading):
    with pytest.raises(BadInput, match="line 2"):
        reading('P1,P2,Result,Note\nAl,Bo,1-0,"close\nBo,Al,1-0,5"\nAl,Bo,0-1,')


def test_no_reading_is_begun_with_columns_that_hold_no_players(reading):
    with pytest.raises(BadInput) as refusal:
        reading("Wann,Wie,Wo\n1.,Win,Lake\n2.,Loss,Hill")
    assert refusal.value.__notes__[-1].endswith("--reading FILE.sql can.")


def test_times_of_day_are_not_suggested_as_results(reading):
    with pytest.raises(BadInput, match='"first=x,second=y,score1=m,score2=n"'):
        reading("Hora,x,y,m,n\n09:05,Al,Bo,3,1\n18:30,Bo,Al,2,3")


def test_a_board_of_each_players_own_is_not_taken_for_a_table(reading):
    saved = "Match,Player,Board,Score\n1,Al,Giza,5\n1,Bo,Rhodes,3"
    with pytest.raises(BadInput, match=r'"table=" .*"table=Board"'):
        reading(saved)
    assert told(reading(saved, "table=")) == ["Al* Bo"]
    assert len(reading(saved, "table=Board").plays) == 2


def test_a_sheet_without_headings_says_which_columns_were_read(reading):
    said = reading("x,Al,Bo,3,1", "first=#2,second=#3,score1=#4,score2=#5").said
    assert "first=#2, second=#3, score1=#4, score2=#5" in said


@pytest.mark.parametrize(("ending", "games"), [("Result", ["0-1"]), ("Winner", ["Leo", "Ana"] * 6)])
def test_unknown_words_are_no_players_where_the_results_leave_no_room(reading, ending, games):
    rows = (f"\nAna,Leo,{game},Oslo,Lake,B12" for game in games)
    said = reading(f"P1,P2,{ending},Ort,Map,ECO" + "".join(rows)).said
    assert "the column 'Ort' is assumed not to name more players\n" in said


@pytest.mark.parametrize("diagonal", "x0")
def test_zeros_for_both_players_in_a_grid_are_a_game_to_come(reading, diagonal):
    saved = ",A,B,C\nA,x,1,0\nB,0,x,0\nC,0,0,x".replace("x", diagonal)
    found = reading(saved)
    assert (told(found), found.reasons, found.due) == (["A* B"], ["no result"] * 2, [])
    assert reading(saved, "nil=no-show").reasons == ["no-show"] * 2


def test_a_rare_winner_without_the_best_score_is_warned_of(reading):
    saved = "P1,P2,Score,Winner\n" + "A,B,3-1,A\n" * 3 + "A,B,3-1,B"
    assert "1 of 4 games, first on line 5" in reading(saved).warned
    assert not reading(saved, "wins=named").warned


def test_cooperative_wins_and_losses_in_a_row_for_each_game(reading):
    found = reading(
        "Game,Players,Winner\nPandemic,Ana & Leo,Ana & Leo\nPandemic,Ana & Leo,\n"
        "Azul,Ana & Leo,Ana\nAzul,Ana & Leo,Ana & Leo\nAzul,Ana & Leo,"
    )
    endings = [(play.outcome.kind, play.outcome.cooperative) for play in found.plays]
    assert endings == [("win", True), ("nobody", True), ("win", False), ("draw", False)]
    assert found.reasons == ["no result"]
    assert "shared=draw" in found.warned


@pytest.mark.parametrize(
    "saved",
    [
        "Map,Player 1,Player 1 Faction,Player 2,Player 2 Faction,Winner\nLake,A,Cats,B,Birds,A",
        "map,blackFaction,white,black,whiteFaction,result\nLake,Birds,A,B,Cats,1-0",
        "Player,Faction,Player,Faction,Result,Map\nA,Cats,B,Birds,1-0,Lake",
        "Match,Map,Player,Faction,Score,Blank\n1,Lake,A,Cats,2,\n1,Lake,B,Birds,1,",
    ],
)
def test_other_columns_are_kept(reading, saved):
    (play,) = reading(saved).plays
    assert play.extra == {"map": "Lake"}
    assert play.seat_extras == ({"faction": "Cats"}, {"faction": "Birds"})


def test_a_bye_belongs_to_its_event(reading):
    (row,) = reading("Event,White,Black,Result\nOpen,Ana,Leo,1-0\nCup,Eva,BYE,").left_out
    assert row.event == "Cup"


def xlsx(*sheets):
    """Each sheet is its state, its cells by address, and the ranges that are merged."""
    packed, tabs, links = io.BytesIO(), "", ""
    with zipfile.ZipFile(packed, "w") as book:
        for n, (state, cells, merged) in enumerate(sheets):
            tabs += f'<sheet name="S{n}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
            links += (
                f'<Relationship Id="r{n}" Type="{LINKS}/worksheet" Target="worksheets/{n}.xml"/>'
            )
            rows = "".join(
                f'<row><c r="{at}" t="inlineStr"><is><t>{text}</t></is></c></row>'
                for at, text in (cell.split("=") for cell in cells.split())
            )
            ranges = "".join(f'<mergeCell ref="{each}"/>' for each in merged)
            book.writestr(
                f"xl/worksheets/{n}.xml",
                f"<worksheet><sheetData>{rows}</sheetData><mergeCells>{ranges}</mergeCells></worksheet>",
            )
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{LINKS}"><sheets>{tabs}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        main = f'<Relationship Id="b" Type="{LINKS}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
    return packed.getvalue()


LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CELLS = "B1=Home C1=Away D1=x E1=y F1=z B2=Ana C2=Leo D2=3 E2=1 F2=40 C3=Eva D3=0 E3=2"


def test_a_workbook_counts_empty_columns_fills_merged_cells_and_skips_hidden_sheets(reading):
    book = xlsx(("hidden", CELLS, []), ("visible", CELLS, ["B2:B3"]))
    found = reading(book, "score1=#4,score2=#5", "club.xlsx")
    assert (told(found), found.warned) == (["Ana* Leo", "Ana Eva*"], "")


def test_a_stray_cell_far_away_is_refused_before_it_fills_memory(reading):
    with pytest.raises(BadInput, match="as far out as CQ1048576"):
        reading(xlsx(("visible", CELLS + " CQ1048576=x", [])), name="club.xlsx")


def test_a_binary_workbook_that_declares_a_stray_cell_is_refused(reading):
    xls = b"\xd0\xcf\x11\xe0" + struct.pack("<HHIIHHH", 0x200, 14, 0, 65536, 0, 256, 0)
    with pytest.raises(BadInput, match="as far out as IV65536"):
        reading(xls, name="club.xls")
    xlsb = io.BytesIO()
    with zipfile.ZipFile(xlsb, "w") as book:
        extent = b"\x94\x01\x10" + struct.pack("<4I", 0, 1048575, 0, 94)
        book.writestr("xl/worksheets/sheet1.bin", b"\x81\x01\0" + extent)
    with pytest.raises(BadInput, match="as far out as CQ1048576"):
        reading(xlsb.getvalue(), name="club.xlsb")


def test_a_mistyped_match_that_leaves_a_player_alone_is_warned_of(run):
    rows = [f"{n},{name},{score}" for n in range(12) for name, score in (("Ana", 2), ("Leo", 1))]
    Path("a.csv").write_text("\n".join(["Match,Player,Score", *rows, "3,Eva,1", "44,Eva,5"]))
    assert "line 27 is read as a game of one player" in run("sql", "FROM games", "a.csv").err


def test_a_lone_player_is_warned_of_in_a_short_sheet_too(reading):
    assert (
        "line 4 is read as a game of one"
        in reading("Match,Player,Score\n1,A,2\n1,B,1\n11,C,5").warned
    )


def test_a_second_game_in_a_row_without_headings_is_not_passed_over(run):
    Path("a.csv").write_text("Ana,Leo,1-0,Eva,Sam,0-1\nLeo,Ana,1-0,Kim,Pau,1-0\n")
    said = run("stats", "a.csv", "--columns", "first=#1,second=#2,result=#3", status=2).err
    assert "'#6' is not used, but holds results" in said
