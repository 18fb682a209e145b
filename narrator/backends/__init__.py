"""The models that write: on this computer (onnxruntime or transformers), or on an OpenAI-compatible server."""

from .base import Model, ModelError, OverBudgetError, Request, UnavailableError, Usage
from .profile import Profile

__all__ = ["Model", "ModelError", "OverBudgetError", "Profile", "Request", "UnavailableError", "Usage"]
