"""Asking a server's model for one of some options, and reading which it gave. A schema is sent, but never trusted."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

_DRESSING = " \t\n*_`\"'“”‘’«»「」.!。"
# Scripts that put no spaces between words have no word boundaries to go by.
_LETTER = r"[^\W_\u0e00-\u0eff\u3040-\u9fff]"
_NEGATION = re.compile(r"\b(?:not|never|neither|cannot|except)\b|n['’]t\b")


def schema_for(options: Sequence[str]) -> dict[str, Any]:
    schema = {
        "type": "object",
        "properties": {"answer": {"type": "string", "enum": list(dict.fromkeys(options))}},
        "required": ["answer"],
        "additionalProperties": False,
    }
    return {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": schema}}


def tokens_for(options: Sequence[str]) -> int:
    """Enough for the longest answer, even in a script that takes a token for each byte."""
    return 20 + max(len(option.encode(errors="replace")) for option in options)


def reminder_of(options: Sequence[str]) -> str:
    return f"\n\nAnswer with exactly one of these, and nothing else: {json.dumps(list(options), ensure_ascii=False)}"


def option_in_json(reply: str, options: Sequence[str]) -> str | None:
    """The option in a reply that is nothing but JSON."""
    answer = _answer_in_json(reply)
    return None if answer is None else _same_as(answer, options)


def option_in(reply: str, options: Sequence[str]) -> str | None:
    """The option that the reply is, gives as its answer, starts with, or is alone in naming."""
    answer = _answer_in_json(reply)
    if answer is not None or (reply.lstrip().startswith("{") and "}" not in reply):
        return _same_as(answer or "", options)
    if same := _same_as(reply.strip(), options):
        return same
    text, known = _folded(reply), {_folded(option): option for option in options if _folded(option)}
    # Longest first, so that "Fire Wall" is not read as "Fire".
    names = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    option = rf"(?:(?<!{_LETTER})|(?!{_LETTER}))({names})(?:(?!{_LETTER})|(?<!{_LETTER}))"
    named = set(re.findall(option, text))
    if stated := re.findall(rf"\banswer(?: is)?\W{{1,6}}{option}", text):
        return known[stated[-1]]
    # "First, let me compare them. The second is better" has not answered with its first word.
    leading = re.match(rf"\W*{option}[*_\"”]*(?:[.!:;\n。]| [-–—(]| because\b|(,))", text)
    if leading and not (leading[2] and len(named) > 1):
        return known[leading[1]]
    return known[named.pop()] if len(named) == 1 and not _NEGATION.search(re.sub(option, "", text)) else None


def _answer_in_json(reply: str) -> str | None:
    try:
        data = json.loads(re.sub(r"\A\s*```(?:json)?|```\s*\Z", "", reply))
    except (ValueError, RecursionError):
        return None
    if isinstance(data, dict):
        data = data.get("answer", next(iter(data.values())) if len(data) == 1 else None)
    return str(data) if isinstance(data, str | int) else None


def _same_as(answer: str, options: Sequence[str]) -> str | None:
    alike = {option for option in options if _folded(option) == _folded(answer) != ""}
    exact = (each for each in (answer, answer.strip("*_`\"'"), answer.strip(_DRESSING)) if each in options)
    return next(exact, alike.pop() if len(alike) == 1 else None)


def _folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("defense", "defence")
    return plain.strip(_DRESSING)
