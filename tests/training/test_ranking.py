import json

import pytest

from wizardkit.narrator.job import Candidate
from wizardkit.narrator.ranking import WEIGHTS_FILE, rank_turn
from wizardkit.training.ranking import report


class Answers:
    def __init__(self, worked):
        self.worked = worked

    def choose(self, job, options):
        return self.worked

    def likeness(self, text, others):
        return []


def ranked(disc, worked, heard_before=0):
    candidate = Candidate({"mishap": "the ogre melts"}, {"aim": "freeze the ogre"}, [], heard_before)
    return rank_turn(disc, "An ogre is loose.", candidate, Answers(worked))


def test_the_shipped_weights_are_those_that_the_ratings_give():
    assert json.loads(WEIGHTS_FILE.read_text()) == report()


@pytest.mark.parametrize(("disc", "right", "wrong"), [("cast", "Yes", "No"), ("miscast", "No", "Yes")])
def test_a_candidate_that_disobeys_its_disc_or_is_stale_is_not_good_enough(disc, right, wrong):
    assert ranked(disc, wrong) < min(ranked(disc, right), 0)
    assert ranked(disc, right, heard_before=1) < min(ranked(disc, right), 0)
    assert ranked(disc, None) == ranked(disc, right)
