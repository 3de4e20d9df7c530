"""Judge calls in few words: a table that writes the record as the test plays."""

import json

from records.requests import rule_on


def _quoted(text):
    return json.dumps(text, ensure_ascii=False)


def _who(target):
    return target if target.startswith("#") else _quoted(target)


class Table:
    """Ann is the active player, and Ned her opponent. Methods return the new object's id."""

    def __init__(self, cards):
        self.cards = cards
        self.lines = ['turn 5 "Ann"', 'new hidden #4999 owner "Ned" in hand', "precombat-main"]
        self.last_id = 0
        self.abilities = set()

    def _new(self):
        self.last_id += 1
        return f"#{self.last_id}"

    def add(self, *lines):
        self.lines += lines

    def put(self, name, owner="Ned", zone="battlefield", more="", on=None):
        card = self._new()
        self.add(f"new card {card} {_quoted(name)} owner {_quoted(owner)} in {zone} {more}")
        if on:
            self.add(f"{card} attach {on} by ?")
        return card

    def token(self, name, owner="Ned", by="?", more=""):
        token = self._new()
        self.add(
            f"new token {token} {_quoted(name)} owner {_quoted(owner)} in battlefield"
            f" {more} by {by}"
        )
        return token

    def announce(self, subject, targets, choose):
        self.add(*(f"{subject} choose {each}" for each in choose))
        for target in targets:
            who, *amount = target if isinstance(target, tuple) else (target,)
            self.add(f"{subject} target {_who(who)}" + (f" amount {amount[0]}" if amount else ""))
        return subject

    def cast(self, name, *targets, by="Ann", choose=(), how=""):
        spell = self.put(name, by, "hand")
        self.add(f"{spell} cast from hand {how}")
        return self.announce(spell, targets, choose)

    def ability(self, source, *targets, kind="activated", by="Ann", text=None, choose=()):
        ability = self._new()
        self.abilities.add(ability)
        words = _quoted(text) if text else "?"
        name = _quoted(next(line for line in self.lines if f" {source} " in line).split('"')[1])
        self.add(
            f"new ability {ability} {kind} of {source} {name} {words} controller"
            f" {_quoted(by)} in stack"
        )
        return self.announce(ability, targets, choose)

    def resolve(self, subject, *results, to="graveyard"):
        end = "cease" if subject in self.abilities else f"move stack -> {to}"
        self.add(f"{subject} resolve", *results, f"{subject} {end} by rule:resolve")
        return subject

    def play(self, name, *targets, by="Ned", choose=(), then=(), to="graveyard"):
        """Cast and resolve; `then` are choices made as it resolves."""
        spell = self.cast(name, *targets, by=by, choose=choose)
        return self.resolve(spell, *(f"{spell} choose {each}" for each in then), to=to)

    def next_turn(self, number, player):
        self.add("cleanup", f"turn {number} {_quoted(player)}", "precombat-main")

    def ask(self, question, subject, **more):
        request = {"record": "\n".join(self.lines), "ask": question, "object": subject}
        return rule_on(request | more, self.cards)

    def verdict(self, question, subject, **more):
        return self.ask(question, subject, **more).verdict

    def choice(self, name, *targets, **how):
        """The verdict on casting a spell now, which is then taken back."""
        kept = list(self.lines)
        verdict = self.verdict("choice", self.cast(name, *targets, **how))
        self.lines = kept
        return verdict

    def options(self, name, by="Ann"):
        ruling = self.ask("options", self.put(name, by, "hand"))
        assert ruling.verdict != "unknown", [step.text for step in ruling.steps]
        return [set(each) for each in ruling.options]
