"""Cards in JSON: an array of them, one a line, or a pack that holds such an array among its other keys."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from ..core.errors import WizardkitError
from ..core.grids import Grid, HeaderScore, text_grid
from ..core.lines import MOST_CELLS, MOST_ROWS, filled_lines, too_large
from ..core.sheets import keyword, some_of

# A list may start with {braces} or a [name] too.
_OBJECT = r"""[\[\s]*+\{\s*+(?:"[^"\n]*+"|'[^'\n]*+'|\w++)\s*+:"""
_ARRAY = r"""\[[\[\s]*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+(?:,|\][\s`]*+\Z)"""
_GAP = re.compile(r"(?:\s|(?:```|//|#).*)*+")
_START = re.compile(f"{_GAP.pattern}(?={_OBJECT}|{_ARRAY})")


def pack_or_text_grid(path: Path, score: HeaderScore, text: str, *, nouns: Collection[str]) -> Grid:
    """A pack's cards are under a key that is one of `nouns`, or else are its only array."""
    if not (start := _START.match(text)):
        return text_grid(path, score, text)
    try:
        values = list(_values(text, start.end()))
        cards, others = _cards_in(path, values[0] if len(values) == 1 else values, nouns)
    except json.JSONDecodeError as error:
        raise WizardkitError(f"{path}, line {error.lineno}: this is not valid JSON ({error.msg.lower()}).") from error
    except WizardkitError:
        raise
    except (ValueError, RecursionError) as error:
        raise WizardkitError(f"{path} is JSON that is too deep or too large to hold cards.") from error
    if len(cards) > MOST_ROWS:
        raise too_large(path, f"{MOST_ROWS:,} cards")
    keys = list(dict.fromkeys(key for card in cards if isinstance(card, dict) for key in card))
    if len(keys) * len(cards) > MOST_CELLS:
        raise too_large(path, f"{MOST_CELLS:,} cells")
    if not any(isinstance(card, dict | list) for card in cards):
        return Grid(None, filled_lines(path, enumerate(([_cell(card)] for card in cards), 1)), others)
    # Party games call a card's only words its text.
    is_named = score(["name", "", *keys], 0) == score(["", "", *keys], 0)
    header = [key if is_named or keyword(key) != "text" else "name" for key in keys]
    if not score([*header, ""], 0) or not all(isinstance(card, dict) for card in cards):
        raise WizardkitError(f'{path} has cards with no "name". Give each one, or make it an array of plain text.')
    rows = ([_cell(card.get(key)) for key in keys] for card in cards)
    heading, *lines = filled_lines(path, enumerate([header, *rows]))
    return Grid(heading, lines, others)


def _values(text: str, place: int) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False)
    while (gap := _GAP.match(text, place)) and gap.end() < len(text):
        value, place = decoder.raw_decode(text, gap.end())
        yield value


def _cards_in(path: Path, pack: Any, nouns: Collection[str]) -> tuple[list[Any], list[str]]:
    """And the keys of the arrays that are passed over."""
    arrays: dict[str, list[Any]] = {}
    for key, cards in _arrays(pack, "", nouns):
        arrays.setdefault(key, []).extend(cards)
    if not arrays:
        raise WizardkitError(f'{path} is JSON with no array of cards. Write it like {{"cards": ["Zap", "Poof"]}}.')
    named = [key for key in arrays if _is_one_of(key, nouns)]
    if not named and len(arrays) > 1:
        keys = some_of([f"{key!r:.40}" for key in arrays])
        raise WizardkitError(f'{path} has several arrays that could be meant: {keys}. Put the cards under "cards".')
    return [card for key in named or list(arrays) for card in arrays.pop(key)], list(arrays)


def _arrays(value: Any, key: str, nouns: Collection[str]) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for inner_key, inner in value.items():
            yield from _arrays(inner, inner_key, nouns)
    elif isinstance(value, list) and value and _is_a_pack(value[0], nouns):
        for pack in value:
            yield from _arrays(pack, key, nouns)
    elif isinstance(value, list) and value:
        yield key, value


def _is_a_pack(value: Any, nouns: Collection[str]) -> bool:
    """Rather than a card, which may have arrays too."""
    return isinstance(value, dict) and any(
        _is_one_of(key, nouns) or (isinstance(inner[0], dict) and "text" in inner[0])
        for key, inner in value.items()
        if inner and isinstance(inner, list)
    )


def _is_one_of(key: str, nouns: Collection[str]) -> bool:
    return keyword(key).removesuffix("s") in nouns


def _cell(value: Any) -> str:
    """An object inside a card has no column to go in."""
    parts = value if isinstance(value, list) else [value]
    texts = [str(part) for part in parts if isinstance(part, str | int | float)]
    return (" " if all(text.endswith(".") for text in texts) else "; ").join(texts)
