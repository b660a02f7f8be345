from pathlib import Path

from replays.debug.causes import Cause
from replays.debug.triage import Sighting, Triage
from replays.files.address import Address


def test_an_unfinished_game_is_not_listed_under_a_heading_that_tells_its_move():
    triage, cause = Triage(keep_paths=True), Cause("note", ("discard", "crown-lost"))
    for name, summary in (("over", "on 'discard crown'"), ("going-on", "a player's note")):
        log = Address.parse(Path(name))
        triage.add([Sighting(cause, "unknown", summary, log, is_withheld=name == "going-on")])
    listed = {group.example.summary: group.paths for group in triage.groups()}
    assert listed == {"on 'discard crown'": ["over"], "a player's note": ["going-on"]}
