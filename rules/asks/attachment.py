"""Does an Aura or Equipment stay attached when state-based actions are checked? (CR 704.5m-p)"""

from rules.abilities.terms import Aspect
from rules.asks import common
from rules.asks.ask import Ask
from rules.asks.common import RequestError
from rules.game.position import Zone
from rules.reasons import Reason
from rules.ruling import Ruling, Step, Verdict, fold
from rules.state import attaching, relations
from rules.state.game import Game
from rules.state.targeting import concluding
from rules.truth import Doubt


def attachment(game: Game, object_id: str) -> Ruling:
    it = game.entities.get(object_id)
    if it is None or it.place not in (Zone.BATTLEFIELD, None):
        raise RequestError(f"{object_id} isn't on the battlefield at the end of the record.")
    hosts = (host for host, _ in relations.hosts(it, game))
    loose = relations.host_ref(it, game) is None and next(hosts, None) is None
    if loose and it.phased_out is False and "Aura" not in it.traits and it.base.unknown is None:
        raise RequestError(f"{it.id} isn't attached to anything at the end of the record.")
    aura = it.has("Aura", Aspect.SUBTYPE)
    steps = list(attaching.tests(it, game))
    stays = fold(steps)
    if stays is False and not isinstance(aura, Doubt):
        reason, fate = (
            Reason.EQUIPMENT_UNATTACHES,
            "becomes unattached and stays on the battlefield",
        )
        if aura and any(it.keywords("bestow")):
            reason, fate = Reason.BESTOW_ENDS, "becomes unattached and stops being an Aura"
        elif aura:
            reason, fate = Reason.AURA_TO_GRAVEYARD, "goes to its owner's graveyard"
        elif any(each.code is Reason.CANT_BE_ATTACHED and each.result is False for each in steps):
            reason = Reason.CANT_BE_ATTACHED
        text = f"So {it.label} {fate}, as a state-based action."
        steps.append(Step(reason, False, text, (it.id,)))
    return concluding.conclude(steps, stays, Verdict.STAYS, Verdict.FALLS_OFF)


ASK = Ask(
    "attachment",
    "Does {} stay attached?",
    (Verdict.STAYS, Verdict.FALLS_OFF),
    attachment,
    about=common.is_attachment,
)
