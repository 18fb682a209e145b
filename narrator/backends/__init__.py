"""The models that write: on this computer (onnxruntime or transformers), or on an OpenAI-compatible server."""

from .base import ModelError, OverBudgetError, Request, Usage, Writer

__all__ = ["ModelError", "OverBudgetError", "Request", "Usage", "Writer"]
