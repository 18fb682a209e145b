"""Finding the line in a model's reply: without the chatter before it, or the notes and other turns after it.

A real line may start with "Sure," or end with a question, so each pattern needs a sign that the model is speaking of
its task. Layout is such a sign in any language.
"""

import re
from collections.abc import Sequence

from .prose import ends_in_quotation, sentence_ends, tidy

_LONGEST_SENTENCE = 240
"""In bytes, which follow tokens in any language."""
_MOST_READ = 6000

_CAN_HELP = r"i can (?:help(?: you)? with|do) that"
_ASSENT = (
    r"¡?(?:sure(?: thing)?|ok(?:ay)?|al(?:l )?right(?: then)?|certainly|of course|absolutely|great|got it|understood"
    rf"|no problem|(?:i['’]d be )?(?:happy|glad) to(?: help)?|{_CAN_HELP}"
    r"|let['’]s (?:go|begin|do (?:it|this))|here (?:we|you) go"
    r"|bien sûr|claro|por supuesto|natürlich|klar|gerne?|certo|конечно|もちろん(?:です)?|はい|承知しました|好的|当然)"
    r" ?[,.!:—–、。\uff01\uff0c]++\s*+"
)
_HERE = r"(?:here(?:['’]s| is| are| goes| you go| it is)|below is)\b"
_HERE_ABROAD = r"(?:(?:voici|voilà|aquí|aqui|hier (?:ist|kommt)|ecco|вот)\b|以下|こちら)"
_TASK = (
    r"(?:narrat\w+|insult|roast|response|reply|resolution|outcome|result|description|version|attempt|take|scene|story"
    r"|line|sentences?|continuation|draft|another one|what happens(?: next)?|how it (?:goes|unfolds|plays out))"
)
_TASK_ABROAD = r"(?:narra|récit|insult|erzähl|beleidig|повествован|оскорблен|ナレーション|旁白|叙述)"
_ABOUT = r"(?:,? (?:for|using|with|in|of|that|based|featuring|as|you|when)\b(?! your)[^:\n]{0,150})"
_COLON = "[:\uff1a]"
_ROLE = (
    r"(?:the )?(?:narrat(?:or|ion|eur|ore)|narrador|erzähler|рассказчик|ナレーター|ナレーション|語り手|旁白|storyteller"
    r"|(?:game|dungeon) ?master|gm|dm|assistant|user|player(?: \d+)?)"
)
_BOLD_LABEL = r"\*\*[^*\n:]{1,30}(?::\*\*|\*\*:)"
_BEFORE = [
    rf"(?:(?:{_ASSENT})*|[^\n.!]{{1,40}}[.!] ){_HERE}(?: [\w,'’-]+){{0,6}}? {_TASK}{_ABOUT}? ?:",
    rf"(?:{_ASSENT})*{_HERE} ?:",
    rf"(?:{_ASSENT})*(?:{_HERE}|i['’]ll|i will|i can|let me)[^:.!?\n]{{0,40}} "
    r"narrat(?:ion|e (?:this|that|it|the))\b[^:.!?—\n]{0,80}[:.!—]",
    rf"(?:{_ASSENT})*{_HERE_ABROAD}[^:\n]{{0,40}}{_TASK_ABROAD}[^:\n]{{0,80}}?{_COLON}",
    rf"(?:{_ASSENT}|{_HERE}|{_HERE_ABROAD})(?! the (?:thing|truth|deal))[^\n]{{0,200}}{_COLON}\n",
    rf"(?:{_ASSENT})+(?:(?<=\n)|{_HERE}[^\n]{{0,200}}\n\n|(?={_BOLD_LABEL}|{_ROLE}:))",
    rf"(?:{_ASSENT})+(?:let['’]s|let me|i['’]ll|i will) [^\n]{{0,80}}\n\n|{_ASSENT}{_CAN_HELP}[.!]",
    rf"as {_ROLE}, i\b[^:.!?\n]{{0,30}}:",
    r"(?:#+ [^\n]{0,80}|\*\*[^*\n]{0,80}[^*\n.!?]\*\*|[(\[][^\n]{1,40}[)\]])\n(?=\s*(?-i:[^\sa-z]))",  # A title.
    r"(?:[-*_=]{3,}|```\w*)\n|> ",
    _BOLD_LABEL,  # Whoever's it is.
    rf"[*_]*[\[(【]?{_ROLE}(?:[\])】]|\*\*\n)[*_:]*",
    r"(?:insult|response|resolution|outcome|result|output|answer):|narration [-–—] ",
]
_CHATTER = re.compile("|".join(_BEFORE), re.IGNORECASE)
# Its start, or a second sentence that may be about to present the line.
_MAY_BE_CHATTER = re.compile(
    rf"{_ASSENT}|{_HERE}|{_HERE_ABROAD}|[#(\[]|\*\*|[^\n.!]{{1,40}}[.!] (?:(?:h|he|her)$|here)", re.IGNORECASE
)

_NOTE = r"(?:(?:author['’]s |please )?note|n\.?b\.?|nota|hinweis|anmerkung|remarque|примечание|注意?|ooc|word count)"
_TO_THE_PLAYERS = (
    r"(?:(?:so|now|well),? )?(?:\w+, )?(?:"
    r"what (?:do|will|would) (?:you|the \w+s)(?: all)?(?: like to| want to)? (?:do|try|cast)(?: next| now)?"
    r"|what (?:will|does) \w+ (?:do|try|cast) next|what(?:['’]s| is) your (?:next )?(?:move|spell)"
    r"|what(?: happens| will happen|['’]s) next(?=\?[*_]*(?:\n|$))|how (?:do|will) you (?:respond|react|proceed)"
    r"|(?:would you like|do you want|want)(?: me)? (?:to continue|another(?: one| version| insult)?)[^.!?\n]{0,60}"
    r"|shall (?:i|we) (?:continue|go on)"
    r"|que (?:fais-tu|faites-vous)(?: maintenant| ensuite)?|¿qué (?:haces|harás|hacéis|hacen)(?: ahora| después)?"
    r"|was (?:tust du|machst du|tut ihr|macht ihr)(?: jetzt| nun| als nächstes)?|(?:さあ、?)?(?:次は)?どうしますか"
    r")(?:, [\w ]{1,30})? ?[?\uff1f]"
)
_OFFER = (
    r"(?:let me know|(?:i )?hope (?:this|that) (?:helps|works|fits)|feel free to|(?:would you like|do you want) me to)"
    r"(?:!|[^.!?\n]{0,60}\b(?:another (?:one|version)|changes|adjust|tweak|revis|narrat|tone|continue|your game))"
)
_SENTENCE_OVER = r"(?:(?<=[.!?…\"”’*)]) +|(?<=[。\uff01\uff1f」])|\n+)[*_]*"
_AFTER = [
    rf"{_SENTENCE_OVER}[(\[\uff08][*_]*(?:{_NOTE}[*_ ]*{_COLON}|note that"
    r"|i(?:['’]ve)? (?:kept|used|tried to keep|hope)\b)",
    rf"\n[*_]*{_NOTE}[*_ ]*{_COLON}|{_SENTENCE_OVER}note[*_]*:[*_]* (?:i\b|this {_TASK})",
    rf"\n[*_(]*(?:let me know|(?:i )?hope (?:this|that|you (?:like|enjoy))|feel free|this {_TASK}\b)|\n{_ROLE}\n",
    rf"{_SENTENCE_OVER}(?:{_TO_THE_PLAYERS}(?![\"”’」])|{_OFFER})",
    r"\n(?:[-*_=]{3,}|```|#+ |※)",
    r"\n[*_]*[(\[\uff08][^\n]*[)\]\uff09][*_.]*$",  # An aside on a line of its own.
    r"\n\n[^\n.!?。\"“«「]+[?\uff1f][*_]*$",  # So is a question, in a paragraph of its own.
    r"\n\n[*_]*(?:(?:it['’]s |now it['’]s )?your (?:turn|move)|over to you|what happens next is up to you)\b",
    # A new line with a label is a new turn or a note, even if the name is one that the model made up.
    rf"(?<![:,])\n[*_]*(?-i:[^\W\d_a-z][\w'’.-]*(?: [A-Z\d][\w'’.-]*){{0,2}})(?: says| \([^)\n]*\))?"
    rf"[*_]*{_COLON}(?!\d|(?-i: [a-z]))(?<!says:(?= [\"“]))",
]
_AFTERWORD = re.compile("|".join(_AFTER), re.IGNORECASE)


def line_in(reply: str, speakers: Sequence[str], sentences: int, finished: bool) -> str:
    """At most `sentences` sentences, as one plain line, or "" if there is none.

    `speakers` are the names that the prompt showed as `Name: text`. Until the reply is `finished`, only sentences
    that more text has followed are given, so that nothing is shown and then taken back.
    """
    names = "|".join([_ROLE, *(re.escape(name) for name in speakers if name.strip())])
    label = rf"[*_]*(?:{names})(?: \([^)\n]*\))?[*_]* ?{_COLON}[*_]*"
    reply = reply.lstrip()[:_MOST_READ]
    text = "\n".join(line.strip() for line in reply.splitlines()) + "\n" * reply.endswith("\n")
    while chatter := re.match(label, text, re.IGNORECASE) or _CHATTER.match(text):
        text = text[chatter.end() :].lstrip()
    if not finished and _MAY_BE_CHATTER.match(text) and "\n" not in text.rstrip() and len(sentence_ends(text)) < 3:
        return ""
    text = text.rstrip()
    turns = re.finditer(_SENTENCE_OVER + label, text, re.IGNORECASE)
    stops = sorted([*turns, *_AFTERWORD.finditer(text)], key=re.Match.start)
    end = next((stop.start() for stop in stops if _is_outside_quotation(text, stop)), None)
    return _first_sentences(tidy(text[:end]), sentences, finished or end is not None)


def _is_outside_quotation(text: str, stop: re.Match[str]) -> bool:
    """A character in the story may well ask what to do next."""
    return "\n" in stop[0] or not ends_in_quotation(text[: stop.start()])


def _first_sentences(text: str, sentences: int, finished: bool) -> str:
    ends = [end for end in sentence_ends(text) if finished or end < len(text)][:sentences]
    whole, rest = (text[: ends[-1]], text[ends[-1] :]) if ends else ("", text)
    if not finished or len(ends) == sentences or ends_in_quotation(text) or len(rest.encode()) > _LONGEST_SENTENCE:
        return whole
    # Words with no full stop are the line if they trail off or are most of it. Otherwise they were cut off.
    return text if rest.rstrip('"”').endswith(("...", "…")) or len(rest) > len(whole) else whole
