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
    host="wizardkit.table.college.host:CollegeHost",
    commentary="wizardkit.table.college.commentary:CollegeCommentary",
    terminal="wizardkit.table.college.presenter:CollegePresenter",
    web="wizardkit.table.college.face:CollegeFace",
    page="wizardkit.table.college:page",
    offer="wizardkit.table.college.companion_offer:CompanionOffer",
    icon="graduate-cap",
    colour="#8fe0b0",
    narrated=True,
)
