"""What shared code knows of Wizard Slap Fight."""

from ..spec import GameSpec

SPEC = GameSpec(
    name="slap",
    title="Wizard Slap Fight",
    about="Trade insults before the Council. The weaker one gets the slap.",
    seats=range(4, 11),
    usual_seats=6,
    game="wizardkit.games.slap.game:SlapGame",
    rules="wizardkit.games.slap:rules.md",
    options="wizardkit.games.slap.options:Options",
    cards="wizardkit.games.slap.sheet:FORMAT",
    terminal="wizardkit.table.slap:HOST",
    web="wizardkit.table.web.faces.slap:FACE",
)
