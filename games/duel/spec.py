"""What shared code knows of Word Duel."""

from ..spec import Edition, GameSpec

FIRST_RULES = {
    "stalemate": "draw",
    "particular_answers": False,
    "any_spell_counters": True,
    "defences_attack": True,
    "deflect_kept": False,
    "deflect_disarms": True,
}

SPEC = GameSpec(
    name="duel",
    title="Word Duel",
    about="Build spells from ten words. Block, counter or dodge what comes back.",
    seats=range(2, 3),
    game="wizardkit.games.duel.game:DuelGame",
    rules="wizardkit.games.duel:rules.md",
    options="wizardkit.games.duel.options:Options",
    cards="wizardkit.games.duel.words:FORMAT",
    host="wizardkit.table.duel.host:DuelHost",
    commentary="wizardkit.table.duel.commentary:DuelCommentary",
    text="wizardkit.agents.duel.wording:DuelWording",
    terminal="wizardkit.table.duel.presenter:DuelPresenter",
    web="wizardkit.table.duel.face:DuelFace",
    page="wizardkit.table.duel:page",
    icon="wizard-staff",
    colour="#ff9f8a",
    narrated=True,
    ai="wizardkit.agents.duel.competition:COMPETITION",
    study="wizardkit.training.balancing.duel:DuelStudy",
    prompts={
        "answers": "A server's particular answers for your own Word Duel words",
        "duel": "Word Duel's narration",
        "talk_duel": "Table talk in Word Duel",
    },
    bots={"heuristic": 2, "champion": 2, "archmage": 2},
    environments={
        "wizardkit/WordDuel-v0": {"opponents": "heuristic-v1", "rules": FIRST_RULES},
        "wizardkit/WordDuel-v1": {"opponents": "heuristic-v2"},
    },
    editions={1: Edition(FIRST_RULES)},
)
