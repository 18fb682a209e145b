"""What an AI Resolver says. The disc has decided what kind of thing happens."""

from dataclasses import replace

from ...games.college import Card, View
from ...games.college.mentions import gist, targets_in, things_in
from ..job import Job
from ..prose import stems
from ..resolve import resolve_job
from .blanks import blanks
from .grammar import aimed, attempt, third_person
from .manners import manners
from .memory import FULL_BUDGET, SHORT_BUDGET, bystanders, job, memory, persona, still_here
from .script import Piece, Script
from .spells import aim_of

_QUOTE_SIZE, _SPELL_SIZE = 90, 3000
_TASKS = {
    "miscast": "The spell fails.",
    "wrong-target": "The spell hits the wrong target.",
    "cast": "The spell works.",
    "overcast": "The spell works far too well.",
}
_FIRST_ROUND = "It is the first round: leave the event unfinished and every wizard able to act."


def result(view: View, script: Script, settles: int | None) -> Piece:
    """`settles` is the objective that this spell is to meet, if any."""
    turn = view.turn
    symbol = turn.disc.symbol if turn.disc else "cast"
    script = script.at(view.lines.get(symbol, 0))
    held = {card.name: card for card in view.hand(turn.caster)}
    cards = [held[name] for name in turn.cards if name in held]
    card = cards[0] if cards and cards[0].guided else None
    facts = _facts(view, script, symbol, card, settles)
    known = {"target": facts["stray" if symbol == "wrong-target" else "target"]}
    if card is None or not _is_plain(view, cards):
        return Piece(_free_job(view, symbol, cards, settles), _free_line(view, script, symbol, card, facts), known)

    start = script.line(f"{symbol}_start", facts)
    if len(cards) > 1:
        start = facts[f"{symbol}_start"] = f"{start} {_second_result(script, symbol, cards[1], facts)}"
    guidance = (
        f'{facts["caster"]} said: "{gist(turn.text, 4 * _QUOTE_SIZE)}" As the narrator, say what happens, in your own '
        f"words. A suggestion: {start} {_advice(view, settles)}"
    )
    written = job(
        "college_scene",
        symbol,
        view,
        facts | {"start": start},
        task=_TASKS[symbol],
        guidance=guidance + (" Then bring something new into the story." if symbol == "cast" else ""),
        blanks=blanks(view, start),
        checks=manners(view, resolving=True),
        sentences=3,
    )
    return Piece(written, script.line(symbol, facts), known)


def _facts(view: View, script: Script, symbol: str, card: Card | None, settles: int | None) -> dict[str, str]:
    turn = view.turn
    aim = aim_of(view, turn.objective if turn.objective is not None else next(iter(view.scene.standing), None))
    named = [*targets_in(aim, view.scene.cast), *still_here(view), "the problem"]
    target = turn.target or next(iter([*things_in(turn.text)[:1], *named]))
    facts = bystanders(view, script, target)
    stray = facts["someone" if script.count % 3 else "something"]
    facts |= bystanders(view, script.at(script.count + 1), target, stray) if symbol == "wrong-target" else {}
    quote = gist(turn.text, _QUOTE_SIZE).replace('"', "'").rstrip(".")
    facts |= {"caster": view.short_name(turn.caster), "target": target, "stray": stray, "quote": quote}
    facts["settled"] = _settled(view, script, symbol, settles)
    facts["twist"] = _twist(view, script, facts)
    if card:
        does = third_person(card.does)
        facts |= {"spell": card.name, "works": aimed(does, target), "strays": aimed(does, stray)}
        facts |= {"fails": aimed(card.fails, target), "overdoes": aimed(card.overdoes, target)}
        # A card has one way to fail and one to overdo it, and neither is funny twice.
        if script.take > 1 or (card.name, symbol) in view.wizard(turn.caster).mishaps:
            facts |= {habit: script.phrase(f"{habit}_anyhow", facts) for habit in ("fails", "overdoes")}
    return facts


def _second_result(script: Script, symbol: str, card: Card, facts: dict[str, str]) -> str:
    if not card.guided:
        return script.line("second_unguided", facts | {"other_spell": card.name})
    effect = card.fails if symbol == "miscast" else third_person(card.does)
    hit = facts["stray" if symbol == "wrong-target" else "target"]
    return script.line("second_result", {"other_spell": card.name, "other_effect": aimed(effect, hit)})


def _settled(view: View, script: Script, symbol: str, settles: int | None) -> str:
    """What a spell that worked has done for the objectives. Without it, the next Caster seems not to have heard."""
    aimed_at = view.turn.objective
    # Counted over both of the discs that can settle an objective, so that neither echoes the other.
    script = script.at(view.lines.get("cast", 0) + view.lines.get("overcast", 0))
    if settles is not None:
        return script.line("settles", {"goal": aim_of(view, settles)})
    falls_short = symbol in ("cast", "overcast") and view.scene.major and aimed_at in view.scene.standing
    falls_short = falls_short and bool(targets_in(aim_of(view, aimed_at), [view.turn.target]))
    return script.line("falls_short", {"goal": aim_of(view, aimed_at)}) if falls_short else ""


def _twist(view: View, script: Script, facts: dict[str, str]) -> str:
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


def _free_line(view: View, script: Script, symbol: str, card: Card | None, facts: dict[str, str]) -> str:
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
    return " ".join(filter(None, [opening, script.line(outcome, facts), facts["settled"], ending]))


def _free_job(view: View, symbol: str, cards: list[Card], settles: int | None) -> Job:
    """The narrator's own job, which begins by restating the spell, told what the cards mean and what has happened."""
    turn = view.turn
    meanings = "".join(f" ({card.name} can {aimed(card.does, 'things')}.)" for card in cards[:2] if card.does)
    unnamed = "".join(f" I also use {card.name}." for card in cards[:3] if card.name.lower() not in turn.text.lower())
    habit = {"miscast": "fails", "overcast": "overdoes"}.get(symbol)
    tends = [
        f"{card.name} often {aimed(getattr(card, habit), 'its target')}." for card in cards[:1] if habit and card.guided
    ]
    voice = f"You narrate in the voice of {persona(view, view.seat)}" if view.face(view.seat) else ""
    scene = " ".join([memory(view, FULL_BUDGET), *tends, _advice(view, settles), voice])
    spell = gist(turn.text, _SPELL_SIZE) + unnamed + meanings
    written = resolve_job(spell, symbol, scene, view.short_name(turn.caster))
    facts = {**written.facts, "short_scene": memory(view, SHORT_BUDGET)}
    return replace(written, facts=facts, checks=[*written.checks, *manners(view, resolving=True)])


def _advice(view: View, settles: int | None) -> str:
    meets = "It meets no objective." if settles is None else f"It is enough to {aim_of(view, settles)}."
    return f"{meets} {_FIRST_ROUND if view.scene.round == 1 else ''}".strip() if view.scene.major else ""
