"""What every chart shares. It needs no screen."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from .errors import WizardkitError
from .files import write_atomically

INK, ACCENT = "rebeccapurple", "darkorange"
_FORMATS = (".png", ".svg", ".pdf")


def new_figure(width: float, height: float) -> Figure:
    return Figure(figsize=(width, height), layout="constrained")


def as_image(figure: Figure, kind: str = "png") -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=kind, dpi=120)
    return image.getvalue()


def check_chart_name(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise WizardkitError(f"A chart's name must end in {', '.join(_FORMATS)}, and {path} does not.")


def save_chart(figure: Figure, path: Path) -> None:
    check_chart_name(path)
    write_atomically(path, as_image(figure, path.suffix[1:].lower()))
