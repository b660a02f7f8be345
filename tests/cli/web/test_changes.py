from cli.web.changes import JOINT, Panel, Screen
from eventcore import Match


def changed(before, parts):
    """As `connection.js`."""
    if parts is None:
        return before
    known = before.split(JOINT)
    return JOINT.join(known[part] if isinstance(part, int) else part for part in parts)


def test_viewers_who_skip_different_steps_each_rebuild_every_panel():
    match = Match.start("ed-and-wolf", ["bot:random", "bot:random"], seed=1)
    match.step_on(40)
    history = match.history
    drawn = [match.game.picture_panels(history.state_at(n), history.names) for n in range(41)]
    drawn[10:12] = [[], drawn[11][:2]]  # A game may change its number of panels.
    steps = [[*map(Panel, texts)] for texts in drawn]
    for stride in (1, 3):
        screen, shown, sent = Screen(), {}, 0
        for texts, panels in zip(drawn[::stride], steps[::stride], strict=True):
            changes = screen.show(panels)
            shown = {n: changed(shown.get(n, ""), parts) for n, parts in enumerate(changes)}
            assert [*shown.values()] == texts
            sent += len(str(changes))
        assert sent < len(str(drawn[::stride])) / 2
