"""The narrator's settings. An argument beats an environment variable, which beats the config file."""

import json
import os
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, StringConstraints, ValidationError, field_validator

from .errors import WizardkitError, first_problem, unknown_name
from .files import MEGABYTE, read_text, write_atomically
from .paths import config_folder
from .text import one_line
from .toml import parse_toml

VERSION = 1
_KEYWORD = re.compile(r"^(?:openai:|(?:local|scripted|auto|small|plain|capable|onnx|transformers)$)", re.IGNORECASE)
_BACKSLASHES = "Put a path with backslashes in single quotes, as in 'C:\\prompts'."
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Settings(BaseModel, frozen=True):
    """There is no setting for an API key: it stays in `OPENAI_API_KEY`, so that no file of ours can hold it."""

    model: Name | None = None
    judge_model: Name | None = None
    base_url: Name | None = None
    style: Annotated[str, StringConstraints(strip_whitespace=True, max_length=300)] = ""
    prompts: Path | None = None
    profile: Literal["auto", "small", "plain", "capable"] = "auto"
    runtime: Literal["auto", "onnx", "transformers"] = "auto"
    token_cap: Annotated[int, Field(gt=0)] | None = None
    timeout: Annotated[float, Field(gt=0, le=3600)] = 60

    @field_validator("model", "judge_model", "profile", "runtime", mode="before")
    @classmethod
    def _forgive_capitals(cls, value: object) -> object:
        """Keywords only: a model's own name keeps its case."""
        return _KEYWORD.sub(lambda match: match[0].lower(), value.strip()) if isinstance(value, str) else value

    @field_validator("base_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if url is not None:
            check_base_url(url)
        return url


def check_base_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise WizardkitError("A server's address looks like http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query:
        raise WizardkitError("Leave passwords and queries out of a server's address, and put its key in OPENAI_API_KEY")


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
    """Change some settings in the config file and keep the others. None removes one."""
    path = config_file()
    values = _checked(read_config(path) | changes, "the options")
    plain = {"version": VERSION} | Settings(**values).model_dump(mode="json", exclude_defaults=True)
    # TOML writes strings and numbers as JSON does, except that it also escapes the delete character.
    lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in plain.items())
    write_atomically(path, "".join(lines).replace("\x7f", "\\u007f"))
    return path


def _read_toml(path: Path) -> dict[str, Any]:
    """Names may be in any case, with hyphens or underscores."""
    text = unicodedata.normalize("NFC", read_text(path, limit=MEGABYTE)).replace("\N{NO-BREAK SPACE}", " ")
    try:
        written = parse_toml(re.sub(r"^```.*", "", text, flags=re.MULTILINE))
    except ValueError as error:
        cure = _BACKSLASHES if re.search(r'"[^"\n]*\\', text) else 'Write lines such as model = "scripted".'
        cure = "Use straight quotation marks." if re.search("= *[“”‘’]", text) else cure
        raise WizardkitError(f"{path} is not valid TOML: {error}. {cure}") from error
    values = {name.lower().replace("-", "_"): value for name, value in written.items()}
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
            raise WizardkitError(f"Take the key out of {source} and put it in the OPENAI_API_KEY variable.")
        raise WizardkitError(f"In {source}: {unknown_name('setting', name, Settings.model_fields)}")
    try:
        return Settings(**values).model_dump(exclude_unset=True)
    except ValidationError as error:
        raise WizardkitError(f"In {source}: {one_line(first_problem(error))}.") from None
