"""Small tools for English text: sentences, content words, and tidying a model's reply."""

import re

from ..core.text import one_line

_TITLES = "".join(rf"(?<!\b{title})" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Prof", "vs"))
_SENTENCE_END = re.compile(rf"""{_TITLES}(?<!\.)(?:\.(?![.\d])|[!?]+)["”’')]*(?=\s|$)""")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
_COMMON = """
    a about after again all also an and any are around as at away back be before big but by can cast could do down
    each every for from get go going gonna has have he her here him his how i i'd i'll i'm if im in into is it its
    just let like little magic make me my myself no not now of off ok okay on one onto or our out over please really
    she so some spell that the their them then there they this through to too try under up us use using very want
    wanna was we what when where which while who whole will with would you your
"""
COMMON_WORDS = frozenset(_COMMON.split())


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


def runs(text: str, length: int) -> set[tuple[str, ...]]:
    """Every stretch of `length` words, for finding one line's wording in another."""
    found = words(text)
    return {tuple(found[start : start + length]) for start in range(len(found) - length + 1)}


def content_words(text: str) -> set[str]:
    return {word.removesuffix("'s") for word in words(text) if word not in COMMON_WORDS}


def stem(word: str) -> str:
    """Enough to match "freezes" with "freezing"."""
    root = re.sub(r"(?:'s|ies|ing|ed|es|s|e|y)$", "", word)
    return re.sub(r"(.)\1$", r"\1", root) if len(root) > 2 else word


def stems(text: str) -> set[str]:
    return {stem(word) for word in content_words(text)}


def contains(text: str, phrase: str) -> bool:
    """Whether `text` has the words of `phrase` in a row, whatever their case and punctuation."""
    wanted = " ".join(words(phrase))
    return bool(re.search(rf"(?<!\w){re.escape(wanted)}", " ".join(words(text)))) if wanted else phrase in text


def stutters(text: str) -> bool:
    """Whether a word comes back too soon, as in "a sleepy, sleepy pigeon" or "his house has become a house"."""
    roots = [stem(word) for word in words(text) if word not in COMMON_WORDS]
    return any(root in roots[place + 1 : place + 3] for place, root in enumerate(roots))


def sentence_ends(text: str) -> list[int]:
    """Where each sentence ends. A full stop inside quotation marks ends nothing."""
    ends = (match.end() for match in _SENTENCE_END.finditer(text))
    return [end for end in ends if sum(text.count(mark, 0, end) for mark in '"“”') % 2 == 0]


def tidy(reply: str) -> str:
    """One plain line, without Markdown, chat tokens or quotation marks around the whole."""
    text = one_line(re.sub(r"<\|[^|<>]*\|>|</s>|[*`#]", "", reply))
    inside = text[1:].removesuffix('"').removesuffix("”")
    return inside if text.startswith(('"', "“")) and not re.search('["“”]', inside) else text


def capitalize_sentences(text: str) -> str:
    # In '"Ha!" says Ann', the sentence goes on.
    for start in (0, *(end + 1 for end in sentence_ends(text) if not re.search('[!?]["”]$', text[:end]))):
        text = text[:start] + text[start : start + 1].upper() + text[start + 1 :]
    return text


def clip(text: str, size: int) -> str:
    """The start of `text`, in whole words. The size is in bytes, which follow tokens in any language."""
    if len(text.encode()) <= size:
        return text
    start = text.encode()[:size].decode(errors="ignore")
    return start.rsplit(" ", 1)[0] + "…"
