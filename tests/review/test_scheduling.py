from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quiz.review.history import Answer, History
from quiz.review.scheduling import Schedule

START = datetime(2030, 1, 1, 12, tzinfo=UTC)
MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


class Student:
    """Concepts are letters. In `answer`, a capital is known and a small letter is missed."""

    def __init__(self, concepts="abcdefgh", exam_in=None):
        written = {each: SimpleNamespace(slug=each, track_id=1) for each in concepts}
        self.history, self.now = History(written, []), START
        self.exam_day = exam_in and (START + exam_in * DAY).date()

    @property
    def schedule(self):
        return Schedule(self.history, self.exam_day, self.now)

    def answer(self, letters):
        for letter in letters:
            self.history.answers.append(Answer(0, 0, letter.lower(), letter.isupper(), self.now))
            self.now += MINUTE
        return self

    def follow(self, count, missing=""):
        """Study whatever comes next, and say what that was."""
        for _ in range(count):
            concept = self.schedule.queue[0]
            self.answer(concept if concept in missing else concept.upper())
        return "".join(each.concept for each in self.history.answers[-count:])

    def waits(self, count):
        """Know `a` each time that it falls due."""
        for _ in range(count):
            memory = self.answer("A").schedule.memories["a"]
            self.now = memory.due
            yield memory.due - memory.latest.at


def test_new_concepts_come_in_the_tracks_order():
    assert Student().follow(8) == "abcdefgh"


def test_a_learner_who_starts_in_the_middle_goes_on_from_there():
    assert Student().answer("F").follow(7) == "ghabcde"


def test_a_miss_comes_back_after_three_other_questions():
    assert Student().answer("a").follow(6) == "bcdaef"


def test_a_miss_comes_first_after_a_break():
    student = Student().answer("Ab")
    student.now += 10 * DAY
    assert student.follow(3) == "bac"


def test_missing_everything_doesnt_hide_the_other_concepts():
    assert set(Student().follow(20, missing="abcdefgh")) == set("abcdefgh")


def test_waits_grow_while_a_concept_is_known():
    waits = list(Student("a").waits(4))
    assert waits == sorted(set(waits))
    assert DAY <= waits[0] < 5 * DAY
    assert waits[-1] > 60 * DAY


def test_a_miss_cuts_the_wait_short():
    student = Student("a")
    *_, before = student.waits(3)
    (after,) = student.answer("a").waits(1)
    assert after < before / 5


def test_of_those_due_the_shakiest_is_first():
    student = Student("abc").answer("AbCB")
    student.now += 5 * DAY
    assert student.schedule.due == ["b", "a", "c"]


def test_no_wait_is_over_half_the_time_left_before_the_exam():
    student = Student("a", exam_in=30)
    exam, waits = START.replace(hour=0) + 30 * DAY, []
    while exam - student.now > DAY:
        left = exam - student.now
        waits += student.waits(1)
        assert waits[-1] <= left / 2
    assert student.now < exam
    assert waits[:2] == list(Student("a").waits(2))


def test_a_new_exam_date_brings_forward_what_was_already_scheduled():
    student = Student("a")
    *_, wait = student.waits(4)
    student.now -= wait / 2
    assert not student.schedule.due
    student.exam_day = (student.now + 3 * DAY).date()
    assert student.schedule.due == ["a"]


def test_on_the_eve_of_the_exam_a_learner_can_still_be_up_to_date():
    student = Student("ab", exam_in=1)
    student.now += timedelta(hours=11, minutes=57)
    assert student.answer("AB").schedule.is_up_to_date


def test_with_nothing_due_it_goes_round_and_offers_a_rest_only_once():
    student = Student("abc").answer("AB")
    assert not student.schedule.has_just_caught_up
    assert student.answer("C").schedule.has_just_caught_up
    assert student.follow(5) == "abcab"
    assert not student.schedule.has_just_caught_up


@pytest.mark.parametrize("exam_in", [None, 9])
@given(st.lists(st.tuples(st.sampled_from("abcdABCD"), st.integers(0, 10_000)), max_size=30))
def test_there_is_always_a_next_question(exam_in, answers):
    student = Student("abcd", exam_in)
    for letter, minutes in answers:
        student.answer(letter).now += minutes * MINUTE
    assert sorted(student.schedule.queue) == list("abcd")
