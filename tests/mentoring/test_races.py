"""What a mentor's request has found isn't deleted under it by another."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.test import Client

from quiz.mentoring.models import QuestionSet


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("doomed", ["question", "set", "group"])
def test_a_deletion_waits_for_a_move(mentor, group, week, monkeypatch, doomed):
    item, here, move = week.items.first(), week.get_absolute_url(), QuestionSet.move
    path = {
        "question": f"{here}arrange/",
        "set": f"{here}delete/",
        "group": f"{group.get_absolute_url()}delete/",
    }[doomed]
    other_tab, deletions = Client(), []
    other_tab.force_login(mentor.user)

    def delete():
        try:
            return other_tab.post(path, {"do": f"remove {item.pk}"}).status_code
        finally:
            connection.close()

    def move_slowly(*args):
        deletions.append(pool.submit(delete))
        wait(deletions, timeout=0.3)
        move(*args)

    monkeypatch.setattr(QuestionSet, "move", move_slowly)
    with ThreadPoolExecutor(1) as pool:
        assert mentor.post(f"{here}arrange/", {"do": f"down {item.pk}"}).status_code == 302
    assert deletions[0].result() == 302
    assert not week.items.filter(pk=item.pk).exists()
