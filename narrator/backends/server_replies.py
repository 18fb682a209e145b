"""Reading a server's replies. The openai client does not validate them, so these models do."""

from dataclasses import dataclass

from pydantic import BaseModel


class _TextPart(BaseModel):
    text: str = ""


class _Content(BaseModel):
    content: str | list[_TextPart] | None = None


class _Choice(BaseModel):
    message: _Content | None = None
    delta: _Content | None = None
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Packet(BaseModel):
    """A whole reply or one chunk of a stream."""

    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    id: object = None


@dataclass
class Reply:
    text: str = ""
    answered: bool = False
    cut_short: bool = False
    read: int | None = None
    written: int | None = None
    id: str = ""

    def add(self, data: object) -> None:
        """Take in one decoded packet. Raises ValidationError if it is not part of a chat completion."""
        packet = _Packet.model_validate(data)
        for choice in (packet.choices or [])[:1]:
            content = (choice.delta or choice.message or _Content()).content or ""
            self.text += content if isinstance(content, str) else "".join(part.text for part in content)
            self.answered = True
            self.cut_short |= choice.finish_reason == "length"
            if choice.finish_reason == "content_filter":  # A refusal, which may come in mid-sentence.
                self.text = ""
        self.id = str(packet.id)
        if packet.usage:
            self.read, self.written = packet.usage.prompt_tokens, packet.usage.completion_tokens
