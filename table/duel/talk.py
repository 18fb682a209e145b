"""What duellists remark on."""

from collections.abc import Iterator

from ...games.interface import Event
from ..talk import Moment, Talk


class DuelTalk(Talk):
    lines_file = "talk_duel"

    def moments(self, event: Event) -> Iterator[Moment]:
        seat, spell = event.get("seat", 0), event.get("spell", {})
        match event["type"]:
            case "aimed" | "unleashed" if spell["target"] != spell["caster"]:
                yield Moment(spell["caster"], "attacking", 0.5)
            case "block" | "counter" | "deflect" if event["incoming"]["caster"] != seat and _is_safe(event):
                yield from (Moment(seat, "saved", 0.7), Moment(1 - seat, "thwarted", 0.7))
            case "dodge":
                yield Moment(seat, "dodged", 0.7)
            case "landed" if event["incoming"]["effect"]:
                yield Moment(seat, "hampered")


def _is_safe(event: Event) -> bool:
    if event["type"] == "deflect":
        return bool(event["spell"]["kind"] in ("defence", "trick") or event["spell"]["target"] != event["seat"])
    return not event.get("left")
