"""Cards that the host pastes or uploads. They are checked as a file is, and kept for the tables that choose them."""

import re
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from ...core.errors import WizardkitError
from ...core.files import explain_os_errors, read_own_text, write_atomically
from ...core.sheets import SheetError
from ...core.text import one_line
from .menu import Offer, offers

if TYPE_CHECKING:
    from ...games.card_format import WordJudge

_ID = re.compile(r"[0-9a-f]{24}")
_NAME_LENGTH = 80
_MOST_LINES = 200


class Upload(BaseModel):
    game: str
    name: str
    report: list[str]
    """What `cards check` says, with its verdict last."""
    cards: Any = None
    """As a save holds them. None if they cannot be played."""

    @property
    def id(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:24]

    def shown(self) -> dict[str, Any]:
        return {"id": self.cards and self.id, "name": self.name, "report": self.report}


class Uploads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, game: str, name: str, content: bytes, open_judge: "Callable[[], WordJudge]") -> Upload:
        """`name` is only ever shown. Cards that cannot be played are not kept."""
        if not ((offer := offers().get(game)) and offer.takes_cards):
            raise WizardkitError("That game takes no cards of your own.")
        name = one_line(name)[:_NAME_LENGTH] or "your list"
        with explain_os_errors("write", self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=self._folder) as folder:
                (file := Path(folder, "upload")).write_bytes(content)
                lines, cards = _checked(offer, file, open_judge)
        # A note that sends the host to another file in that folder is of no use once it has gone.
        named = (re.sub(rf"{re.escape(str(file))}(?!\.\w)", lambda _: name, line) for line in lines)
        *report, verdict = (line for line in named if folder not in line)
        if len(report) > _MOST_LINES:
            report[_MOST_LINES:] = [f"There are {len(report) - _MOST_LINES:,} more lines like these."]
        upload = Upload(game=game, name=name, report=[*report, verdict], cards=cards)
        return self._keep(upload) if cards else upload

    def add_saved(self, game: str, cards: Any) -> Upload:
        """The cards in a save, for its party's next game."""
        report = ["These are the cards that the saved game was dealt from."]
        return self._keep(Upload(game=game, name="those of the saved game", report=report, cards=cards))

    def find(self, game: str, upload_id: str) -> Upload:
        try:
            if _ID.fullmatch(upload_id):
                upload = Upload.model_validate_json(read_own_text(self._folder / f"{upload_id}.json"))
                if upload.game == game:
                    return upload
        except (WizardkitError, ValidationError):
            pass
        raise WizardkitError("The server no longer has those cards. Paste or upload them again.")

    def _keep(self, upload: Upload) -> Upload:
        with explain_os_errors("write", self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder / f"{upload.id}.json", upload.model_dump_json())
        return upload


def _checked(offer: Offer, file: Path, open_judge: "Callable[[], WordJudge]") -> tuple[list[str], Any]:
    from ...games.card_format import as_json  # slow to import
    from ..card_report import report_on

    try:
        report = report_on(offer.spec.card_format, file, open_judge)
    except SheetError as error:
        count = len(error.problems)
        return [*map(str, error.problems), f"{file} has {count:,} problem{'s' * (count > 1)}, listed above."], None
    except WizardkitError as error:
        return [str(error)], None
    return [*report.skipped, *report.notes, report.verdict], as_json(report.found.cards)
