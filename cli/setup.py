"""`wizardkit setup`: choose the narrator's model, hear a sample, and save the choice."""

import sys
from typing import Annotated

from rich.prompt import Confirm, IntPrompt, Prompt
from typer import Option

from ..core import WizardkitError
from ..core.settings import load_settings, save_settings
from .narrate import BaseUrl, Style, notify, open_narrator
from .output import notices, results

_SAMPLE = {
    "spell": "I turn the exam papers into butterflies",
    "scene": "The final exam starts in one minute, and nobody has revised.",
    "caster": "Winifred",
}
_PLACES = ["On this computer: no key, and one download of about 4 GB", "On a server", "Nowhere: scripted lines only"]


def setup(
    model: Annotated[str | None, Option(help="local, scripted, openai:NAME, or a Hugging Face name or folder.")] = None,
    base_url: BaseUrl = None,
    judge_model: Annotated[str | None, Option(help="local, scripted or openai:NAME, if not the writer.")] = None,
    style: Style = None,
) -> None:
    """Choose the narrator's model, hear a sample and save the choice. With only --base-url, list a server's models."""
    asking = model is None and _someone_is_typing()
    if asking and base_url is None:
        place = _pick("Where should the narrator run?", _PLACES)
        model = ["local", None, "scripted"][place]
        if model is None:
            base_url = Prompt.ask("The server's address", default="http://localhost:11434/v1", console=notices)
    if model is None:
        if base_url is None:
            raise WizardkitError("Say what to set up: --model local, --model scripted, or --base-url URL for a server.")
        names = [f"openai:{name}" for name in _list_models(base_url)]
        if not asking:
            results.print(*names, sep="\n", soft_wrap=True)
            notify(f"To hear one and save it, run: wizardkit setup --base-url {base_url} --model {names[0]}")
            return
        model = names[_pick("Which model?", names)]
    choices = {"base_url": base_url, "judge_model": judge_model, "style": style}
    _play_sample(model, choices)
    if not asking or Confirm.ask("Keep this narrator?", default=True, console=notices):
        given = {name: value for name, value in choices.items() if value is not None}
        notify(f"Saved in {save_settings(model=model, **given)}.")


def _list_models(base_url: str) -> list[str]:
    from ..narrator.backends.server import Server

    if names := Server("", load_settings(base_url=base_url), notify).list_models():
        return names
    raise WizardkitError(f"{base_url} lists no models. Load one there, or name one with --model openai:NAME.")


def _play_sample(model: str, choices: dict[str, str | None]) -> None:
    """A local model also reads every job's prompt now, so that the first game does not wait for that."""
    from ..narrator import sample_jobs
    from ..narrator.backends.selection import SERVER_PREFIX

    narrator = open_narrator(model, **choices)
    line = narrator.resolve(disc="overcast", spell=_SAMPLE["spell"], scene=_SAMPLE["scene"], caster=_SAMPLE["caster"])
    if line.scripted and line.rejected:
        notify(f"{model} wrote nothing usable this time ({line.rejected[-1]}), so a scripted line stood in.")
    results.print(f"{line.text} ({line.author})", soft_wrap=not results.is_terminal)
    if narrator.models.judge_name.startswith(SERVER_PREFIX) and narrator.models.judge_name != narrator.settings.model:
        narrator.judge(_SAMPLE["spell"])  # So that a judge that cannot be reached is not saved.
    narrator.prepare(*sample_jobs()).join()


def _pick(question: str, options: list[str]) -> int:
    for number, option in enumerate(options, 1):
        notices.print(f"{number}. {option}")
    numbers = [str(number) for number in range(1, len(options) + 1)]
    return IntPrompt.ask(question, choices=numbers, default=1, show_choices=False, console=notices) - 1


def _someone_is_typing() -> bool:
    return sys.stdin.isatty()
