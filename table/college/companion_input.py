"""What people type to the companion: who is playing, and a turn with its disc."""

import re
from collections.abc import Sequence
from itertools import combinations

from ...core.errors import IllegalMoveError, WizardkitError, explain_invalid
from ...core.names import look_alike, visible_name
from ...core.text import one_line
from ...games.college import View
from ...games.college.companion import DRAW
from ...games.college.options import MOST_PLAYERS, Player
from ...games.college.speech import LONGEST_LINE
from ...games.interface import Move
from .colours import COLOUR

_SYMBOL = r"(?P<symbol>mis-? ?cast|wrong(?:[- ]?target)?|over-? ?cast|cast)"
_SYMBOLS = {"m": "miscast", "w": "wrong-target", "o": "overcast", "c": "cast"}
_GUEST_NAME = "Mungo"


def read_players(line: str) -> list[Player]:
    """From "Ann red, Bob blue green, Cleo". Colours are optional."""
    players: list[Player] = []
    parts = re.split(r"([,;]| and | & )", _short(line), flags=re.IGNORECASE)
    for joint, entry in zip(["", *parts[1::2]], parts[::2], strict=True):
        if not (words := _words(entry)):
            continue
        if players and _is_one_more_colour(players[-1], joint, " ".join(words)):
            players[-1] = _player(name=players[-1].name, colours=[*players[-1].colours, " ".join(words).lower()])
        else:
            players.append(_read_player(entry))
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
    if colon and (seat := _seat_of(speaker, view)) is not None:
        move["caster"], line = seat, rest.strip()
    disc = _disc_pattern(view)
    set_apart = re.search(rf"\s*[/|,;(.!-]\s*{disc}\)?[.!]?$", line, re.IGNORECASE)
    if not set_apart and (unknown := re.search(rf" / ?(\w+) {_SYMBOL}[.!]?$", line, re.IGNORECASE)):
        raise IllegalMoveError(f"I do not know the colour {unknown[1]!r:.40}. Spell it again, or leave it out.")
    run_on = re.search(rf" {disc}[.!]?$", line, re.IGNORECASE)
    # A spell may well end in "cast" or "wrong", so without a colour those need a mark before them.
    if run_on and run_on[0].strip(" .!").lower() in ("cast", "wrong"):
        run_on = None
    if found := min(filter(None, (set_apart, run_on)), key=re.Match.start, default=None):
        return move | {"text": line[: found.start()], "disc": _disc(found, view)}
    if re.fullmatch(disc, line, re.IGNORECASE):
        raise IllegalMoveError("Say the spell first, like: I freeze the troll / blue miscast")
    return move | {"text": line}


def read_spells(line: str, view: View) -> Move | None:
    """The house rule for "spells: Gust, Toad", or "spells Mungo: Gust" for another wizard."""
    if found := re.fullmatch(r"spells( [^:]*)?:(.*)", line, re.IGNORECASE):
        seat = _seat_of(found[1], view) if (found[1] or "").strip() else view.seat
        return None if seat is None else {"overrule": "spells", "seat": seat, "text": found[2]}
    return None


def read_disc(line: str, view: View) -> Move:
    if line.lower() in ("", DRAW):
        return DRAW
    if found := re.fullmatch(rf"{_disc_pattern(view)}[.!]?", line, re.IGNORECASE):
        return _disc(found, view)
    raise IllegalMoveError("A disc is miscast, wrong target, cast or overcast, with its colour if you like.")


def _read_player(entry: str) -> Player:
    """Whatever is in brackets is a colour, even one that nobody has heard of."""
    bracketed = re.fullmatch(r"(.*\S)\s*\(([^()]+)\)\s*", entry)
    first, *rest = _words(bracketed[1] if bracketed else entry) or [""]
    if not visible_name(first):
        raise WizardkitError("One of those names is invisible. Type it in letters that show.")
    colour = re.compile(rf"(?<!\S){COLOUR}(?!\S)", re.IGNORECASE)
    colours = colour.findall(" ".join(rest))
    if bracketed:
        colours += colour.findall(inside := " ".join(_words(bracketed[2]))) or [inside]
    name = " ".join([first, *colour.sub("", " ".join(rest)).split()])
    return _player(name=visible_name(name), colours=[each.lower() for each in colours if each])


def _words(entry: str) -> list[str]:
    return re.sub(r"[()=:/&]| - ", " ", entry).split()


def _is_one_more_colour(player: Player, joint: str, entry: str) -> bool:
    """As in "Ann red and blue" and "Ann, red", but not "Ann and Violet"."""
    is_no_name = (entry.islower() and not player.name.islower()) or bool(player.colours and joint not in ",;")
    return is_no_name and re.fullmatch(COLOUR, entry, re.IGNORECASE) is not None


def _seat_of(name: str, view: View) -> int | None:
    seats = (seat for seat, wizard in enumerate(view.wizards) if wizard.name.casefold() == name.strip().casefold())
    return next(seats, None)


def _short(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise WizardkitError(f"That is {len(line):,} characters. Keep a line to {LONGEST_LINE:,}.")
    return one_line(line)


def _disc_pattern(view: View) -> str:
    owners = f"{_either([name for wizard in view.wizards for name in (wizard.name, *wizard.colours)])}|{COLOUR}"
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
