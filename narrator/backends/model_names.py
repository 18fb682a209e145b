"""What a model's name gives away, for a server that says nothing more."""

import re

# "8x7B" and Gemma's "E4B" are sizes. The "A3B" of "30B-A3B" is not, and nor is "4bit".
_BILLIONS = re.compile(r"(?<![a-z0-9.])(?:(\d{1,3})x|e)?(\d{1,4}(?:\.\d+|(?<=-\d)_\d)?)b\d?(?![a-z0-9])", re.IGNORECASE)
# Not one or two digits: "1M" is a context length.
_MILLIONS = re.compile(r"(?<![a-z0-9.])([1-9][0-9]{2}(?:\.\d+)?|[2-9][0-9])m(?![a-z0-9])", re.IGNORECASE)
_SMALL_FAMILY = re.compile(
    r"tiny-?(?:llama|dolphin|stories)|smollm|(?<![a-z])(?:distil)?gpt-?2\b|llama-?3\.2(?!.*vision)"
    r"|(?<![a-z])phi(?:-?(?:[12]|3(?:\.5)?))?(?::latest)?$|(?<![a-z])phi-?[12]\b|(?<![a-z])phi-?[\d.]+[-:]mini",
    re.IGNORECASE,
)
_SMALL = 3e9
_THINKER = re.compile(r"(?<![a-z0-9])(?:r1|qwq|thinking)(?![a-z0-9])", re.IGNORECASE)


def parameters_in(name: str) -> float | None:
    """From a name, or a size as servers write it, such as "3.2B"."""
    billions = [int(experts or 1) * float(size.replace("_", ".")) * 1e9 for experts, size in _BILLIONS.findall(name)]
    millions = [float(size) * 1e6 for size in _MILLIONS.findall(name)]
    return max(billions or millions, default=_SMALL if _SMALL_FAMILY.search(name) else None)


def always_thinks(name: str) -> bool:
    """These families' chat formats open the reasoning for them, so a reply may have only its closing tag."""
    return bool(_THINKER.search(name))
