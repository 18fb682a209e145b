"""Every prompt, outline and scripted line, as files that a user's own folder can override."""

from .library import Message, Phrases, Prompts, as_data, as_one_text

__all__ = ["Message", "Phrases", "Prompts", "as_data", "as_one_text"]
