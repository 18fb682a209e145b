"""Reading a server's replies, whole or streamed."""

from dataclasses import dataclass

from pydantic import BaseModel


class _Part(BaseModel):
    type: str = "text"
    text: str = ""


class _Content(BaseModel):
    content: str | list[_Part] | None = None
    reasoning_content: object = None
    reasoning: object = None
    refusal: object = None


class _Choice(BaseModel):
    message: _Content | None = None
    delta: _Content | None = None
    finish_reason: str | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    prompt_tokens_details: _Details | None = None
    completion_tokens_details: _Details | None = None


class _Packet(BaseModel):
    """A whole reply or one chunk of a stream."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    id: object = None


@dataclass
class Reply:
    text: str = ""
    thoughts: str = ""
    """Reasoning that the server kept apart from the text."""
    reasoned: bool = False
    """The server showed or counted reasoning, other than in the text."""
    answered: bool = False
    streamed: bool = False
    finish: str = ""
    refused: bool = False
    read: int = 0
    cached: int = 0
    written: int = 0
    id: str = ""

    @property
    def cut_short(self) -> bool:
        return self.finish in ("length", "max_tokens", "model_length")

    def add(self, data: object) -> None:
        """Take in one decoded packet. Raises ValidationError if it is not part of a chat completion."""
        packet = _Packet.model_validate(data)
        for choice in (packet.choices or [])[:1]:
            self._add_content(choice.message or choice.delta or _Content())
            self.answered, self.streamed = True, self.streamed or choice.message is None
            self.finish = (choice.finish_reason or self.finish).lower()
            self.refused |= self.finish.startswith(("content_filter", "safety", "refusal"))
        self.id = str(packet.id)
        if usage := packet.usage:
            self.read = usage.prompt_tokens or 0
            self.cached = (usage.prompt_tokens_details or _Details()).cached_tokens or 0
            # Google counts reasoning only in the total.
            self.written = max(usage.completion_tokens or 0, (usage.total_tokens or 0) - self.read)
            hidden = self.written > (usage.completion_tokens or self.written)
            self.reasoned |= hidden or bool((usage.completion_tokens_details or _Details()).reasoning_tokens)

    def _add_content(self, said: _Content) -> None:
        parts = [_Part(text=said.content)] if isinstance(said.content, str) else said.content or []
        self.text += "".join(part.text for part in parts if part.type in ("text", "output_text"))
        thoughts = said.reasoning_content or said.reasoning
        self.thoughts += thoughts if isinstance(thoughts, str) else ""
        self.reasoned |= bool(self.thoughts.strip()) or any(part.type == "thinking" for part in parts)
        self.refused |= bool(said.refusal)
