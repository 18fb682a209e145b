"""What every chart shares. It needs no screen."""

import io
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from .errors import WizardkitError
from .outputs import Output, bearing

INK, ACCENT = "rebeccapurple", "darkorange"
_FORMATS = (".png", ".svg", ".pdf")


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def as_image(figure: Figure, kind: str = "png", maker: str = "wizardkit") -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=kind, dpi=120, metadata={"Software" if kind == "png" else "Creator": maker})
    return image.getvalue()


class ChartFile:
    """A picture whose metadata names the command that drew it, which alone may replace it."""

    def __init__(self, path: Path, command: str, inputs: Sequence[object] = ()) -> None:
        if path.suffix.lower() not in _FORMATS:
            raise WizardkitError(f"A chart's name must end in {', '.join(_FORMATS)}, and {path} does not.")
        self._maker = f"Drawn by wizardkit {command}"
        self._output = Output(path, is_own=bearing(self._maker), inputs=inputs)
        self._output.check()

    def save(self, figure: Figure) -> None:
        self._output.write(as_image(figure, self._output.path.suffix[1:].lower(), self._maker))
