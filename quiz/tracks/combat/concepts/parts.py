"""The cards and the declarations that the concepts of combat share."""

from quiz.variations.cards.kinds import like
from quiz.variations.scenarios import Asked, Object, Scenario, names

# A plain creature of other tracks may have a keyword that matters here.
VANILLA = like("Grizzly Bears")
FLIER = like("Wind Drake")
WALL = like("Wall of Wood")
TRAMPLER = like("Colossal Dreadmaw")
FIRST_STRIKER = like("Youthful Knight")


def attack(s: Scenario, *attackers: Object) -> None:
    s.write("declare-attackers")
    for it in attackers:
        s.write(it, "attack", s.nonactive)
    for it in attackers:
        s.write(it, "tap by rule:declare-attackers")
    s.tell(f"{s.active} attacks with {names(attackers)}.")


def block(s: Scenario, fights: dict[Object, list[Object]]) -> None:
    """Each attacker with its blockers."""
    s.write("declare-blockers")
    told = []
    for attacker, blockers in fights.items():
        for it in blockers:
            s.write(it, "block", attacker)
        whom = str(attacker) if len(fights) > 1 or " and " in s.story else "it"
        told.append(f"{whom} with {names(blockers)}")
    s.tell(f"{s.nonactive} blocks {', and '.join(told)}." if told else "Nothing blocks.")


def each_attacking(s: Scenario) -> Asked:
    return s.ask("attack", "each", then=f"declare-attackers\n#each attack {s.nonactive.ref}\n")


def each_blocking(s: Scenario, attacker: Object) -> Asked:
    return s.ask("block", "each", then=f"declare-blockers\n#each block {attacker.ref}\n")


def played_out(s: Scenario, *decisions: object) -> Asked:
    return s.ask("outcome", until="end-of-combat", decisions=list(decisions))
