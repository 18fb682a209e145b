import csv
import io

import pytest

from wizardkit.training import balance


def edited_cards(command, game, path, change):
    rows = list(csv.DictReader(io.StringIO(command("cards", "export", game).out)))
    change(rows)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.mark.slow
def test_a_broken_card_is_found_and_its_name_stays_text(tmp_path, command):
    name = "<script>$\\oops$"

    def plant(rows):
        rows[0] = dict.fromkeys(rows[0], "") | {"name": name, "traits": "object", "fate": "15"}

    cards = edited_cards(command, "bidding", tmp_path / "cards.csv", plant)
    report = balance("bidding", tmp_path / "report.html", bot="heuristic", games=1500, cards=cards)
    best = report.cards[0]
    assert best.names == [name] and best.worth > 2 * best.margin > 0
    assert best.price == max(card.price or 0 for card in report.cards)
    assert sum(seat.rate for seat in report.seats) == pytest.approx(1) and len(report.wizards) == 14
    changes = {option.rules: "; ".join(option.changes) for option in report.options}
    assert "shorter" in changes["fate_to_win=15"] and "longer" in changes["fate_to_win=40"] and not changes[""]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page and page.count("data:image/png") == 4


def test_the_command_reports_on_the_duel(tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = command("balance", "duel", "--games", 100, "--rule", "breather_words=0")
    page = (tmp_path / "duel-balance.html").read_text(encoding="utf-8")
    assert "duel-balance.html" in done.out and "Breather 0.0%" in page and "breather_words=20" in page


@pytest.mark.slow
def test_one_game_is_enough_for_a_page_and_a_bad_place_for_it_is_refused_first(tmp_path, command, refused):
    assert command("balance", "bidding", "--games", 1, "--players", 6, "--out", tmp_path / "r.html").code == 0
    assert "it is a folder" in refused("balance", "bidding", "--out", tmp_path)
    assert "no balance study" in refused("balance", "slap")


def test_attacking_pays_in_the_champions_duels(monkeypatch):
    monkeypatch.setattr("wizardkit.training.balancing.duel.DuelStudy.variations", [])
    report = balance("duel", games=1000)
    found = {each.name: each for each in (*report.measures, *report.happenings)}
    least = dict.fromkeys(("Block", "Deflect", "Counter", "Dodge"), 0.2) | {
        "First turns that cast something": 0.8,
        "Kills by a spell cast as an Attack": 0.6,
        "Counters by a particular answer": 1 / 3,
        "Wins against always-passes": 0.9,
        "Wins against never-opens": 0.7,
    }
    assert not [name for name, share in least.items() if found[name].high < share]
    assert report.draw_rate < 0.05 and report.seats[0].low < 0.54 and report.seats[0].high > 0.46
