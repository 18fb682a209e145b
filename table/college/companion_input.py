"""What people type to the companion: who is playing, and a turn with its disc."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...core.errors import IllegalMoveError, WizardkitError, explain_invalid
from ...core.names import look_alike, visible_name
from ...core.text import one_line
from ...games.college import View
from ...games.college.cards import COLOURS
from ...games.college.companion import DRAW
from ...games.college.options import MOST_PLAYERS, Player
from ...games.college.speech import LONGEST_LINE
from ...games.interface import Move

_KNOWN_COLOURS = (*COLOURS, "black", "white", "grey", "gray", "brown", "gold", "silver", "violet", "cyan")
_SYMBOL = r"(?P<symbol>mis-? ?cast|wrong(?:[- ]?target)?|over-? ?cast|cast)"
_SYMBOLS = {"m": "miscast", "w": "wrong-target", "o": "overcast", "c": "cast"}
_GUEST_NAME = "Mungo"


def read_players(line: str) -> list[Player]:
    """From "Ann red, Bob blue green, Cleo". Colours are optional."""
    players = []
    between = rf"[,;]| (?:and|&) (?!(?:{_either(_KNOWN_COLOURS)})\b)"
    for entry in re.split(between, _short(line), flags=re.IGNORECASE):
        if words := re.sub(r"[()=:/&]| and ", " ", entry).split():
            if not visible_name(words[0]):
                raise WizardkitError("One of those names is invisible. Type it in letters that show.")
            colours = [word for word in words[1:] if word.lower() in _KNOWN_COLOURS]
            name = " ".join([words[0], *(word for word in words[1:] if word not in colours)])
            players.append(_player(name=visible_name(name), colours=[colour.lower() for colour in colours]))
    if not players:
        raise WizardkitError("Name at least one player, like: Ann red, Bob blue")
    return checked_roster(players)


def read_guest(line: str) -> Player:
    """From "Mungo: Fireball, Shrink", or the Spells alone."""
    name, _, spells = _short(line).rpartition(":")
    names = [spell.strip() for spell in re.split(r"[,;]", spells) if spell.strip()]
    if not names or spells.strip().isdecimal():
        raise WizardkitError("Give the guest some Spells, like: Mungo: Fireball, Shrink")
    named = read_players(name.strip() or _GUEST_NAME)[0]
    return _player(name=named.name, colours=named.colours, spells=names, guest=True)


def checked_roster(players: list[Player]) -> list[Player]:
    if len(players) > MOST_PLAYERS:
        raise WizardkitError(f"That is {len(players)} wizards. The game takes up to {MOST_PLAYERS}.")
    for labels in ([player.name for player in players], [c for player in players for c in player.colours]):
        for label, other in combinations(labels, 2):
            if look_alike(label, other):
                raise WizardkitError(f"Two wizards have {label.lower()!r}. Give each their own name and colours.")
    return players


def read_turn(line: str, view: View) -> Move:
    """From "Bob: I freeze the troll / blue miscast". The name and the disc are optional."""
    move: dict[str, Move] = {}
    speaker, colon, rest = line.partition(":")
    names = [wizard.name.casefold() for wizard in view.wizards]
    if colon and speaker.strip().casefold() in names:
        move["caster"], line = names.index(speaker.strip().casefold()), rest.strip()
    disc = _disc_pattern(view)
    set_apart = re.search(rf"\s*[/|,;(.!-]\s*{disc}\)?[.!]?$", line, re.IGNORECASE)
    run_on = re.search(rf" {disc}[.!]?$", line, re.IGNORECASE)
    # A spell may well end in "cast" or "wrong", so without a colour those need a mark before them.
    if run_on and run_on[0].strip(" .!").lower() in ("cast", "wrong"):
        run_on = None
    if found := min(filter(None, (set_apart, run_on)), key=re.Match.start, default=None):
        return move | {"text": line[: found.start()], "disc": _disc(found, view)}
    if re.fullmatch(disc, line, re.IGNORECASE):
        raise IllegalMoveError("Say the spell first, like: I freeze the troll / blue miscast")
    return move | {"text": line}


def read_disc(line: str, view: View) -> Move:
    if line.lower() in ("", DRAW):
        return DRAW
    if found := re.fullmatch(rf"{_disc_pattern(view)}[.!]?", line, re.IGNORECASE):
        return _disc(found, view)
    raise IllegalMoveError("A disc is miscast, wrong target, cast or overcast, with its colour if you like.")


def _short(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise WizardkitError(f"That is {len(line):,} characters. Keep a line to {LONGEST_LINE:,}.")
    return one_line(line)


def _disc_pattern(view: View) -> str:
    owners = _either([*_KNOWN_COLOURS, *(name for wizard in view.wizards for name in (wizard.name, *wizard.colours))])
    return rf"(?:(?P<before>{owners}) )?{_SYMBOL}(?: (?P<after>{owners}))?"


def _disc(found: re.Match[str], view: View) -> Move:
    owner = (found["before"] or found["after"] or "").lower()
    colour = next((wizard.colours[0] for wizard in view.wizards if wizard.name.lower() == owner), owner)
    return {"colour": colour, "symbol": _SYMBOLS[found["symbol"][0].lower()]}


def _either(words: Sequence[str]) -> str:
    return "|".join(map(re.escape, words))


def _player(**facts: object) -> Player:
    with explain_invalid(lambda problem: WizardkitError(f"That wizard will not do ({problem}).")):
        return Player.model_validate(facts)
