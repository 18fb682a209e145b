"""What shared code knows of Wizard Community College."""

from ..spec import GameSpec

SPEC = GameSpec(
    name="college",
    title="Wizard Community College",
    about="Save the campus with spells you can barely control. Nobody wins but the story.",
    seats=range(2, 9),
    usual_seats=3,
    game="wizardkit.games.college.game:CollegeGame",
    rules="wizardkit.games.college:rules.md",
    options="wizardkit.games.college.options:Options",
    cards="wizardkit.games.college.sheet:FORMAT",
    terminal="wizardkit.table.college:HOST",
    web="wizardkit.table.web.faces.college:FACE",
)
