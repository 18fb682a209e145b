"""The record of what has just happened, from which events are written."""

from ..compiling import Record, compiled


@compiled
def note(game: Record, kind: int, seat: int, detail: int) -> None:
    note_spell(game, kind, seat, detail, game.table.proposal)


@compiled
def note_spell(game: Record, kind: int, seat: int, detail: int, spell: Record) -> None:
    """The entry also keeps the first spell in the queue, which is the one being answered."""
    game.table.counts[kind] += 1
    entry = game.log[game.log_size]
    entry.kind, entry.seat, entry.detail = kind, seat, detail
    entry.spell, entry.incoming = spell, game.table.queue[0]
    game.log_size += 1
