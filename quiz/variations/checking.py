"""What the engine has to confirm of a draft, beyond its answer. A failure raises Miscast."""

from collections.abc import Iterable, Mapping
from typing import Any

from quiz.bank.content import QuestionContent, Request
from quiz.variations.casting import Miscast, Pool
from quiz.variations.drafts import Concept
from records.moments import moments
from records.reading import read
from records.replaying import replay
from records.requests import ask, rule_on
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Outcome, Verdict
from rules.state import values
from rules.state.game import Game, History

# Steps that fail only because another did.
_CONSEQUENCES = {
    Reason.NO_LEGAL_TARGET,
    Reason.AURA_TO_GRAVEYARD,
    Reason.EQUIPMENT_UNATTACHES,
    Reason.CHANGE_ALL,
    Reason.NEW_TARGETS,
}
_SOUND = {"choice": Verdict.LEGAL, "ward": Verdict.NO_TRIGGER, "resolution": Verdict.RESOLVES}


def check_crux(
    concept: Concept, twins: Iterable[tuple[Mapping[str, Any], Verdict]], pool: Pool
) -> None:
    """Each twin has its verdict, and the concept's rule, and no other, sets them apart."""
    deciding: set[Reason] = set()
    for request, verdict in twins:
        ruling = rule_on(request, pool.cards)
        failed = {step.code for step in ruling.steps if step.outcome is Outcome.FAIL}
        if ruling.verdict is not verdict or failed - concept.decided_by - _CONSEQUENCES:
            raise Miscast(f"The verdict is {ruling.verdict}, for the reasons {sorted(failed)}.")
        deciding.update(step.code for step in ruling.deciding)
    if deciding.isdisjoint(concept.decided_by):
        raise Miscast("The concept's rule decides neither twin.")


def check_play(content: QuestionContent, crux: Request, pool: Pool) -> None:
    """The game could have gone this way, and so could any plays that an option supposes."""
    # A choice that the question asks about may be illegal, or trigger ward.
    disputed = crux.object if crux.ask in ("choice", "ward") and not crux.then else None
    supposed = (each for each in content.requests.values() if " resolve\n" in (each.then or ""))
    for record in (content.record, *(each.record_after(content.record) for each in supposed)):
        played, history = replay(read(record).games[0], pool.cards), History()
        for moment in moments(played):
            about = moment.request["object"]
            if about == disputed:
                continue
            game = Game(moment.position, pool.cards, history)
            for question in ("choice", "ward") if moment.ask == "choice" else (moment.ask,):
                verdict = ask(game, {"ask": question, "object": about}).verdict
                if verdict is not _SOUND[question]:
                    raise Miscast(f"At line {moment.line}, the {question} is {verdict}.")
        for it in Game(played.end, pool.cards, history).present:
            alive = it.toughness is None or values.compare(it.toughness, ">", 0) is True
            if it.place is Zone.BATTLEFIELD and not alive:
                raise Miscast(f"{it.label} would have died.")
