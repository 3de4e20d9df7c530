"""Layer 1."""

from quiz.tracks.layers.concepts.parts import (
    ANTHEM,
    STRENGTH,
    add_counters,
    controls,
    enchant,
    gives,
    printed,
    size_of,
    total,
)
from quiz.variations.cards.kinds import like
from quiz.variations.choosing import Unsound
from quiz.variations.drafts import TWIN, Draft, Without, Wrong, concept
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason

CLONE, GARGANTUAN = like("Clone"), like("Quicksilver Gargantuan")


def _copy(s: Scenario, copy: Object, original: Object, name: str = "") -> None:
    """`name` is what the original goes by, if it is a copy itself."""
    s.write(copy, f'become-copy {original.id} "{name or original.card.name}" by {copy.id}')


@concept("cloning-a-grown-giant", "Copying a boosted creature", Reason.COPIED)
def copying(s: Scenario, own_anthem: bool) -> Draft:
    original, clone = s.put(s.nonactive), s.hold(s.active, CLONE)
    anthem = s.put(s.active if own_anthem else s.nonactive, ANTHEM)
    counters = add_counters(s, original)
    aura = enchant(s, original)
    controls(s, anthem.owner, anthem)
    s.play(clone)
    _copy(s, clone, original)
    s.tell(f"It enters as a copy of {original}.")
    size, boost = printed(original), gives(s, anthem)
    wrong: Wrong = {
        "copy-takes-everything": total(size, counters, gives(s, aura), boost),
        "counters-are-base": total(size, counters, boost if own_anthem else (0, 0)),
        "copy-is-final": Without(anthem),
    }
    return size_of(s, clone, wrong, "the copy")


@concept("cloning-the-gargantuan", "A copy with an exception", Reason.COPIED)
def exceptions(s: Scenario, of_the_copy: bool) -> Draft:
    original, giant = s.put(s.nonactive), s.put(s.nonactive, GARGANTUAN)
    clone, anthem = s.hold(s.active, CLONE), s.put(s.active, ANTHEM)
    if "legendary" in s.printed(original).traits:
        raise Unsound("The legend rule would have left only one.")
    copied = giant if of_the_copy else original
    aura = s.put(s.nonactive, STRENGTH)
    s.attach(aura, copied)
    _copy(s, giant, original)
    exception = total(gives(s, giant))
    s.tell(f"{giant.whose} entered as a copy of {original}, except that it’s {exception}.")
    controls(s, s.active, anthem)
    s.play(clone)
    _copy(s, clone, copied, original.card.name)
    which = giant if of_the_copy else f"the original {original}"
    s.tell(f"It enters as a copy of {which}, which has {aura} on it.")
    size = gives(s, giant) if of_the_copy else printed(original)
    wrong = {
        "exception-isnt-copied": TWIN if of_the_copy else None,
        "copy-takes-everything": total(size, gives(s, aura), gives(s, anthem)),
        "copy-is-final": total(size),
    }
    return size_of(s, clone, wrong, f"{s.active}’s creature")
