from collections import Counter

import pytest

from wizardkit.core import IllegalMoveError


def test_an_epic_game_is_three_terms_of_class_minor_and_major(play):
    table = play(mode="epic").until()
    order = [
        event["type"] for event in table.events if event["type"] in ("term", "learns", "minor", "major", "graduation")
    ]
    assert order == ["learns"] * 3 + ["term", *["learns"] * 3, "minor", "major"] * 3 + ["graduation"]
    assert len(table.of("detail")) == len(table.of("aftermath")) == 9


@pytest.mark.parametrize("seed", range(5))
def test_three_majors_with_different_pictures_are_set_aside_and_played_in_order(play, seed):
    table = play(mode="epic", seed=seed)
    majors = [table.cards[number] for number in table.state.majors]
    assert [card.term for card in majors] == [1, 2, 3] and len({card.picture for card in majors}) == 3
    assert [event["title"] for event in table.until().of("major")] == [card.name for card in majors]


def test_creation_and_each_class_keep_one_spell_of_three(play):
    table = play(mode="epic")
    for held in (2, 3, 4):
        assert {len(wizard.spells) for wizard in table.until("detail").state.wizards} == {held}
        table.until("aftermath")
    assert {(len(event["cards"]), len(event["discarded"])) for event in table.of("learns")} == {(1, 2)}


def test_introductions_and_epilogues_go_round_from_a_volunteer_and_are_optional(play):
    table = play(4, "epic", volunteer=3).until(introduce="", epilogue="")
    assert table.seats("introduction") == table.seats("epilogue") == [2, 3, 0, 1]
    assert [event["type"] for event in table.events[-2:]] == ["epilogue", "end"]


def test_a_deck_that_runs_out_in_mid_draw_is_rebuilt_from_its_discards(play):
    table = play(mode="epic").until("spells")
    pile = table.state.spells
    pile.deck, pile.discards = pile.deck[:1], pile.deck[1:]
    last = pile.deck[0]
    table.move(table.decision.options[0])
    assert table.state.offer[0] == last and len(table.state.offer) == 3 and not pile.discards


def test_when_no_item_is_left_anywhere_there_is_none_to_take(play):
    table = play(mode="epic").with_minor("Laundry Night")
    del table.state.items.deck[2:]
    assert len(table.until("detail").of("item")) == 2


def test_the_minor_events_are_shuffled(play):
    assert len({tuple(play(mode="epic", seed=seed).state.minors) for seed in range(6)}) == 6


def test_minor_events_fit_their_term(play):
    table = play(mode="epic").until()
    assert [card.term for event in table.of("minor") for card in table.cards if card.name == event["title"]] == [
        1,
        1,
        3,
    ]


@pytest.mark.parametrize("players", [2, 3, 8])
def test_a_minor_event_is_one_round_with_no_details_or_aftermath_and_its_discs_stay_out(play, players):
    table = play(players, "epic").until("detail")
    assert len(table.of("cast")) == len(table.of("resolution")) == players
    assert not table.of("detail") and not table.of("aftermath")
    assert len(table.state.bag) == 32 - players == 32 - sum(len(wizard.discs) for wizard in table.state.wizards)


@pytest.mark.parametrize(("event", "drawn"), [("Laundry Night", 3), ("The Bookshop Bill", 2)])
def test_an_award_keeps_one_item_and_discards_the_rest_to_their_own_pile(play, event, drawn):
    table = play(mode="epic").with_minor(event).until("item")
    kept, *rest = offer = list(table.state.offer)
    table.move(table.cards[kept].name)
    assert len(offer) == drawn
    assert table.state.wizards[1].items == [kept] and table.state.items.discards == rest


def test_votes_are_sealed_cast_together_and_never_for_oneself(play):
    table = play(mode="epic").with_minor("Picture Day").until("vote")
    assert len(table.of("resolution")) == 3
    assert [decision.options for decision in table.game.pending()] == [(1, 2), (0, 2), (0, 1)]
    with pytest.raises(IllegalMoveError):
        table.move(0, seat=0)
    before = vars(table.game.view(0))
    assert [event["seen_by"] for event in table.move(1, seat=2)] == [[2]]
    assert vars(table.game.view(0)) == before
    table.move(1, seat=0), table.move(0, seat=1)
    assert table.of("votes") == [{"type": "votes", "votes": [1, 0, 1], "winners": [1]}]
    assert table.until("detail").seats("item") == [1]


def test_two_players_may_vote_for_themselves_and_tied_leaders_all_win(play):
    table = play(2, "epic").with_minor("Picture Day").until("detail", vote=lambda asked: asked.seat)
    assert table.seats("item") == [0, 1]


def test_the_resolver_says_whether_an_item_was_earned(play):
    table = play(mode="epic").with_minor("Late for Class")
    verdicts = iter([True, False, True])
    table.until("detail", earned=lambda _: next(verdicts))
    assert table.seats("earned") == table.seats("resolution")
    assert table.seats("item") == [1, 0]


@pytest.mark.parametrize(("item", "kept"), [("Pet Rock", True), ("Magic Bean", False)])
@pytest.mark.parametrize("with_spell", [True, False])
def test_an_item_is_used_with_a_spell_or_in_place_of_one(play, item, kept, with_spell):
    table = play(mode="epic").with_minor("Wasp in the Lecture").until("cast")
    wizard = table.state.wizards[1]
    wizard.items.append(table.game.context.number_of(item))
    cards = [item, *table.names(wizard.spells[:with_spell])]
    table.move(f"I use {' and '.join(cards)}.")
    assert table.of("cast")[0]["cards"] == cards and table.of("disc")
    assert bool(table.until("cast").state.wizards[1].items) is kept


def test_the_reader_passes_before_each_major_and_again_as_the_term_ends(play):
    table = play(8, "epic").until("aftermath").until("cast")
    assert (table.state.term, len(table.state.bag)) == (2, 32)
    assert [event["reader"] for event in table.until().events if "reader" in event] == [0, 1, 2, 3, 4, 5]


def test_only_the_living_and_enrolled_graduate_but_everyone_plays_on(play):
    table = play(mode="epic").until("cast")
    table.move({"overrule": "standing", "seat": 0, "standing": "dead"})
    table.move({"overrule": "standing", "seat": 2, "standing": "expelled"})
    assert table.until().of("graduation")[0]["graduates"] == [1]
    assert set(table.seats("cast")[-3:]) == set(table.seats("epilogue")) == {0, 1, 2}


@pytest.fixture(scope="module")
def campaign(play):
    """Seat 0 keeps its character throughout, and the others never do."""
    return play(mode="campaign").until(stay=lambda asked: asked.seat == 0)


def test_a_campaign_is_twelve_years_with_a_note_after_every_aftermath(campaign):
    assert campaign.events[-1] == {"type": "end", "years": 12, "terms": 3}
    notes = campaign.game.view(0).chronicle.notes
    assert [(note.year, note.term) for note in notes] == [(year, term) for year in range(1, 13) for term in (1, 2, 3)]
    order = [event["type"] for event in campaign.events if event["type"] in ("aftermath", "note", "map")]
    assert order == ["aftermath", "aftermath", "aftermath", "note", "map"] * 36


def test_each_major_is_played_once_and_no_year_repeats_a_picture(campaign):
    majors = campaign.of("major")
    assert len({event["title"] for event in majors}) == len(majors) == 36
    assert all(len({event["picture"] for event in majors[start : start + 3]}) == 3 for start in range(0, 36, 3))


def test_the_minors_run_out_after_six_years_and_all_come_back_once(campaign):
    titles = [event["title"] for event in campaign.of("minor")]
    assert len(set(titles[:18])) == 18 and Counter(titles[:18]) == Counter(titles[18:])


def test_a_character_can_stay_for_twelve_years_and_is_created_only_once(campaign):
    assert Counter(campaign.seats("character")) == Counter(campaign.seats("introduction")) == {0: 1, 1: 12, 2: 12}
    assert campaign.seats("learns").count(0) == 1 + 36


def test_each_player_decides_before_the_epilogue_which_is_then_about_vacation_or_fate(campaign):
    first_year = [event for event in campaign.events if event["type"] in ("stays", "epilogue")][:6]
    assert [event.get("about") for event in first_year] == [None] * 3 + ["vacation", "fate", "fate"]
    assert [event["about"] for event in campaign.of("epilogue")[-3:]] == ["fate"] * 3


def test_old_students_are_remembered_and_a_reused_face_gets_a_new_name(campaign):
    names = [student.name for student in campaign.game.view(1).chronicle.old_students]
    assert len(names) == len(set(names)) == 25


def test_a_returning_character_keeps_its_cards_and_forgets_a_spell_to_learn_a_sixth(play):
    table = play(mode="campaign").with_minor("Laundry Night").until("stay")
    spells, items = list(table.state.wizards[0].spells), list(table.state.wizards[0].items)
    table.until("forget", stay=True)
    wizard = table.state.wizards[0]
    assert (table.state.year, table.state.term) == (2, 2)
    assert wizard.spells[:4] == spells and wizard.items[: len(items)] == items
    assert list(table.decision.options) == table.names(wizard.spells[:5])
    table.move(table.cards[spells[1]].name)
    assert len(wizard.spells) == 5 and spells[1] in table.state.spells.discards


def test_the_map_starts_with_the_main_building_and_the_chronicle_empty(play):
    chronicle = play(mode="campaign").game.view(0).chronicle
    assert chronicle.places == (("Main Building", 0, 0, ()),) and not chronicle.notes


def test_a_note_holds_what_happened_who_was_new_and_what_was_left_unsolved(play):
    table = play(mode="campaign").until("note", detail="Professor Gristle is watching.")
    table.move("The roof is gone for good.")
    (note,) = table.game.view(0).chronicle.notes
    assert note.text == "The roof is gone for good." and note.unsolved == tuple(table.of("major")[0]["objectives"])
    assert {"Professor Gristle", table.state.wizards[0].name} <= set(note.characters)


def test_places_visited_go_on_the_map_and_players_place_and_mark_others(play):
    table = play(mode="campaign").until("map")
    with pytest.raises(IllegalMoveError, match="no 'Atlantis'"):
        table.move("Pond north of Atlantis")
    table.move("the main building: no roof; Duck Pond south-east of Main Building: frozen")
    places = {place.name: place for place in table.game.view(0).chronicle.places}
    assert {event["place"].removeprefix("the ") for event in table.of("minor") + table.of("major")} <= places.keys()
    assert places["Main Building"].marks == ((1, "no roof"),)
    assert places["Duck Pond"] == ("Duck Pond", 1, 1, ((1, "frozen"),))
    assert len({(place.x, place.y) for place in places.values()}) == len(places)


@pytest.mark.parametrize(
    ("line", "places"),
    [
        ("The library burned down.", {"Library": ["burned down"]}),
        ("A dragon ate the library", {"Library": ["A dragon ate the library"]}),
        ("the library's roof fell in", {"Library": ["the library's roof fell in"]}),
        ("The Library Burned Down", {"Library": ["Burned Down"]}),
        ("Duck Pond; the duck pond froze", {"Duck Pond": ["froze"]}),
        ("Library: damp; Library: dmap; unmark library", {"Library": ["damp"]}),
        ("It all went wrong:; remove it all went wrong.", {}),
    ],
)
def test_the_map_takes_a_sentence_and_whatever_is_put_on_it_can_be_taken_off(play, line, places):
    table = play(mode="campaign")
    for entry in line.split(";"):
        table.move({"overrule": "map", "text": entry})
    marks = {place.name: [mark for _, mark in place.marks] for place in table.game.view(0).chronicle.places}
    assert marks == {"Main Building": [], **places}


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ({"overrule": "map", "text": "Everything is on fire"}, "Which place"),
        ({"overrule": "map", "text": "remove Atlantis"}, "no 'Atlantis'"),
        ({"overrule": "map", "text": "remove the main building"}, "stays on the map"),
        ({"overrule": "note", "year": 1, "term": 1, "text": "  "}, "old one stays"),
    ],
)
def test_an_unclear_change_to_the_chronicle_is_refused(play, move, message):
    table = play(mode="campaign").until("map")
    before = table.game.snapshot()
    with pytest.raises(IllegalMoveError, match=message):
        table.move(move)
    assert table.game.snapshot() == before


def test_the_table_may_overrule_the_rules(play):
    table = play(mode="campaign").until("map").until("detail").until("cast")
    table.move({"overrule": "note", "year": 1, "term": 1, "text": "It was all a dream."}, seat=2)
    table.move({"overrule": "map", "text": "Crater: smoking"})
    table.move({"overrule": "objective", "number": 1, "met": True})
    table.move({"overrule": "detail", "text": "A walrus is here."})
    view = table.game.view(0)
    assert [note.text for note in view.chronicle.notes] == ["It was all a dream."]
    assert (
        view.chronicle.places[-1].name == "Crater" and view.scene.standing == [0, 2] and "the walrus" in view.scene.cast
    )
    table.move({"overrule": "end-event"})
    assert table.decision.kind == "aftermath"


@pytest.mark.parametrize(
    "move",
    [
        {"overrule": "disc", "symbol": "cast"},
        {"overrule": "end-event"},
        {"overrule": "objective", "number": 9},
        {"overrule": "standing", "seat": 0, "standing": "king"},
        {"overrule": "note", "year": 1, "term": 1, "text": "x"},
        {"overrule": "map", "text": "Pond"},
        {"overrule": ["detail"]},
    ],
)
def test_an_overrule_that_makes_no_sense_changes_nothing(play, move):
    table = play().until("resolve")
    before = table.game.snapshot()
    with pytest.raises(IllegalMoveError):
        table.move(move)
    assert table.game.snapshot() == before
