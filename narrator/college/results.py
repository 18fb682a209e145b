"""What an AI Resolver says. The disc has decided what kind of thing happens."""

from dataclasses import replace

from ...games.college import Card, View
from ...games.college.mentions import gist, targets_in, things_in
from ..inputs import LONGEST_TEXT
from ..job import Job
from ..phrases import Phrasebook
from ..prose import stems
from ..resolve import resolve_job
from .blanks import blanks
from .grammar import aimed, attempt, third_person
from .manners import with_manners
from .memory import briefing, bystanders, job, still_here, to_recall
from .piece import Piece
from .spells import aim_of

_QUOTE_SIZE, _REPEATED_SIZE = 90, 500
_TASKS = {
    "miscast": "The spell fails.",
    "wrong-target": "The spell hits the wrong target.",
    "cast": "The spell works.",
    "overcast": "The spell works far too well.",
}
_OUTCOMES = {
    "miscast": "The disc says miscast. Tell how {caster}'s spell fizzles, backfires or does the opposite.",
    "wrong-target": "The disc says wrong target. {caster}'s spell misses. Tell how it does the same to {stray}.",
    "cast": "The disc says cast. Tell how {caster} does just as planned, and one silly thing comes of it.",
    "overcast": "The disc says overcast. Tell how {caster} does as planned, and then goes absurdly much too far.",
}
_FAIR_PLAY = "Show an objective achieved if this spell would achieve it, and not otherwise."
_ONLY_A_STEP = "It is meant only as a first step, so the crisis goes on."


def result(view: View, script: Phrasebook, settles: int | None, stray: str | None = None) -> Piece:
    """`settles` is the objective that the spell meets, if it is no more than a card and code tells what it does."""
    turn = view.turn
    symbol = turn.disc.symbol if turn.disc else "cast"
    script = script.at(view.lines.get(symbol, 0))
    held = {card.name: card for card in view.hand(turn.caster)}
    cards = [held[name] for name in turn.cards if name in held]
    card = cards[0] if cards and cards[0].guided else None
    facts = _facts(view, script, symbol, card, stray)
    known = {"target": facts["stray" if symbol == "wrong-target" else "target"]}
    guidance = _guidance(view, symbol, cards, facts)
    recalled = to_recall(view, facts["target"], known["target"])
    recall = script.at(len(view.scene.changes)).phrase("recall", {"recalled": recalled}) if recalled else ""
    if card is None or not _is_plain(view, cards):
        return Piece(
            _recalling(_free_job(view, symbol, cards, guidance), recall),
            _free_line(view, script, symbol, card, facts),
            known,
        )

    facts["settled"] = _settled(view, script, symbol, settles)
    start = script.line(f"{symbol}_start", facts)
    if len(cards) > 1:
        start = facts[f"{symbol}_start"] = f"{start} {_second_result(script, symbol, cards[1], facts)}"
    written = job(
        "college_scene",
        symbol,
        view,
        facts | {"start": start},
        task=_TASKS[symbol],
        guidance=guidance,
        blanks=blanks(view, start),
        narrating=True,
    )
    verdict = {"verdict": "none" if settles is None else settles}
    return Piece(_recalling(written, recall), script.line(symbol, facts), known, verdict)


def _recalling(written: Job, recall: str) -> Job:
    """A small model does not call back unless its outline starts the sentence for it."""
    if not recall:
        return written
    return replace(written, facts={**written.facts, "recall": recall}, sections=[*written.sections, "recalling"])


def _guidance(view: View, symbol: str, cards: list[Card], facts: dict[str, str]) -> str:
    turn, caster = view.turn, facts["caster"]
    spell = f': "{turn.text}"' if len(turn.text) <= _REPEATED_SIZE else " the spell above."
    parts = [f"You narrate, in the third person. {caster} has just cast{spell}", *_meanings(cards)]
    if symbol in ("cast", "overcast") and view.scene.standing:
        parts.append(_ONLY_A_STEP if turn.groundwork else _FAIR_PLAY)
    return " ".join([*parts, _OUTCOMES[symbol].format(**facts), "End on a joke."])


def _meanings(cards: list[Card]) -> list[str]:
    return [f"({card.name} can {aimed(card.does, 'things')}.)" for card in cards[:2] if card.does]


def _facts(view: View, script: Phrasebook, symbol: str, card: Card | None, stray: str | None) -> dict[str, str]:
    turn = view.turn
    aim = aim_of(view, turn.objective if turn.objective is not None else next(iter(view.scene.standing), None))
    named = [*targets_in(aim, view.scene.cast), *still_here(view), "the problem"]
    target = turn.target or next(iter([*things_in(turn.text)[:1], *named]))
    facts = bystanders(view, script, target)
    stray = stray or facts["someone" if script.count % 3 else "something"]
    facts |= bystanders(view, script.at(script.count + 1), target, stray) if symbol == "wrong-target" else {}
    quote = gist(turn.text, _QUOTE_SIZE).replace('"', "'").rstrip(".")
    facts |= {"caster": view.short_name(turn.caster), "target": target, "stray": stray, "quote": quote, "settled": ""}
    facts["twist"] = _twist(view, script, facts)
    if card:
        does = third_person(card.does)
        facts |= {"spell": card.name, "works": aimed(does, target), "strays": aimed(does, stray)}
        facts |= {"fails": aimed(card.fails, target), "overdoes": aimed(card.overdoes, target)}
        # A card has one way to fail and one to overdo it, and neither is funny twice.
        if script.take > 1 or (card.name, symbol) in view.wizard(turn.caster).mishaps:
            facts |= {habit: script.phrase(f"{habit}_anyhow", facts) for habit in ("fails", "overdoes")}
    return facts


def _second_result(script: Phrasebook, symbol: str, card: Card, facts: dict[str, str]) -> str:
    if not card.guided:
        return script.line("second_unguided", facts | {"other_spell": card.name})
    effect = card.fails if symbol == "miscast" else third_person(card.does)
    hit = facts["stray" if symbol == "wrong-target" else "target"]
    return script.line("second_result", {"other_spell": card.name, "other_effect": aimed(effect, hit)})


def _settled(view: View, script: Phrasebook, symbol: str, settles: int | None) -> str:
    """What a spell that worked has done for the objectives. Without it, the next Caster seems not to have heard."""
    aimed_at = view.turn.objective
    # Counted over both of the discs that can settle an objective, so that neither echoes the other.
    script = script.at(view.lines.get("cast", 0) + view.lines.get("overcast", 0))
    if settles is not None:
        return script.line("settles", {"goal": aim_of(view, settles)})
    falls_short = symbol in ("cast", "overcast") and view.scene.major and aimed_at in view.scene.standing
    falls_short = falls_short and bool(targets_in(aim_of(view, aimed_at), [view.turn.target]))
    return script.line("falls_short", {"goal": aim_of(view, aimed_at)}) if falls_short else ""


def _twist(view: View, script: Phrasebook, facts: dict[str, str]) -> str:
    """Something new for a clean cast to add: from the event's card while it has one about what is still there."""
    scene, twists = view.scene, view.event.twists if view.event else ()
    gone = {*scene.cast} - {*still_here(view)} | {facts["target"]}
    unused = [twist for number, twist in enumerate(twists) if number not in scene.twists_used]
    fitting = [twist for twist in unused if not targets_in(twist, gone)]
    return script.pick("twist", fitting) if fitting else script.line("new_twist", facts)


def _is_plain(view: View, cards: list[Card]) -> bool:
    """Whether the Caster said no more than a card and its target, as in "Jellify the geese"."""
    turn = view.turn
    expected = stems(" ".join([turn.target, "aim hit", *(f"{card.name} {card.does}" for card in cards)]))
    return turn.plain or not stems(turn.text) - expected


def _free_line(view: View, script: Phrasebook, symbol: str, card: Card | None, facts: dict[str, str]) -> str:
    """A card knows how it goes wrong whatever was asked of it, but only the Caster's words say how it goes right."""
    turn = view.turn
    openings = script.at(view.lines.get("spell", 0))
    if turn.plain and turn.cards:
        opening = openings.line("aimed", facts | {"spell": turn.cards[0]})
    elif feat := attempt(turn.text):
        opening = openings.line("attempted", facts | {"feat": feat})
    else:
        opening = openings.line("quoted", facts)
    outcome = f"{symbol}_start" if card and symbol != "cast" else f"{symbol}_free"
    ending = facts["twist"] if symbol == "cast" else script.line(f"{symbol}_end", facts)
    return " ".join(filter(None, [opening, script.line(outcome, facts), ending]))


def _free_job(view: View, symbol: str, cards: list[Card], guidance: str) -> Job:
    """The narrator's own job, which begins by restating the spell, told what the cards mean and what has happened."""
    turn = view.turn
    unnamed = [f"I also use {card.name}." for card in cards[:3] if card.name.lower() not in turn.text.lower()]
    spell = " ".join([turn.text, *unnamed, *_meanings(cards)])
    written = resolve_job(spell[:LONGEST_TEXT], symbol, view.scene.text, view.short_name(turn.caster))
    facts = {**written.facts, **briefing(view, _TASKS[symbol], guidance, narrating=True)}
    facts["short_scene"] = facts["short_memory"]
    return with_manners(replace(written, facts=facts, sentences=2), view, resolving=True)
