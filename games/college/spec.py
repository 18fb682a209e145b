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
    text="wizardkit.agents.college.wording:CollegeWording",
    terminal="wizardkit.table.college.presenter:CollegePresenter",
    web="wizardkit.table.college.face:CollegeFace",
    page="wizardkit.table.college:page",
    offer="wizardkit.table.college.companion_offer:CompanionOffer",
    icon="graduate-cap",
    colour="#8fe0b0",
    narrated=True,
    commands={"companion": "wizardkit.cli.college:companion", "story": "wizardkit.cli.college:story"},
    prompts={
        "college_choice": "A College seat's choices, when a model makes them",
        "college_life": "College introductions and epilogues",
        "college_scene": "College details, spells cast from cards, aftermaths and notes",
        "college_script": "The College's scripted lines",
        "college_table": "How every College prompt for a large model starts",
        "objective": "A large model's ruling on a College objective",
    },
)
