"""The options that choose and steer the narrator, and what commands make of them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from ..core import WizardkitError
from .output import notify

if TYPE_CHECKING:
    from ..narrator import Narrator
    from ..narrator.needs import Use

Model = Annotated[str | None, Option(help="A Hugging Face name or folder, openai:NAME, or scripted.")]
BaseUrl = Annotated[str | None, Option(help="The address of an OpenAI-compatible server, for openai:NAME.")]
Seed = Annotated[int | None, Option(help="The same seed gives the same text.")]
Style = Annotated[str | None, Option(help='Tone, setting and length in a sentence: "Spooky, at sea, one sentence."')]
Lore = Annotated[Path | None, Option(help='A file of notes about your world, one a line: "Dean Wobble: fears geese".')]
Language = Annotated[str | None, Option(metavar="NAME", help="Have a large model tell the game in this language.")]
PromptsFolder = Annotated[Path | None, Option("--prompts", help="A folder of files that replace the shipped prompts.")]


def open_narrator(model: str | None, use: "Use | None" = "lines", **options: Any) -> "Narrator":
    """A person is asked before the download that its `use` takes."""
    from ..narrator import SCRIPTED, Narrator
    from ..narrator.backends.selection import SERVER_PREFIX
    from .first_run import Consent

    narrator = Narrator(model, notify=notify, **options)
    writer = narrator.settings.model or ""
    on_server = any(name.startswith(SERVER_PREFIX) for name in (writer, narrator.models.judge_name))
    if options.get("base_url") and not on_server and writer != SCRIPTED:
        # Otherwise the address would be ignored, and a local model downloaded instead.
        raise WizardkitError("--base-url is for a server's model. Name that too, as in --model openai:llama3.2.")
    settings = Consent(use)(narrator.settings, False) if use else narrator.settings
    return narrator if settings == narrator.settings else Narrator(notify=notify, **options | settings.model_dump())


def narration(
    base_url: str | None, style: str | None, prompts: Path | None, lore: Path | None, language: str | None
) -> dict[str, object]:
    """For a `Table`."""
    from .first_run import Consent

    given = {"base_url": base_url, "style": style, "prompts": prompts, "lore": lore, "language": language}
    return {**given, "notify": notify, "consent": Consent()}
