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
    host="wizardkit.table.slap.host:SlapHost",
    commentary="wizardkit.table.slap.commentary:SlapCommentary",
    text="wizardkit.agents.slap.wording:SlapWording",
    terminal="wizardkit.table.slap.presenter:SlapPresenter",
    web="wizardkit.table.slap.face:SlapFace",
    page="wizardkit.table.slap:page",
    icon="slap",
    colour="#ffa3d7",
    narrated=True,
    prompts={
        "slap_choice": "A Slap Fight seat's cards and votes, when a model chooses them",
        "slap_insult": "Slap Fight's insults, by a large model",
        "slap_joke": "Slap Fight's punchlines, by a small model",
        "slap_reaction": "A Slap Fight juror's remark, by a large model",
        "slap_script": "Slap Fight's shared set-ups and reactions",
        "slap_table": "How every Slap Fight prompt for a large model starts",
        "slap_voices": "Each Slap Fight wizard's own lines",
    },
)
