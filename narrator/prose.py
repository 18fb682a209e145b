"""Small tools for text: sentences, English content words, and tidying a model's reply."""

import re

from ..core.text import one_line
from ..core.words import contains as contains
from ..core.words import words as words

_TITLES = "".join(rf"(?<!\b{title})" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Prof", "vs"))
_CLOSERS = r"""(?:["”“’')«」』\uff09]| ?»)*+"""
# In '"Ha!" says Ann' and its Japanese twin, the sentence goes on after the quotation.
_SENTENCE_END = re.compile(
    rf"{_TITLES}(?<!\.)(?:\.(?![.\d])|(?<![!?])[!?।؟\u06d4።]++){_CLOSERS}(?=\s|$)(?!(?<=[\"”“’'»«])(?<!\..) [a-z])"
    rf"|[。\uff01\uff1f]++{_CLOSERS}(?!(?<=[」』])[とっ])"
)
_CLOSED_BY = {'"': '"”', "“": '”"', "„": "“”", "«": "»", "»": "«", "「": "」", "『": "』", "‘": "’", "'": "'"}
# Not inches, and not apostrophes: single marks open only before a capital, and close only after a word.
_OPENING_MARK = re.compile(r"""(?<!\d)"|[“„«»「『]|(?<!\S)['‘](?!T(?:is|was)\b)(?=[A-Z])""")
_MARK = re.compile(r"""["“”„«»「」『』]|(?<!\w)['‘]|['’](?!\w)""")
_MARKUP = re.compile(r"<\|[^|<>]*\|>|</s>|[*`]|(?<!\w)#++(?!\d)|(?<!\w)_++(?=\w)|(?<=[^\s_])_++(?!\w)")
_COMMON = """
    a about after again all also an and any are around as at away back be before big but by can cast could do down
    each every for from get go going gonna has have he her here him his how i i'd i'll i'm if im in into is it its
    just let like little magic make me my myself no not now of off ok okay on one onto or our out over please really
    she so some spell that the their them then there they this through to too try under up us use using very want
    wanna was we what when where which while who whole will with would you your
"""
COMMON_WORDS = frozenset(_COMMON.split())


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


def stutters(text: str) -> bool:
    """Whether a word comes back too soon, as in "a sleepy, sleepy pigeon" or "his house has become a house"."""
    roots = [stem(word) for word in words(text) if word not in COMMON_WORDS]
    return any(root in roots[place + 1 : place + 3] for place, root in enumerate(roots))


def sentence_ends(text: str) -> list[int]:
    """Where each sentence ends. A full stop inside quotation marks ends nothing."""
    quoted = {place for start, close in _quotations(text) for place in range(start + 1, close + 1)}
    return [match.end() for match in _SENTENCE_END.finditer(text) if match.end() not in quoted]


def whole_sentences(text: str) -> str:
    """A text that was cut off, up to the end of its last sentence or line. All of it may be in quotation marks."""
    ends = sentence_ends(text) or sentence_ends(re.sub(r'(?m)^["“«「]', " ", text))
    return text[: max([text.rfind("\n") + 1, *ends])]


def ends_in_quotation(text: str) -> bool:
    return any(close == len(text) for _, close in _quotations(text))


def _quotations(text: str) -> list[tuple[int, int]]:
    """The places of each outermost quotation's two marks. One that is never closed ends where the text does."""
    found, start = [], None
    for mark in _MARK.finditer(text):
        if start is None:
            start = mark.start() if _OPENING_MARK.match(text, mark.start()) else None
        elif mark[0] in _CLOSED_BY[text[start]]:
            found.append((start, mark.start()))
            start = None
    return found if start is None else [*found, (start, len(text))]


def tidy(reply: str) -> str:
    """One plain line, without Markdown, chat tokens or quotation marks around the whole."""
    text = one_line(_MARKUP.sub("", reply))
    start, close = next(iter(_quotations(text)), (None, 0))
    return text[1:close].strip() if start == 0 and close >= len(text) - 1 else text


def capitalize_sentences(text: str) -> str:
    # In '"Ha!" says Ann', the sentence goes on.
    ends = (end for end in sentence_ends(text) if text[end : end + 1] == " " and not re.search('[!?]["”]$', text[:end]))
    for start in (0, *(end + 1 for end in ends)):
        text = text[:start] + text[start : start + 1].upper() + text[start + 1 :]
    return text


def clip(text: str, size: int) -> str:
    """The start of `text`, in whole words. The size is in bytes, which follow tokens in any language."""
    if len(text.encode()) <= size:
        return text
    start = text.encode()[:size].decode(errors="ignore")
    return start.rsplit(" ", 1)[0] + "…"
