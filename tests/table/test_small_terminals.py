"""At 80x24, whatever a question shows is all on the screen, with a row left to type in."""

import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from rich.console import Console

from wizardkit.games import new_game
from wizardkit.games.bidding import words
from wizardkit.games.bidding.state import HAND_LIMIT
from wizardkit.games.cells import LONGEST_NAME
from wizardkit.games.duel import state as duel_state
from wizardkit.table.presenter import Presenter
from wizardkit.table.table import Table
from wizardkit.table.telling import Teller


class Screen:
    """Seat 0's, at a table where the AI plays every seat."""

    def __init__(self, game, players, **keywords):
        self.table = table = Table.start(
            new_game(game, players, seed=1, **keywords), ["ai"] * players, None, "scripted"
        )
        kind = table.host.spec.subclass("terminal", Presenter)
        self.teller, self.told = Teller(table.host, table.header, kind, ["you", *table.seats[1:]]), 0

    def until(self, kind):
        while (decision := self.table.next_decision()).kind != kind or decision.seat:
            self.table.play_ai(decision)
        return self.table.game.view(0), decision

    def show(self, view, decision, height=24):
        """Its words, with the rows joined."""
        for event in self.table.events[self.told :]:
            self.teller.tell(event)
        self.told, console = len(self.table.events), Console(file=io.StringIO(), width=80, height=height, markup=False)
        console.print(self.teller.screen.show(view, decision))
        text = console.file.getvalue()
        print(text)
        assert text.count("\n") < height
        return " ".join(text.split())


def fill(pile, cards):
    pile["cards"][: len(cards)], pile["count"] = cards, len(cards)


@pytest.mark.parametrize("worst", ["usual cards", "wordiest cards", "longest titles"])
@pytest.mark.parametrize("players", [2, 6])
def test_bidding_with_a_full_hand_and_every_trait_in_play(players, worst, monkeypatch):
    monkeypatch.setattr("wizardkit.table.host.Host.agent", lambda host, _: host.seated("random"))
    screen = Screen("bidding", players)
    view, decision = screen.until("bid")
    cards = view.rulebook.cards
    order = list(range(len(cards)))[::11]
    if worst != "usual cards":
        order = sorted(range(len(cards)), key=lambda number: -len(words.card_text(cards[number])))
        view.table.seats["marks"], view.table["time_tokens"] = np.iinfo(view.table.seats["marks"].dtype).max, 2
        view.table["turn"], view.table.seats["lore"], view.table.seats["lore_income"] = 20, 120, 18
    if worst == "longest titles":
        titled = [
            card.model_copy(update={"display_name": f"{card.title} {'of Doom ' * 9}"[:LONGEST_NAME]}) for card in cards
        ]
        monkeypatch.setattr(view.rulebook, "cards", titled)
    view.table["market"] = order[:5]
    for kind, count in (("bid", HAND_LIMIT), ("cast", HAND_LIMIT + 5), ("discard", HAND_LIMIT + 5)):
        fill(view.secrets["hand"], order[5 : 5 + count])
        shown = screen.show(view, replace(decision, kind=kind))
        wanted = order[5 * (kind != "bid") : 5 + count]
        assert all(cards[number].title.split()[0] in shown for number in wanted)
        assert kind == "cast" or shown.count(" Heka") >= sum(cards[number].cost > 0 for number in wanted)
        assert kind == "bid" or re.search(rf"\b{count} {cards[wanted[-1]].title.split()[0]}", shown)
        assert "…" not in shown or worst != "usual cards"
    fill(view.secrets["hand"], order[5 : 5 + HAND_LIMIT])
    assert "Traits in play ───" in screen.show(view, decision, height=120)


@pytest.mark.parametrize("kind", ["turn", "answer"])
def test_a_duel_with_twenty_words_every_hindrance_and_a_volley(kind, monkeypatch):
    monkeypatch.setattr("wizardkit.table.host.Host.agent", lambda host, _: host.seated("heuristic"))
    screen = Screen("duel", 2, rules={"judge": "grammar"})
    view, decision = screen.until("answer")
    spell, all_words = view.table.queue[0], view.rulebook.words
    for wizard in view.table.wizards:
        wizard["stuck"], wizard["exposed"], wizard["jinxed"], wizard["hand_size"] = 1, 1, 7, 20
        wizard["standing"], wizard["standing_count"] = spell, duel_state.STANDING_CAPACITY
        wizard["standing"]["kind"] = duel_state.TRICK
        fill(wizard["shown"], range(6))
    view.table["queue"], view.table["queue_length"] = spell, 8 * (kind == "answer")
    view.secrets["question"] = duel_state.ASK_ANSWER if kind == "answer" else duel_state.ASK_TURN
    wordiest = sorted(range(len(all_words)), key=lambda number: -len(all_words[number].word + all_words[number].effect))
    for hand in (wordiest[:20], range(0, 200, 10)):
        fill(view.secrets["hand"], hand)
        shown = screen.show(view, replace(decision, kind=kind))
        assert all(all_words[number].word in shown for number in hand) and "jinxed" in shown
        assert ("Incoming" in shown and "Take it" in shown) if kind == "answer" else "use 4" in shown


def test_slap_fight_for_ten_with_every_wizard_free_and_the_biggest_hand():
    screen = Screen("slap", 10)
    view, decision = screen.until("wizard")
    shown = screen.show(view, decision)
    assert all(wizard.rule in shown for wizard in view.free_wizards)
    assert "about 3" in screen.show(replace(view, free_wizards=view.free_wizards * 4), decision)
    assert view.free_wizards[2].text in screen.teller.screen.read("about 3", view, decision).reply.renderables[0]
    view, decision = screen.until("insult")
    pile = sorted(screen.table.game.context.cards.pile, key=lambda card: -len(getattr(card, "rule", card.name)))
    prompts, items = ([card for card in pile if hasattr(card, "rule") == is_item] for is_item in (False, True))
    for count in (10, 4):
        shown = screen.show(replace(view, prompts=prompts[:count], items=items[: 10 - count]), decision)
        assert all(card.name in shown for card in (*prompts[:count], *items[: 10 - count]))
    screen.show(*screen.until("vote"))
    screen.show(*screen.until("vote"))


def test_the_college_for_eight_and_a_student_with_twelve_years_of_items():
    screen = Screen("college", 8)
    for kind in ("character", "spells"):
        view, decision = screen.until(kind)
        shown = screen.show(view, decision)
        assert all(name in shown for name in np.ravel(decision.options))
    view, decision = screen.until("detail")
    assert view.scene.text in screen.show(view, decision)
    view, decision = screen.until("cast")
    view.scene.cast += ["the visiting professor of hedges"] * 8
    for count in (6, 30):
        view.wizards[0].items = [number for number, card in enumerate(view.cards) if card.kind == "item"][:count]
        shown = screen.show(view, decision)
        assert all(card.name in shown for card in view.hand(0)) and "To do" in shown


def test_a_plug_in_with_forty_moves(plug_in, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "hiccups")
    plug_in("from hiccups import SPEC", hiccups="SPEC")
    screen = Screen("hiccups", 4, rules={"bottles": 20})
    shown = screen.show(*screen.until("turn"))
    assert "40. sniff 20" in shown and "20: ?" in shown


@pytest.mark.parametrize("draft", ['"Ribbit [bold]"', '{"text": "Ribbit [bold]"}'])
def test_a_plug_ins_draft_can_be_plain_text(plug_in, command, draft):
    source = f"""
    from wizardkit.games import GameSpec
    from wizardkit.table.screens import Host

    class Chatty(ToadsGame):
        compose = classmethod(lambda cls, view, decision, rng: {draft})

        def pending(self):
            return [Decision(self.seat, "say", free_form=True, prose=True)] if self.toads else []

        def _apply(self, decision, move):
            return [{{"type": "said", "line": move}}, *super()._apply(decision, 10)]

    class Helpful(Host):
        def has_ideas(self, decision):
            return True

    SPEC = GameSpec(name="toads", game=Chatty, host=Helpful)
    """
    plug_in(source, toads="SPEC")
    done = command("play", "toads", typed="idea\n\n")
    assert done.code == 0 and done.out.count("Ribbit [bold]") == 2
