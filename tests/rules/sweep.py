"""Put cards through every ask, and resolve them, in every part that they can play.

The suite does this for a sample. For the whole pool: `python -m tests.rules.sweep CARDS`.
"""

import json
import sys
import traceback

from records.reading import read
from records.replaying import replay
from records.requests import RequestError, ask
from rules import CardFile
from rules.state.game import Game

BOARD = """
turn 3 "Ann"
new card #1 "Serra Angel" owner "Ned" in battlefield
new card #2 "Grizzly Bears" owner "Ann" in battlefield
new card #3 "Llanowar Elves" owner "Ann" in graveyard
new card #4 "Shock" owner "Ned" in hand
#4 cast from hand
#4 target #2
"""


def situations(card):
    """Each record, with the requests to make of it."""
    name = json.dumps(card.name, ensure_ascii=False)
    on_stack = ("options", "targeted", "choice", "ward", "resolution", "change")
    bystander = [("#4", "options"), ("#4", "resolution"), ("#2", "characteristics")]
    bystander += [("#3", "cast"), ("#3", "activate")]
    for zone in ("hand", "graveyard"):
        yield f'new card #9 {name} owner "Ann" in {zone}\n', [("#9", "cast"), ("#9", "activate")]
    for face in card.faces:
        shown = f" face {json.dumps(face.name, ensure_ascii=False)}" if len(card.faces) > 1 else ""
        cast = f'new card #9 {name} owner "Ann" in hand\n#9 cast from hand{shown}\n#9 target #2\n'
        yield cast, [("#9", each) for each in on_stack]
        if "Instant" in face.type_line or "Sorcery" in face.type_line:
            yield f"{cast}#9 resolve\n#9 move stack -> graveyard by rule:resolve\n", bystander
            continue
        there = f'new card #9 {name} owner "Ann" in battlefield{shown}\n#9 attach #2 by ?\n'
        yield (
            there,
            [
                *(("#9", e) for e in ("attachment", "targeted", "characteristics", "activate")),
                *bystander,
            ],
        )
        for kind in ("activated", "triggered"):
            ability = (
                f'{there}new ability #10 {kind} of #9 ? controller "Ann" in stack\n#10 target #2\n'
            )
            yield ability, [("#10", each) for each in on_stack]
            yield f"{ability}#10 resolve\n#10 cease by rule:resolve\n", bystander


# Each is added to a board with the card on it, as #9.
EVENTS = (
    "#4 resolve\n#4 damage #9 2 by #4\n#9 move battlefield -> graveyard by #4\n"
    "#2 move battlefield -> graveyard as sacrifice by #4\n#9 move graveyard -> battlefield by #4\n"
    '"Ann" life 20 -> 22 by #4\n#9 counters "lore" 0 -> 1 by #4\n'
    "#4 move stack -> graveyard by rule:resolve\n",
    '#4 cease by ?\nbeginning-of-combat\n#9 attack "Ned"\n#2 attack "Ned"\n#1 block #2\n'
    '#9 damage "Ned" 2 by rule:combat-damage\n',
)


def triggerings(name, cards):
    """What it triggers on is told, put on the stack and resolved."""
    there = f'new card #9 {json.dumps(name, ensure_ascii=False)} owner "Ann" in battlefield\n'
    steps = ("#4 cease by ?\nupkeep\n", "#4 cease by ?\nend\n")
    for lines in (*EVENTS, *steps):
        game = Game(replay(read(BOARD + there + lines).games[0], cards).end, cards)
        if ask(game, {"ask": "triggers"}).as_reply()["triggers"]:
            ask(game, {"ask": "outcome", "decisions": [["#1"], True]}).as_reply()


def play_out(record, game, cards):
    """With the first answer on offer to a few decisions. Its lines must be readable."""
    decisions = []
    for _ in range(4):
        ruling = ask(game, {"ask": "outcome", "decisions": decisions})
        if not (decision := ruling.decision):
            break
        listed = decision.kind in ("pick", "order")
        decisions.append(
            decision.options[: decision.most] if listed else (*decision.options, "Elf")[0]
        )
    replay(read(record + ruling.as_reply()["lines"]).games[0], cards)


def fights(name, cards):
    """It attacks, and then it blocks, or else is on a creature that does."""
    card, quoted = cards.get(name), json.dumps(name, ensure_ascii=False)
    for owner, host in (("Ann", "#2"), ("Ned", "#1")):
        record = f"{BOARD}#4 move stack -> graveyard by ?\nnew card #9 {quoted}"
        if "Instant" in card.faces[0].type_line or "Sorcery" in card.faces[0].type_line:
            record += f' owner "{owner}" in hand\n#9 cast from hand\n#9 target {host}\n#9 resolve\n'
            record += "#9 move stack -> graveyard by rule:resolve\n"
        else:
            record += f' owner "{owner}" in battlefield\n'
        fighter = "#9" if "Creature" in card.faces[0].type_line else host
        record += f"#9 attach {host} by ?\n" * ("Aura" in card.faces[0].type_line)
        attacker, blocker = (fighter, "#1") if owner == "Ann" else ("#2", fighter)
        record += f'declare-attackers\n{attacker} attack "Ned"\n{blocker} block {attacker}\n'
        game = Game(replay(read(record).games[0], cards).end, cards)
        for question in ("attack", "block"):
            ruling = ask(game, {"ask": question})
            assert ruling.as_reply()["steps"]
            if ruling.verdict == "legal" and "most" in ruling.values:
                assert ruling.values["obeyed"] >= ruling.values["most"]
        ask(game, {"ask": "outcome", "until": "end-of-combat"}).as_reply()


def failures(names, cards):
    for name in names:
        try:
            triggerings(name, cards)
            fights(name, cards)
        except Exception:
            yield f"{name}\n{traceback.format_exc(limit=-3)}"
        for lines, requests in situations(cards.get(name)):
            try:
                game = Game(replay(read(BOARD + lines).games[0], cards).end, cards)
                play_out(BOARD + lines, game, cards)
                for subject, question in requests:
                    request = {"ask": question, "object": subject}
                    request |= {"how": "change-the-targets", "to": ["#2"]}
                    try:
                        ask(game, request).as_reply()
                    except RequestError:
                        # It may not be attached after all, or have no such ability.
                        assert question in ("attachment", "activate")
            except Exception:
                yield f"{name}\n{lines}{traceback.format_exc(limit=-3)}"


if __name__ == "__main__":
    pool = CardFile(sys.argv[1])
    found = list(failures(pool.names(), pool))
    print(*found[:20], f"{len(found)} exceptions in {len(list(pool.names())):,} cards", sep="\n")
    sys.exit(bool(found))
