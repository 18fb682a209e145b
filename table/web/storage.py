"""The server's files: the saves that it shares with the terminal, each table's seating, and the host's key."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex, token_urlsafe
from typing import Any

from pydantic import ValidationError

from ...core.errors import WizardkitError
from ...core.files import explain_os_errors, read_own_text, write_atomically
from ...core.text import one_line
from ..saves import read_header
from .menu import offer_of, offers
from .progress import progress_of
from .seating import Seating, table_id
from .uploads import Uploads

LISTED = 30
_ID = re.compile(r"[0-9a-f]{12}")
_KEY = re.compile(r"[\w-]{20,200}", re.ASCII)


class Storage:
    def __init__(self, folder: Path, other_saves: Sequence[Path] = ()) -> None:
        """`other_saves` are offered besides those in the saves folder."""
        self._saves, self._tables = folder.resolve() / "saves", folder.resolve() / "tables"
        self.uploads = Uploads(self._tables / "cards")
        self._others = [path.resolve() for path in other_saves]
        for path in self._others:
            read_header(path)

    def host_key(self) -> str:
        """The same from run to run, so that the host's page outlives a restart."""
        path = self._tables / "host-key"
        if path.exists() and _KEY.fullmatch(key := read_own_text(path).strip()):
            return key
        with explain_os_errors("write", path):
            self._tables.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(path, key := token_urlsafe(18))
            path.chmod(0o600)
        return key

    def new_save(self, game: str) -> str:
        return str(self._saves / f"{game}-{datetime.now():%Y%m%d-%H%M%S}-{token_hex(3)}.jsonl")

    def keep(self, seating: Seating) -> None:
        write_atomically(self._tables / f"{seating.id}.json", seating.model_dump_json())

    def uploaded_cards(self, seating: Seating) -> Any:
        """None if the host has chosen none for its game."""
        upload = seating.cards.get(seating.game)
        return self.uploads.find(seating.game, upload).cards if upload else None

    def forget(self, seating: Seating) -> None:
        with suppress(OSError):
            (self._tables / f"{seating.id}.json").unlink()

    def find(self, table: str, *, adopt: bool) -> Seating | None:
        """With `adopt`, a save that has no seating, or a damaged one, gets a new one."""
        if not _ID.fullmatch(table):
            return None
        if seating := self._seating(table):
            seating.started |= Path(seating.save).exists()  # The server may have died between the two writes.
            return seating
        for path in self._paths() if adopt else ():
            if table_id(str(path)) == table:
                header = read_header(path)
                if (game := offer_of(header.spec(path).name, header.options)) is None:
                    raise WizardkitError(f"The game {header.game!r} cannot be used. The server's terminal says why.")
                has_cards = header.cards and offers()[game].takes_cards
                cards = {game: self.uploads.add_saved(game, header.cards).id} if has_cards else {}
                return Seating(save=str(path), game=game, started=True, cards=cards)
        return None

    def listing(self) -> list[dict[str, Any]]:
        """The latest saves, and the tables that are still waiting for their deal."""
        saves = {table_id(str(path)): path for path in self._paths()}
        files = {path.stem: path for path in self._tables.glob("*.json")} | saves
        rows = []
        for table, changed in sorted(_times(files).items(), key=lambda pair: -pair[1]):
            with suppress(WizardkitError, OSError):
                if row := self._row(table, saves.get(table)):
                    rows.append({"id": table, "changed": changed, **row})
            if len(rows) == LISTED:
                break
        return rows

    def _row(self, table: str, save: Path | None) -> dict[str, Any] | None:
        seating = self._seating(table)
        names = [place.name for place in seating.places] if seating else []
        row: dict[str, Any] = {"names": list(filter(None, names)), "level": "", "turn": "", "result": ""}
        if save:
            header = read_header(save)
            row |= {"game": offer_of(header.game, header.options), "seats": len(header.seats), "stage": "playing"}
            with suppress(WizardkitError):  # Opening it will say what the damage is.
                progress = progress_of(save)
                row |= {"level": progress.level, "turn": progress.turn, "result": progress.result(names)}
                row |= {"stage": "over"} if progress.over else {}
            return row if row["game"] else row | {"game": one_line(header.game)[:60], "stage": "missing"}
        if seating and not (seating.started or seating.next):
            level = seating.level.capitalize()
            return row | {"game": seating.game, "seats": len(seating.places), "level": level, "stage": "waiting"}
        return None

    def _paths(self) -> list[Path]:
        return [*self._others, *self._saves.glob("*.jsonl")]

    def _seating(self, table: str) -> Seating | None:
        try:
            seating = Seating.model_validate_json(read_own_text(self._tables / f"{table}.json"))
        except (WizardkitError, ValidationError):
            return None
        return seating if seating.game in offers() and seating.id == table else None


def _times(files: dict[str, Path]) -> dict[str, float]:
    times = {}
    for table, path in files.items():
        with suppress(OSError):
            times[table] = path.stat().st_mtime
    return times
