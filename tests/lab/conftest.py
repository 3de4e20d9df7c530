import pytest

from quiz.lab import asking, finder
from quiz.lab.bench import Bench
from quiz.lab.menus import Menus
from quiz.lab.state import State
from rules.sources import starter_pool


class Table:
    """The lab without its pages: each step presses the button with that label."""

    def __init__(self, cards, record=None):
        self.bench = Bench(State(record) if record else State(), cards)

    def _press(self, offers, label):
        [offer] = {each.value: each for each in offers if each.label == label}.values()
        self.bench = self.bench.then(offer.take(self.bench))
        return self

    def add(self, name, player="", label="Battlefield"):
        groups = finder.uses(self.bench, self.bench.cards.get(name))
        return self._press([o for g in groups if g.title == player for o in g.offers], label)

    def cast(self, name, player, *targets):
        self.add(name, player, "Cast")
        return self.tap(*(f"Target {each}" for each in targets))

    def tap(self, *labels):
        for label in labels:
            self._press(Menus(self.bench).offers(), label)
        return self

    def on(self, name, label, *then):
        return self._press(Menus(self.bench).sheets[self.find(name).id], label).tap(*then)

    def find(self, name):
        return next(obj for obj in self.bench.end.in_order() if self.bench.name(obj.id) == name)

    @property
    def menus(self):
        return Menus(self.bench)

    @property
    def choices(self):
        return [offer.label for group in self.menus.choices for offer in group.offers]

    @property
    def ruled(self):
        answer = asking.current(self.bench)
        return answer.asking.ask, answer.ruling.verdict

    @property
    def headline(self):
        return asking.current(self.bench).headline

    @property
    def labels(self):
        return [offer.label for offer in self.menus.offers()]

    @property
    def lines(self):
        return self.bench.state.record.splitlines()


@pytest.fixture
def table():
    return Table(starter_pool())


@pytest.fixture
def new_table():
    return Table
