"""The narrator's settings. An argument beats an environment variable, which beats the config file."""

import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

import tomlkit
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, field_validator
from tomlkit.items import Comment, Trivia

from .errors import WizardkitError, explain_invalid, unknown_name
from .files import MEGABYTE, read_text, write_atomically
from .paths import config_folder
from .text import one_line
from .toml import parse_toml

VERSION = 1
_KEYWORD = re.compile(r"^(?:openai:|(?:local|scripted|auto|small|plain|capable|onnx|transformers)$)", re.IGNORECASE)
_BACKSLASHES = "Put a path with backslashes in single quotes, as in 'C:\\prompts'."
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise ValueError("A server's address looks like http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query:
        raise ValueError("Leave passwords and queries out of a server's address, and put its key in WIZARDKIT_API_KEY")
    return url


class Settings(BaseModel, frozen=True):
    """There is no setting for an API key: it stays in the environment, so that no file of ours can hold it."""

    model: Name | None = None
    judge_model: Name | None = None
    base_url: Annotated[Name, AfterValidator(_web_address)] | None = None
    style: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] = ""
    language: Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)] = ""
    prompts: Path | None = None
    profile: Literal["auto", "small", "plain", "capable"] = "auto"
    runtime: Literal["auto", "onnx", "transformers"] = "auto"
    token_cap: Annotated[int, Field(gt=0)] | None = None
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60

    @property
    def other_language(self) -> str:
        """The table's language, unless it is English."""
        return "" if re.search(r"^en(?:[-_]\w+)?$|\benglish\b", self.language, re.IGNORECASE) else self.language

    @field_validator("model", "judge_model", "profile", "runtime", mode="before")
    @classmethod
    def _forgive_capitals(cls, value: object) -> object:
        """Keywords only: a model's own name keeps its case."""
        return _KEYWORD.sub(lambda match: match[0].lower(), value.strip()) if isinstance(value, str) else value


def config_file() -> Path:
    return config_folder() / "config.toml"


def load_settings(**arguments: Any) -> Settings:
    """Arguments that are None are not given. Every setting also has a variable, such as `WIZARDKIT_MODEL`."""
    return Settings(**{name: value for read in sources(**arguments).values() for name, value in read().items()})


def sources(**arguments: Any) -> dict[str, Callable[[], dict[str, Any]]]:
    """A reader for each place that settings come from, weakest first."""
    variables = {name: os.environ[key].strip() for name in Settings.model_fields if (key := variable_for(name))}
    given = {name: value for name, value in arguments.items() if value is not None}
    return {
        "config file": lambda: read_config(config_file()),
        "environment": lambda: _checked(variables, "the environment"),
        "option": lambda: _checked(given, "the options"),
    }


def variable_for(name: str) -> str | None:
    """The environment variable that is giving this setting, if any is."""
    keys = [f"WIZARDKIT_{name.upper()}", *(["OPENAI_BASE_URL"] if name == "base_url" else [])]
    return next((key for key in keys if os.environ.get(key, "").strip()), None)


def read_config(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    values = _read_toml(path)
    if (version := values.pop("version", VERSION)) not in (VERSION, str(VERSION)):
        raise WizardkitError(f"{path} has version {version!r}, but this wizardkit reads version {VERSION}. Update it.")
    values = _checked(values, str(path))
    if values.get("prompts"):
        values["prompts"] = path.parent / os.path.expanduser(values["prompts"])  # noqa: PTH111 (Path's can raise)
    return values


def save_settings(**changes: Any) -> Path:
    """Change some settings in the config file, and leave the rest as it was written. None removes one."""
    path = config_file()
    given = {name: value for name, value in changes.items() if value is not None}
    checked = Settings(**_checked(read_config(path) | given, "the options")).model_dump(mode="json")
    document = tomlkit.parse(_toml_text(path) if path.exists() else "")
    spelling = {_setting_called(name): name for name in document}
    if "version" not in spelling:
        document["version"] = VERSION
    for name in changes:
        if name in given:
            document[spelling.get(name, name)] = checked[name]
        elif name in spelling:
            _remove(document, spelling[name])
    write_atomically(path, document.as_string())
    return path


def _remove(document: tomlkit.TOMLDocument, name: str) -> None:
    """A comment beside the setting stays, in its place."""
    place, item = next((place, item) for place, (key, item) in enumerate(document.body) if key and key.key == name)
    del document[name]
    if item.trivia.comment:
        document.body[place] = None, Comment(Trivia(comment=item.trivia.comment))


def _setting_called(name: str) -> str:
    """Names may be in any case, with hyphens or underscores."""
    return name.lower().replace("-", "_")


def _toml_text(path: Path) -> str:
    """Without what comes along when it is pasted from a page."""
    text = unicodedata.normalize("NFC", read_text(path, limit=MEGABYTE)).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"^```.*", "", text, flags=re.MULTILINE)


def _read_toml(path: Path) -> dict[str, Any]:
    text = _toml_text(path)
    try:
        written = parse_toml(text)
    except ValueError as error:
        cure = _BACKSLASHES if re.search(r'"[^"\n]*\\', text) else 'Write lines such as model = "scripted".'
        cure = "Use straight quotation marks." if re.search("= *[“”‘’]", text) else cure
        raise WizardkitError(f"{path} is not valid TOML: {error}. {cure}") from error
    values = {_setting_called(name): value for name, value in written.items()}
    if len(values) < len(written):
        raise WizardkitError(f"{path} gives one setting twice, in different spellings. Keep one.")
    for name in ("model", "prompts"):
        # In double quotes, the \n of C:\new is a line break.
        if re.search("[\b\t\n\f\r]", str(values.get(name, ""))):
            raise WizardkitError(f"In {path}, {name} holds a line break or other control character. {_BACKSLASHES}")
    return values


def _checked(values: dict[str, Any], source: str) -> dict[str, Any]:
    for name in values.keys() - Settings.model_fields.keys():
        if "key" in name.lower():
            raise WizardkitError(
                f"Take the key out of {source} and put it in a variable: "
                "OPENAI_API_KEY for OpenAI, or WIZARDKIT_API_KEY for any other server."
            )
        raise WizardkitError(f"In {source}: {unknown_name('setting', name, Settings.model_fields)}")
    with explain_invalid(lambda problem: WizardkitError(f"In {source}: {one_line(problem)}.")):
        return Settings(**values).model_dump(exclude_unset=True)
