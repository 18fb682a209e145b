"""The fourteen wizards and their powers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Wizard:
    """Powers that apply to some cards list the traits, effects or alignments of those cards."""

    name: str
    power: str
    shuns: tuple[str, ...] = ()
    starts_with: tuple[str, ...] = ()
    innate: tuple[str, ...] = ()
    stronger_bids_for: tuple[str, ...] = ()
    fate_for_winning: tuple[str, ...] = ()
    fate_for_playing: tuple[str, ...] = ()
    discount_for: tuple[str, ...] = ()
    discount: int = 0
    extra_lore: int = 0
    extra_heka: int = 0


WIZARDS = (
    Wizard(
        "King Solomon",
        "+1 on bids for Spirit cards, which cost 2 less; never plays evil",
        shuns=("evil",),
        stronger_bids_for=("spirit",),
        discount_for=("spirit",),
        discount=2,
    ),
    Wizard("Merlin", "+1 Lore a turn; never plays evil", shuns=("evil",), extra_lore=1),
    Wizard("Virgil", "every card costs 1 less Heka", discount=1),
    Wizard("Faust", "starts with the Pact: 10 Fate, but 2 less Lore a turn", starts_with=("faust-starts-with",)),
    Wizard("Agrippa", "+1 on bids for System cards", stronger_bids_for=("system",)),
    Wizard("Paracelsus", "+1 on bids for Alchemy and medical cards", stronger_bids_for=("alchemy", "medical")),
    Wizard("Dr John Dee", "+1 Fate for each Spirit card played", fate_for_playing=("spirit",)),
    Wizard(
        "Robert Fludd",
        "always has Alchemy, Divination, Spirit and Nature",
        innate=("alchemy", "divination", "spirit", "nature"),
    ),
    Wizard("Count Saint-Germaine", "+1 Fate for each Spell played", fate_for_playing=("spell",)),
    Wizard("Eliphas Levi", "+1 on bids for Nature cards", stronger_bids_for=("nature",)),
    Wizard("Aleister Crowley", "+1 Fate for each Book or Organization won", fate_for_winning=("book", "organization")),
    Wizard("Gerald Gardner", "+1 Heka from each card that gives Heka", extra_heka=1),
    Wizard("Alexander Sanders", "+1 Fate for each System card won", fate_for_winning=("system",)),
    Wizard("Oberon Zell-Ravenheart", "+1 Fate for each Nature card played", fate_for_playing=("nature",)),
)
