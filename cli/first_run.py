"""Asking before a download. Where nobody can answer, as in a script, it goes ahead with a notice of its size."""

import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ..core import WizardkitError
from ..core.settings import Settings, save_settings
from ..core.text import describe_size
from ..narrator import SCRIPTED
from ..narrator.backends.conversion import converted
from ..narrator.backends.selection import better_writer, is_here, make_ready
from ..narrator.backends.writers import Writer, default_writer_called
from ..narrator.background import in_background
from ..narrator.downloads import cached_model, download_size, is_offline
from ..narrator.judges.readers import INFERENCE_MODEL
from ..narrator.meanwhile import meanwhile
from ..narrator.needs import Needs, Use, answers, remember
from .output import command_line, notices, notify

_WORTH_ASKING = 100e6


@dataclass
class Consent:
    """Given to a `Narrator`, and asks once however many a table has."""

    use: Use = "lines"
    _agreed: dict[Settings, Settings] = field(default_factory=dict)

    def __call__(self, settings: Settings, in_a_game: bool) -> Settings:
        if settings not in self._agreed:
            self._agreed[settings] = agree(settings, self.use, in_a_game) if someone_can_answer() else settings
        return self._agreed[settings]


def someone_can_answer() -> bool:
    if threading.current_thread() is not threading.main_thread():
        return False
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    with suppress(AttributeError, OSError):  # A job put in the background would be stopped if it read.
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


def agree(settings: Settings, use: Use, in_a_game: bool) -> Settings:
    """The settings to go on with. In a game, the download is begun."""
    try:
        needs = Needs.of(settings, use)
        if is_offline():
            return settings
        downloads, is_ready = needs.downloads(), needs.writer_is_ready()
    except WizardkitError:
        return settings  # It is reported when the model is needed, and a game goes on without it.
    # A server's lines would come before the screen that must read them.
    can_start = in_a_game and needs.writer is not None
    answer = "y"
    if sum(size for name, size in downloads.items() if not answers().get(name)) >= _WORTH_ASKING:
        if (answer := _ask_to_download(needs, downloads, can_start)) == "n":
            return _do_without(settings)
        remember(downloads, True)
    if not downloads and is_ready:
        if needs.writer and (better := better_writer(settings)):
            _offer(better, needs, in_a_game)
    elif can_start and answer == "y":
        notify("Lines are scripted until the storyteller is ready.")
        meanwhile.begin(partial(needs.meet, notify), notify)
        meanwhile.work_on()
    elif in_a_game:
        needs.meet(notify)
    return settings


def agree_for_the_web(settings: Settings) -> Settings:
    """If the host cannot be asked, nothing is fetched until a game needs it, and that game does not wait."""
    if someone_can_answer():
        return agree(settings, "lines", in_a_game=True)
    with suppress(WizardkitError):
        needs = Needs.of(settings)
        if needs.writer and (needs.judges or not is_here(needs.writer)) and not is_offline():
            meanwhile.begin(partial(needs.meet, notify), notify)
    return settings


def rating(writer: Writer) -> str:
    return "{}% of resolutions and {}% of insults rated good".format(*writer.good) if writer.good else ""


def _ask_to_download(needs: Needs, downloads: dict[str, float], can_start: bool) -> str:
    parts = {"the judges and the screen": sum(downloads[name] for name in needs.judges)}
    if needs.writer in downloads:
        parts = {f"the writer, {needs.writer}": downloads[needs.writer], **parts}
    later = 0 if cached_model(INFERENCE_MODEL) else download_size(INFERENCE_MODEL)
    notify(f"The storyteller needs a download of {describe_size(sum(downloads.values()))} from Hugging Face, once:")
    for what, size in parts.items():
        if size:
            notices.print(f"  {describe_size(size):>7}  {what}")
    if (writer := default_writer_called(needs.writer or "")) and not converted(writer.name):
        notify(f"Converting the writer takes {describe_size(writer.converted_size)} more of the disk.")
    if later:
        notify(f"A game with objectives fetches one more judge when you play it ({describe_size(later)}).")
    notify(f"For a smaller model or a server's, run: {command_line('setup')}")
    yes = {"y": "yes, and play with scripted lines until it is ready", "w": "yes, and wait for it"}
    return _ask("Download it?", (yes if can_start else {"y": "yes"}) | {"n": "no: use scripted lines and rulings"})


def _do_without(settings: Settings) -> Settings:
    """A model that the user has named is not taken out of their settings."""
    if settings.model is settings.judge_model is None:
        with suppress(WizardkitError):
            save_settings(model=SCRIPTED)
            notify(f"You will not be asked again. To change your mind, run: {command_line('setup')}")
    return settings.model_copy(update={"model": SCRIPTED, "judge_model": SCRIPTED})


def _offer(better: Writer, needs: Needs, in_a_game: bool) -> None:
    """A question would hold up somebody's script, so a single command only mentions it."""
    agreed = answers().get(better.name)
    if agreed is None:
        old = default_writer_called(needs.writer or "")
        gain = (
            f": {rating(better)}, against {old.good[0]}% and {old.good[1]}%" if old and old.good and better.good else ""
        )
        notify(
            f"This computer can run a better writer, {better.name}{gain}. It is a download of "
            f"{describe_size(download_size(better.name))}, and takes {describe_size(better.converted_size)} more "
            f"of the disk. `{command_line('setup')}` gets it at any time."
        )
        if in_a_game:
            choices = {"y": "yes, while I play with the one I have", "n": "no, and do not ask again"}
            remember([better.name], agreed := _ask("Download it?", choices) == "y")
    if agreed and in_a_game:
        in_background(partial(_get_for_next_time, better, needs.settings))


def _get_for_next_time(writer: Writer, settings: Settings) -> None:
    try:
        make_ready(writer.name, settings.runtime, notify)
        notify(f"{writer.name} is ready, and will write the next time that you start wizardkit.")
    except WizardkitError as error:
        notify(str(error))


def _ask(question: str, choices: dict[str, str]) -> str:
    """There is no default, so a stray Enter starts nothing."""
    for letter, meaning in choices.items():
        notices.print(f"  {letter}  {meaning}")
    while True:
        notices.print(f"{question} [{'/'.join(choices)}] ", end="", style="bold")
        if not (typed := sys.stdin.readline()):
            notices.print()
            raise KeyboardInterrupt
        if (word := typed.strip().lower())[:1] in choices and word in ("y", "yes", "w", "wait", "n", "no"):
            return word[0]
