"""Keeping a model's reasoning, and the markup of its chat format, out of its answer."""

import re

_THOUGHT = r"(?:\w+:)?(?:think(?:ing)?|thoughts?|reasoning|analysis|scratchpad)"
# gpt-oss answers on its "final" channel. A server that drops special tokens leaves only the channels' names.
_CLOSED = re.compile(
    rf".*(?:</{_THOUGHT}>|\[/THINK\]|◁/think▷|<channel\|>|<\|end_(?:of_thought|thinking)\|>|<unused95>"
    r"|<\|channel\|> ?final(?:[^<]{0,20}<\|constrain\|>)?[^<]{0,20}<\|message\|>|assistantfinal)",
    re.DOTALL | re.IGNORECASE,
)
_OPENED = re.compile(
    rf"<{_THOUGHT}>|\[THINK\]|◁think▷|<\|channel\|?>|<\|(?:begin_of_thought|start_thinking)\|>|<unused94>"
    r"|(?-i:\Aanalysis(?=[A-Z]))",
    re.IGNORECASE,
)
_OWN_TURN = re.compile(r"\A\s*(?:(?:<\|(?:im_)?start\|>|<start_of_turn>|<\|turn>)[a-z]*|<\|assistant\|>)\s*")
_TURN_OVER = re.compile(
    r"<\|(?:im_end|im_start|eot_id|eom_id|start_header_id|endoftext|end_of_text|return|user|end_of_turn_token)\|>"
    r"|<(?:end|start)_of_turn>|<turn\|>|<\|turn>|</s>|<eos>|\[INST\]|<\uff5c(?:end▁of▁sentence|User)\uff5c>",
    re.IGNORECASE,
)
_WRAPPING = re.compile(
    r"</?(?:answer|response|output|narration|insult)>|<\|(?:(?:begin|end)_of_(?:solution|box)|(?:START|END)_RESPONSE)\|>"
)
_HALF_A_TAG = re.compile(r"(?:[<◁][/|\uff5c]?(?:[A-Za-z][\w:▁]{0,20}[|\uff5c]?)?|\[/?[A-Z]{0,5})\Z")


def without_reasoning(reply: str) -> str:
    """The answer in a whole or partial reply, whose tags may be unopened, unclosed or cut in two."""
    turn = _TURN_OVER.split(_OWN_TURN.sub("", reply))[0]
    closed = _CLOSED.match(turn)
    answer = _OPENED.split(turn[closed.end() :].lstrip() if closed else turn)[0]
    # <|end|> closes gpt-oss's reasoning, but anything else's turn.
    return _HALF_A_TAG.sub("", _WRAPPING.sub("", answer.partition("<|end|>")[0]))


def shows_reasoning(reply: str) -> bool:
    """Whether there is any. A model that was asked not to think may still write a pair of empty tags."""
    closed, opened = _CLOSED.match(reply), _OPENED.search(reply)
    thoughts = closed[0] if closed else reply[opened.start() :] if opened else ""
    return bool(opened and not closed) or len(re.sub(r"<[^<>]*>|\[/?THINK\]|thought|final|\s", "", thoughts)) > 0


def reasons_unannounced(reply: str) -> bool:
    """Whether the reasoning had no opening tag, so that it looked like an answer until it ended."""
    return shows_reasoning(reply) and not _OPENED.search(reply)
