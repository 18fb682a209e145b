"""What shared code knows of Wizards Game."""

from ..spec import GameSpec

SPEC = GameSpec(
    name="bidding",
    title="Wizards Game",
    about="Bid in secret for cards, then cast them. First to 25 Fate wins.",
    seats=range(2, 7),
    game="wizardkit.games.bidding.game:BiddingGame",
    rules="wizardkit.games.bidding:rules.md",
    options="wizardkit.games.bidding.options:Options",
    cards="wizardkit.games.bidding.cards:FORMAT",
    host="wizardkit.table.bidding.host:BiddingHost",
    commentary="wizardkit.table.bidding.commentary:BiddingCommentary",
    text="wizardkit.agents.bidding.wording:BiddingWording",
    terminal="wizardkit.table.bidding.presenter:BiddingPresenter",
    web="wizardkit.table.bidding.face:BiddingFace",
    page="wizardkit.table.bidding:page",
    icon="crystal-ball",
    colour="#92c8ff",
    ai="wizardkit.agents.bidding.competition:COMPETITION",
    study="wizardkit.training.balancing.bidding:BiddingStudy",
    bots={"heuristic": 1, "champion": 2, "archmage": 2},
    environments={"wizardkit/Bidding-v0": {"opponents": "heuristic-v1"}},
    prompts={
        "talk_bidding": "Table talk in the bidding game",
    },
)
