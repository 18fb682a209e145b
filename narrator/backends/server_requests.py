"""The body of a request that suits a profile, and which part of one a server is complaining about."""

from typing import Any

from ...prompts import Message
from .base import Request
from .profile import Profile
from .server_errors import Complaint

Schema = dict[str, Any] | None

EFFORT, TEMPLATE_SWITCH = "reasoning_effort", "chat_template_kwargs"
EVERY_SWITCH = frozenset({EFFORT, TEMPLATE_SWITCH})
"""For a server that does not say which it knows."""
_EFFORTS = ("none", "minimal", "low")
# Each part that a request can do without, and the words by which a server's complaint about it is known.
_OPTIONAL = {
    TEMPLATE_SWITCH: "chat_template_kwargs|enable_thinking",
    EFFORT: r"reasoning[ _.]?effort|reasoning is mandatory|think(?:ing)?",
    "max_tokens": "max_tokens",
    "max_completion_tokens": "max_completion_tokens",
    "temperature": "temperature",
    "seed": "(?:random_)?seed",
    "response_format": "response_format|json_schema|json mode|structured outputs?|requested parameters",
    "generation_config": "generation_config",
    "stream_options": "stream_options",
    "stream": "stream(?:ing)?",
    "system": r"system(?:_?instruction)?|developer instruction|roles must alternate|only user and assistant",
}
_TEMPLATE_ERROR = "system role|roles must alternate|only user and assistant"


def body_for(request: Request, profile: Profile, headroom: int, schema: Schema, may_stream: bool) -> dict[str, Any]:
    """The messages go as they are, so that a server's cache of an earlier prompt still matches."""
    messages = list(request.messages)
    if "system" in profile.rejects and messages[0]["role"] == "system":
        messages[:2] = [Message(role="user", content="\n\n".join(turn["content"] for turn in messages[:2]))]
    if request.opening:
        messages.append(Message(role="assistant", content=request.opening))
    limit = "max_completion_tokens" if "max_tokens" in profile.rejects else "max_tokens"
    body: dict[str, Any] = {"messages": messages, limit: request.max_tokens + headroom}
    body |= {"temperature": request.temperature, "seed": request.seed, "response_format": schema}
    if not request.may_think:
        effort = next((each for each in _EFFORTS if f"{EFFORT}={each}" not in profile.rejects), None)
        switches = {EFFORT: effort, TEMPLATE_SWITCH: {"enable_thinking": False}}
        body |= {name: value for name, value in switches.items() if name in profile.hushed_by}
    if profile.greedy:
        body["generation_config"] = '{"do_sample": true}'
    # What looks like an answer may turn out to be reasoning. A blank in an outline is streamed to be stopped early.
    streams = request.opening or (request.watched and profile.reasoning in ("none", "marked"))
    if streams and may_stream and "stream" not in profile.rejects:
        body |= {"stream": True, "stream_options": {"include_usage": True}}
    return {name: value for name, value in body.items() if name not in profile.rejects and value is not None}


def rejected_part(complaint: Complaint, body: dict[str, Any], profile: Profile) -> str | None:
    """What to add to a profile's `rejects`, if the request may work without it."""
    status = complaint.status
    # A chat template's own error comes back as the server's, and OpenRouter finds no provider for a parameter.
    if not (
        status in (400, 422)
        or (status == 500 and complaint.says(_TEMPLATE_ERROR))
        or (status == 404 and complaint.says("no endpoints found that"))
    ):
        return None
    sent = {*body, body["messages"][0]["role"]}
    named = (name for name, words in _OPTIONAL.items() if name in sent and complaint.says(rf"\b(?:{words})\b"))
    # Switches that were only a guess are the first suspects.
    suspects = (name for name in (TEMPLATE_SWITCH, EFFORT) if name in sent and profile.hushed_by == EVERY_SWITCH)
    part = next(named, None) or next(suspects, None)
    if part == EFFORT and complaint.says(r"value|mandatory|budget|level|must be|one of|should be|\bnone\b|minimal"):
        return f"{EFFORT}={body[EFFORT]}"
    return part
