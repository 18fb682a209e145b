"""The render modes, which show a seat's view as text."""

from typing import Any

from ..core.errors import WizardkitError

RENDERING: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 2}


class UnknownRenderModeError(WizardkitError, TypeError):
    """stable-baselines3 asks for "rgb_array" first, and asks again without it only after a TypeError."""


def check_render_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi", "human"):
        raise UnknownRenderModeError(f"Unknown render_mode {render_mode!r}. Choose from: ansi, human.")
    return render_mode


def show(text: str, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(text, end="\n\n")
    return text if render_mode == "ansi" else None
