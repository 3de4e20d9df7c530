"""What the engine has to confirm of a draft, beyond its answer. A failure raises Unsound."""

from quiz.bank.content import QuestionContent, Request
from quiz.variations.choosing import Pool, Unsound
from quiz.variations.drafts import Concept
from quiz.variations.keying import Keyed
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
_CHECK_FIRST = ("outcome",)  # it begins with state-based actions
_SOUND = {"choice": Verdict.LEGAL, "ward": Verdict.NO_TRIGGER, "resolution": Verdict.RESOLVES}


def check_twins(concept: Concept, first: Keyed, second: Keyed) -> None:
    """Their answers differ, and the concept's rule has a part in that."""
    if first.answer == second.answer and not concept.verdicts:
        raise Unsound(f"Both twins have the answer {sorted(first.answer)}.")
    rulings = [each for twin in (first, second) for each in twin.rulings.values()]
    codes = {step.code for ruling in rulings for step in ruling.steps}
    if concept.decided_by and codes.isdisjoint(concept.decided_by):
        raise Unsound(f"The concept's rule is in neither twin, which have {', '.join(codes)}.")
    for twin, verdict in zip((first, second), concept.verdicts or (), strict=False):
        ruling = twin.rulings.get(twin.draft.asked.name) or rule_on(
            twin.draft.asked.request.about(twin.scenario.record), twin.scenario.pool.cards
        )
        failed = {step.code for step in ruling.steps if step.outcome is Outcome.FAIL}
        if ruling.verdict is not verdict or failed - concept.decided_by - _CONSEQUENCES:
            raise Unsound(f"The verdict is {ruling.verdict}, for the reasons {sorted(failed)}.")


def check_play(content: QuestionContent, asked: Request, pool: Pool) -> None:
    """The game could have gone this way, and so could any plays that an option supposes."""
    # A choice that the question asks about may be illegal, or trigger ward.
    disputed = asked.object if asked.ask in ("choice", "ward") and not asked.then else None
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
                    raise Unsound(f"At line {moment.line}, the {question} is {verdict}.")
        if asked.ask in _CHECK_FIRST:
            continue
        for it in Game(played.end, pool.cards, history).present:
            alive = it.toughness is None or values.compare(it.toughness, ">", 0) is True
            if it.place is Zone.BATTLEFIELD and not alive:
                raise Unsound(f"{it.label} would have died.")
