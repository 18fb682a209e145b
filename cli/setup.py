"""`wizardkit setup`: choose the narrator's model, hear a sample, and save the choice."""

import sys
from typing import Annotated

from rich.prompt import Confirm, IntPrompt, Prompt
from typer import Option

from ..core import WizardkitError
from ..core.settings import Settings, config_file, load_settings, read_config, save_settings, sources
from ..core.text import listed
from .narrator_options import BaseUrl, Style, open_narrator
from .output import command_line, notices, notify, results

_SAMPLE = {
    "spell": "I turn the exam papers into butterflies",
    "scene": "The final exam starts in one minute, and nobody has revised.",
    "caster": "Winifred",
}
_OLLAMA = "http://localhost:11434/v1"


def setup(
    model: Annotated[str | None, Option(help="local, scripted, openai:NAME, or a Hugging Face name or folder.")] = None,
    base_url: BaseUrl = None,
    judge_model: Annotated[str | None, Option(help="local, scripted or openai:NAME, if not the writer.")] = None,
    style: Style = None,
) -> None:
    """See what this computer can run, hear a model and save it. With only --base-url, list a server's models."""
    asking = model is None and _someone_is_typing()
    if model is None and base_url is None:
        from .writers import show_writers

        show_writers(settings := load_settings())
        if not asking:
            raise WizardkitError("Say what to set up: --model local, --model scripted, or --base-url URL for a server.")
        model = _choose_a_place(settings)
        if model is None:
            base_url = Prompt.ask("The server's address", default=settings.base_url or _OLLAMA, console=notices)
    if model is None:
        assert base_url is not None
        names = [f"openai:{name}" for name in _list_models(base_url)]
        if not asking:
            results.print(*names, sep="\n", soft_wrap=True)
            notify(f"To hear one and save it, run: wizardkit setup --base-url {base_url} --model {names[0]}")
            return
        model = names[_pick("Which model?", names)]
    given = {"model": model, "base_url": base_url, "judge_model": judge_model, "style": style}
    changes = {name: value for name, value in given.items() if value is not None}
    stale = _stale_settings(changes)
    _play_sample(changes, stale)
    if not asking or Confirm.ask("Keep this narrator?", default=True, console=notices):
        path = save_settings(**changes, **dict.fromkeys(stale))
        dropped = listed([f"{name} ({value})" for name, value in stale.items()])
        notify(f"Saved in {path}{f', without the earlier {dropped}' if stale else ''}.")
        _mention_a_better_writer()


def _choose_a_place(settings: Settings) -> str | None:
    """The model to save, or None for a server's."""
    from ..narrator import SCRIPTED
    from ..narrator.backends.selection import LOCAL, make_ready
    from ..narrator.backends.writers import WRITERS
    from .writers import describe_download, short_name

    best, *lesser = (writer for writer in WRITERS if writer.fits(settings.runtime))
    places: dict[str | None, str] = {
        LOCAL: f"On this computer, with {short_name(best)}: {describe_download(best.name)}",
        None: f"On a server: {describe_download()}",
        SCRIPTED: "Nowhere: scripted lines only",
        **{each.name: f"On this computer, with {short_name(each)}: {describe_download(each.name)}" for each in lesser},
    }
    model = list(places)[_pick("Where should the narrator run?", list(places.values()))]
    if model == LOCAL:
        make_ready(best.name, settings.runtime, notify)  # Or a lesser one that is here already would be used.
    return model


def _list_models(base_url: str) -> list[str]:
    from ..narrator.backends.server_link import Link

    if names := sorted(Link(load_settings(base_url=base_url)).listing()):
        return names
    raise WizardkitError(f"{base_url} lists no models. Load one there, or name one with --model openai:NAME.")


def _stale_settings(changes: dict[str, str]) -> dict[str, str]:
    """An address belongs to the models that it was saved with. A server's model named without one is OpenAI's."""
    saved, chosen = read_config(config_file()), Settings(**sources(**changes)["option"]())
    if chosen.base_url or not saved.get("base_url"):
        return {}
    stale = {"base_url": saved["base_url"]}
    if chosen.judge_model or not _on_server(saved.get("judge_model")):
        return stale
    return stale | {"judge_model": saved["judge_model"]} if _on_server(chosen.model) else {}


def _on_server(model: str | None) -> bool:
    from ..narrator.backends.selection import SERVER_PREFIX

    return (model or "").startswith(SERVER_PREFIX)


def _play_sample(changes: dict[str, str], stale: dict[str, str]) -> None:
    """A local model also reads every job's prompt now, so that the first game does not wait for that."""
    from ..narrator import sample_jobs
    from ..narrator.backends.addresses import OPENAI

    chosen, options = load_settings(**changes), dict(changes)
    model = options.pop("model")
    if stale and (_on_server(chosen.model) or _on_server(chosen.judge_model)):  # As it will be once they are gone.
        defaults = {"base_url": OPENAI, "judge_model": model} | sources()["environment"]()
        options |= {name: defaults[name] for name in stale}
        if options["base_url"] == OPENAI:
            notify(f"With no --base-url, this goes to OpenAI, not to the saved {stale['base_url']}.")
    narrator = open_narrator(model, use=None, **options)  # To run `setup` is to ask for the download.
    line = narrator.resolve(disc="overcast", spell=_SAMPLE["spell"], scene=_SAMPLE["scene"], caster=_SAMPLE["caster"])
    if line.scripted and line.rejected:
        notify(f"{model} wrote nothing usable this time ({line.rejected[-1]}), so a scripted line stood in.")
    results.print(f"{line.text} ({line.author})", soft_wrap=not results.is_terminal)
    if _on_server(narrator.models.judge_name) and narrator.models.judge_name != narrator.settings.model:
        narrator.judge(_SAMPLE["spell"])  # So that a judge that cannot be reached is not saved.
    narrator.prepare(*sample_jobs(), objectives=True).join()


def _mention_a_better_writer() -> None:
    from ..narrator.backends.selection import better_writer
    from .writers import describe_download

    if better := better_writer(load_settings()):
        command = command_line("setup", "--model", better.name)
        notify(f"This computer can run a better writer ({describe_download(better.name)}): {command}")


def _pick(question: str, options: list[str]) -> int:
    for number, option in enumerate(options, 1):
        notices.print(f"{number}. {option}")
    numbers = [str(number) for number in range(1, len(options) + 1)]
    return IntPrompt.ask(question, choices=numbers, default=1, show_choices=False, console=notices) - 1


def _someone_is_typing() -> bool:
    return sys.stdin.isatty()
