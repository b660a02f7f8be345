"""What a tournament's folder remembers besides its logs: settings and pairings, but no result."""

from pathlib import Path
from typing import Any, Final, Literal

import msgspec
from msgspec import Struct

from analytics.run.fixtures import digest
from analytics.run.folder import write_whole
from analytics.tournament.plan import Plan
from analytics.tournament.schedule import Round
from eventcore import BadInput
from replays.debug.fields import differences
from replays.files.address import find_logs

NAME: Final = "tournament.json"


class SavedTournament(Struct, forbid_unknown_fields=True):
    format: Literal[1]
    settings: dict[str, Any]
    withdrawn: dict[str, int] = {}
    """The first round that each of them misses."""
    rounds: list[Round] = []
    """Swiss only. The other formats' rounds follow from the settings."""

    @property
    def renamed(self) -> dict[str, str]:
        return {}

    @property
    def void_folders(self) -> list[Path]:
        return []

    def save(self, folder: Path) -> None:
        data = msgspec.json.format(msgspec.json.encode(self)) + b"\n"
        write_whole(folder, folder / NAME, data, replace=True)


def open_saved(plan: Plan, folder: Path) -> SavedTournament:
    """The folder's saved, or a new one. It refuses a folder that was begun with other settings."""
    path, settings = folder / NAME, _settings(plan)
    if not path.exists():
        if any(find_logs(folder.glob("round-*"))):
            raise BadInput(f"{folder} holds a tournament's logs, but its {NAME} is gone")
        saved = SavedTournament(1, settings)
        saved.save(folder)
        return saved
    try:
        saved = msgspec.json.decode(path.read_bytes(), type=SavedTournament)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{path} cannot be read: {error}") from None
    if changes := differences(saved.settings, settings):
        listed = "; ".join(f"{c.field} was {c.first} and is {c.second}" for c in changes[:5])
        raise BadInput(
            f"the tournament file has changed since {folder} was begun: {listed}. "
            "Change it back, or use another folder. Only `withdrawn` may change"
        )
    if back := saved.withdrawn.keys() - {*plan.file.withdrawn}:
        raise BadInput(f"withdrawn: {min(back)} has withdrawn, and cannot come back")
    return saved


def _settings(plan: Plan) -> dict[str, Any]:
    settings: dict[str, Any] = msgspec.to_builtins(plan.file)
    del settings["withdrawn"]
    # A command may hold a secret, and folders get shared.
    entrants = [
        {"player": entrant.player, "command": digest(text) if entrant.command else None}
        for text, entrant in zip(plan.file.entrants, plan.entrants.values(), strict=True)
    ]
    game = plan.game
    settings |= {"entrants": entrants, "options": game.options, "components": game.components}
    return dict(msgspec.json.decode(msgspec.json.encode(settings)))


def find_tournaments(folders: Any) -> dict[str, Any]:
    return {}
