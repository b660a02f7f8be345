"""Sits somebody at a table: on the screen if there can be one, and else in a dialogue."""

from contextlib import closing

from cli.terminal.output import tell
from cli.terminal.playing.dialogue import Dialogue
from cli.terminal.playing.prompt import Prompt, has_screen
from cli.terminal.playing.tables.table import Table
from cli.terminal.preferences import ascii_only
from eventcore import BadInput


def play_at(table: Table, prompt: Prompt, preface: str = "") -> int:
    """Plays until the player leaves, says how to go on, and returns the exit status."""
    if has_screen() and not ascii_only.get():
        from cli.terminal.playing.screen.app import show

        show(table, preface=preface)
        return 0
    dialogue = Dialogue(table, prompt)
    try:
        return dialogue.run(preface)
    finally:
        for line in dialogue.table.leave():
            tell(line)


def join(link: str, prompt: Prompt) -> int:
    """Plays at a served table. Only this needs WebSockets."""
    from cli.terminal.playing.tables.connection import Connection, Lost
    from cli.terminal.playing.tables.joined import JoinedTable

    try:
        with closing(Connection(link)) as server:
            server.open()
            return play_at(JoinedTable(server, is_person=prompt.is_person), prompt)
    except Lost as error:
        raise BadInput(str(error)) from None
