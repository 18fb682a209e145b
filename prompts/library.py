"""Loading a job's two kinds of file: NAME.jinja, the conversation, and NAME.toml, the phrases that code writes."""

import os
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypedDict

from jinja2 import FunctionLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from pydantic import TypeAdapter, ValidationError

from ..core.errors import WizardkitError, first_problem, warn_once
from ..core.files import MEGABYTE, read_own_text, read_text
from ..core.text import one_line
from ..core.toml import parse_toml

Phrases = Mapping[str, list[str]]

_SHIPPED = Path(__file__).parent
_ROLE = re.compile(r"^<(system|user|assistant)>[ \t]*$", re.MULTILINE)
# Chat formats mark turns with these characters, as in <|im_end|> and [INST], so data never holds them.
_BRACKETS = str.maketrans("<>[]", "()()")
_SECTIONS = TypeAdapter(dict[str, list[str] | dict[str, list[str]]])


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


def as_data(value: object) -> str:
    """Text that cannot start a new turn of a conversation or pass for a special token."""
    return one_line(str(value)).translate(_BRACKETS)


def as_one_text(messages: Sequence[Message]) -> str:
    """A conversation for a model that takes no turns. Those of the assistant are worked examples."""
    return "\n\n".join(f"{'Reply: ' * (each['role'] == 'assistant')}{each['content']}" for each in messages)


def shipped_files() -> dict[str, list[Path]]:
    """By job."""
    files: dict[str, list[Path]] = {}
    for path in sorted([*_SHIPPED.glob("*.jinja"), *_SHIPPED.glob("*.toml")]):
        files.setdefault(path.name.partition(".")[0], []).append(path)
    return files


class Prompts:
    """The shipped files, each replaced by the file of the same name in `folder` if there is one."""

    def __init__(self, folder: Path | None = None) -> None:
        # Path's own methods raise on an unknown ~user and on a name that is too long.
        folder = folder and Path(os.path.expanduser(folder))  # noqa: PTH111
        if folder and not os.path.isdir(folder):  # noqa: PTH112
            raise WizardkitError(f"There is no prompts folder at {folder}. Check the path.")
        self._folders = [folder, _SHIPPED] if folder else [_SHIPPED]
        self._jinja = SandboxedEnvironment(
            loader=FunctionLoader(self._read),
            undefined=StrictUndefined,
            finalize=as_data,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        for path in sorted(folder.glob("[!.]*")) if folder else ():
            self._check(path)

    def _check(self, path: Path) -> None:
        """At once, so that a slip shows before a model loads, and whichever model is in use."""
        shipped = [each.name for paths in shipped_files().values() for each in paths]
        if path.name not in shipped and (near := get_close_matches(path.name.lower(), shipped, n=1, cutoff=0.85)):
            warn_once(f"{path} replaces no prompt. Did you mean {near[0]}?")
        elif path.suffix == ".toml" and path.name in shipped:
            _read_phrases(path)
        elif path.suffix == ".jinja":
            try:
                self._jinja.parse(read_text(path, limit=MEGABYTE))
            except (TemplateSyntaxError, RecursionError) as error:
                line = f", at line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
                raise WizardkitError(f"The prompt {path} does not work{line}: {error}") from error

    def conversation(self, job: str, facts: Mapping[str, Any], *, capable: bool = False) -> list[Message]:
        """Render JOB.jinja, or JOB.capable.jinja for a capable model. A line such as `<user>` starts a turn."""
        path = self._find(*([f"{job}.capable.jinja"] if capable else []), f"{job}.jinja")
        before, *parts = _ROLE.split(self._render(path, facts))
        turns: list[tuple[Any, str]] = [("user", before), *zip(parts[::2], parts[1::2], strict=True)]
        messages = [Message(role=role, content=content.strip()) for role, content in turns if content.strip()]
        if not messages or messages[-1]["role"] != "user":
            raise WizardkitError(f"The prompt {path} must end with a <user> turn.")
        return messages

    def text(self, name: str, facts: Mapping[str, Any]) -> str:
        """Render NAME.jinja, which is part of a turn."""
        return self._render(self._find(f"{name}.jinja"), facts).strip()

    def phrases(self, job: str, sections: Sequence[str] = ()) -> Phrases:
        """The lists at the top of JOB.toml and then in each [section]. A user's file need hold only what it changes."""
        found: dict[str, list[str]] = {}
        for path in (folder / f"{job}.toml" for folder in reversed(self._folders)):
            if path.is_file():
                tables = _read_phrases(path)
                found |= {name: value for name, value in tables.items() if isinstance(value, list)}
                for section in map(tables.get, sections):
                    found |= section if isinstance(section, dict) else {}
        return {name: phrases for name, phrases in found.items() if phrases}

    def _render(self, path: Path, facts: Mapping[str, Any]) -> str:
        try:
            return self._jinja.get_template(path.name).render(facts)
        except WizardkitError:
            raise
        except RecursionError as error:
            raise WizardkitError(f"The prompt {path} includes itself. Copy the shipped text into it.") from error
        except Exception as error:  # A template can call any method of the facts.
            raise WizardkitError(f"The prompt {path} does not work: {error}.") from error

    def _find(self, *names: str) -> Path:
        for path in (folder / name for folder in self._folders for name in names):
            if path.is_file():
                return path
        raise WizardkitError(f"There is no prompt file called {names[-1]}. Add one to the prompts folder.")

    def _read(self, name: str) -> str:
        return _text_of(self._find(name))


def _text_of(path: Path) -> str:
    return read_own_text(path) if path.parent == _SHIPPED else read_text(path, limit=MEGABYTE)


def _read_phrases(path: Path) -> dict[str, list[str] | dict[str, list[str]]]:
    try:
        return _parsed(_text_of(path))
    except ValidationError as error:
        raise WizardkitError(f"{path} must hold lists of text. {first_problem(error)}.") from error
    except ValueError as error:
        raise WizardkitError(f"{path} is not valid TOML: {error}.") from error


@lru_cache(32)
def _parsed(text: str) -> dict[str, list[str] | dict[str, list[str]]]:
    """Remembered by the text, so that an edit to a file is seen at once."""
    return _SECTIONS.validate_python(parse_toml(text))
