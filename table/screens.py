"""The public names for giving a game its own words, seats and screens."""

from .commentary import Commentary
from .host import Host
from .lines import Line
from .presenter import Aside, Presenter
from .web.face import Face

__all__ = ["Aside", "Commentary", "Face", "Host", "Line", "Presenter"]
