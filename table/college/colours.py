"""The colours that people give their discs, which need not be the College's own."""

from ...games.college.cards import COLOURS

_OTHERS = """
    aqua aquamarine azure beige black bronze brown burgundy cerise cerulean charcoal chartreuse cobalt copper cream
    crimson cyan emerald fuchsia gold golden gray grey indigo khaki lavender lilac lime magenta maroon mauve mint
    mustard navy ochre peach periwinkle plum puce rainbow silver tan tangerine taupe turquoise vermilion violet white
"""
# With a capital, these are more likely to be part of a name, as in Mary Rose.
_ALSO_NAMES = "amber|cherry|coral|ebony|ivory|jade|lemon|olive|pearl|rose|ruby|rust|sage|salmon|sand|sapphire|scarlet"
_SHADES = "light|dark|pale|bright|deep|hot|sky|navy|royal|baby|sea|lime|mint|forest|neon"

COLOUR = rf"(?:(?:{_SHADES})[ -])?(?:{'|'.join([*COLOURS, *_OTHERS.split()])}|(?-i:{_ALSO_NAMES}))"
"""A pattern, to be used with `re.IGNORECASE`."""
