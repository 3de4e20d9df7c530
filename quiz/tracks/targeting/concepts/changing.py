"""Changing targets."""

from collections.abc import Sequence

from quiz.bank.content import Form, Option
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import LEGALITY
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason as R
from rules.ruling import Verdict as V


def _changing(
    stage: Stage, spell: Piece, how: str, label: str, *to: Piece, **more: object
) -> Asked:
    return stage.ask("change", spell, label, how=how, to=tuple(each.id for each in to), **more)


def _new_target(creature: Piece, spell: Piece, changer: Piece) -> parts.Standing:
    legal, why, belief = parts.standing(creature, spell)
    if Use.HEXPROOF in creature.card.uses:
        stops = "doesn’t stop" if legal else "stops"
        why = (
            f"{changer.owner} makes the choice, but {spell.owner} still controls {spell}, so the "
            f"hexproof of {creature.whose} {stops} it."
        )
        return parts.Standing(legal, why, "changer-controls-spell")
    return parts.Standing(legal, why, belief if legal else "new-target-need-not-fit")


@concept("swerving-a-doom-blade", "“Change the target”", LEGALITY, R.HEXPROOF)
def change_the_target(stage: Stage, casters_own: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.HARMFUL, Use.CREATURES_ONLY, Use.AT_CREATURE))
    deflector = stage.hold(n, stage.draw(n, Use.CHANGES_TARGET))
    victim = stage.put(n, stage.creature(n))
    pivot = stage.put(a if casters_own else n, stage.creature(a, Use.HEXPROOF))
    others = [pivot]
    for use in stage.random.sample((Use.SHROUD, Use.PROTECTION, Use.PLAIN_CREATURE), 2):
        others.append(stage.put(a, stage.creature(a, use)))
    artifact = stage.put(a, stage.draw(a, Use.ARTIFACT))
    stage.cast(spell, victim)
    stage.cast(deflector, spell)
    stage.begin_resolving()

    def change(piece: Piece, standing: parts.Standing) -> tuple[Asked, Option]:
        verb = "Leave it on" if piece is victim else "Change it to"
        asked = _changing(stage, spell, "change-the-targets", f"{verb} {piece}", piece)
        legal, why, belief = standing
        text = f"{verb} {piece.seen_by(n)}."
        return asked, option(text, asked(V.LEGAL), right=legal, belief=belief, why=why)

    standings = {each: _new_target(each, spell, deflector) for each in others}
    stuck = not any(each.legal for each in standings.values())
    why = f"It isn’t a creature, and {n} can’t spoil {spell} by moving it to an illegal target."
    standings[artifact] = parts.Standing(False, why, "new-target-need-not-fit")
    why = "Changing the target isn’t optional. It stays only if there is no other legal one"
    standings[victim] = parts.Standing(
        stuck,
        f"{why}, and here there is {'none' if stuck else 'another'}.",
        "change-always-happens" if stuck else "change-is-optional",
    )
    asked, options = zip(*(change(*each) for each in standings.items()), strict=True)
    prompt = (
        f"{a} casts {spell} on {victim}, and {n} responds with {deflector}, which is now "
        f"resolving. Which of these may {n.they} do with the target of {spell}?"
    )
    title = f"{deflector} and {spell}"
    return Draft(Form.SELECT, title, prompt, options, asked[0], [spell, deflector, pivot], n)


def _has_two_targets(card: Profile) -> bool:
    if Use.TWO_AT_ONCE in card.uses:
        return not card.uses.isdisjoint((Use.HARMFUL, Use.HELPFUL))
    return len(card.targets) == 2


def _helps(spell: Profile) -> Sequence[bool]:
    """Whether each of its two targets would be its caster's own."""
    if Use.TWO_AT_ONCE in spell.uses:
        return [Use.HELPFUL in spell.uses] * 2
    last = spell.effects[min(1, len(spell.effects) - 1)]
    return [Use.HARMFUL not in spell.uses, bool(last.helps)]


@concept("redirecting-consume-strength", "“Choose new targets”", LEGALITY, R.HEXPROOF)
def choose_new_targets(stage: Stage, casters_own: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    use = stage.one_of(Use.TWO_AT_ONCE, Use.SEVERAL_INSTANCES)
    spell = stage.hold(a, stage.draw(a, use, Use.CREATURES_ONLY, where=_has_two_targets))
    redirector = stage.hold(n, stage.draw(n, Use.CHOOSES_NEW_TARGETS))
    bounce = stage.hold(n, stage.draw(n, Use.REMOVAL, Use.CREATURES_ONLY, where=parts.bounces))
    owners = [a if own else n for own in _helps(spell.card)]
    first, second = (stage.put(each, stage.creature(each)) for each in owners)
    pivot = stage.put(a if casters_own else n, stage.creature(a, Use.HEXPROOF))
    spare = stage.put(a, stage.creature(a))
    stage.cast(spell, first, second)
    stage.cast(redirector, spell)

    def choose(
        text: str,
        label: str,
        to: Sequence[Piece],
        standing: parts.Standing,
        then: str | None = None,
    ) -> tuple[Asked, Option]:
        asked = _changing(stage, spell, "choose-new-targets", label, *to, then=then)
        legal, why, belief = standing
        return asked, option(text, asked(V.LEGAL), right=legal, belief=belief, why=why)

    may_repeat = use is Use.SEVERAL_INSTANCES and Use.ANOTHER not in spell.card.uses
    repeating = parts.Standing(
        True,
        "They are separate uses of “target”, and neither says “another”.",
        "targets-must-differ",
    )
    if not may_repeat:
        cause = (
            "share one use of “target”" if use is Use.TWO_AT_ONCE else "are set apart by “another”"
        )
        why = f"The two targets {cause}, and the final set has to respect that."
        repeating = parts.Standing(False, why, "kept-targets-dont-matter")
    crux, shielded = choose(
        f"Keep the first target, and change the second to {pivot.seen_by(n)}.",
        f"The second to {pivot}",
        (first, pivot),
        _new_target(pivot, spell, redirector),
    )
    _, repeated = choose(
        f"Change the first target to {second}, and keep the second there too.",
        f"Both on {second}",
        (second, second),
        repeating,
    )
    extras = [
        (
            "Leave both of the targets exactly as they are.",
            "Keeping both",
            (first, second),
            parts.Standing(
                True, f"{n} may change any number, including none.", "new-targets-all-or-none"
            ),
        ),
        (
            f"Swap them, making {second} the first target and {first} the second.",
            "Swapping the two",
            (second, first),
            parts.Standing(True, "Only the final set of targets is judged.", "one-at-a-time"),
        ),
    ]
    # Swapping targets of one use of the word would change nothing.
    _, harmless = choose(*stage.one_of(*extras[: 1 if use is Use.TWO_AT_ONCE else 2]))
    gone = stage.one_of(first, first, spare)
    why = "A target that is left unchanged may be illegal, but a new one has to be legal."
    belief = "kept-targets-must-be-legal" if gone is first else "new-target-need-not-fit"
    _, departed = choose(
        f"Having first resolved {bounce} on {gone}, keep the first target and change the second "
        f"to {spare}.",
        f"The second to {spare}, after {gone} has left",
        (first, spare),
        parts.Standing(gone is first, why, belief),
        stage.supposing(lambda: stage.play(bounce, gone)),
    )
    prompt = (
        f"{a} casts {spell}, with {first} as its first target and {second} as its second. {n} "
        f"responds with {redirector}. When that resolves, which of these may {n.they} do?"
    )
    options = [shielded, repeated, harmless, departed]
    title = f"New targets for {spell}"
    return Draft(Form.SELECT, title, prompt, options, crux, [spell, redirector, pivot], n)


def _split(shares: Sequence[int], first: Piece, second: Piece) -> str:
    if not shares[1]:
        return f"all {shares[0]} damage to {first}"
    return f"{shares[0]} damage to {first} and {shares[1]} to {second}"


@concept("redirecting-pyrotechnics", "Divided damage", LEGALITY, R.DIVISION_FIXED)
def division(stage: Stage, same_shares: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.DIVIDED, where=lambda card: card.does(Verb.DAMAGE)))
    redirector = stage.hold(n, stage.draw(n, Use.CHOOSES_NEW_TARGETS))
    old = [stage.put(n, stage.creature(n, theirs=[spell.card])) for _ in "12"]
    new = [stage.put(a, stage.creature(a, own=[spell.card])) for _ in "12"]
    total = spell.card.effects[0].amount
    # Largest share first: the same shares in another order could be had by swapping the targets.
    splits = [(total - least, least) for least in range(1, total // 2 + 1)]
    stage.random.shuffle(splits)
    shares, other, *_ = *splits, (total, 0)
    stage.cast(spell, *old, shares=shares)
    stage.cast(redirector, spell)
    stage.begin_resolving()
    kept, redone = (
        _changing(stage, spell, "choose-new-targets", _split(each, *new), *new, amounts=each)
        for each in (shares, other)
    )
    wanted = kept if same_shares else redone
    fixed = f"The shares are {shares[0]} and {shares[1]} for good"
    fixed += "." if same_shares or other[1] else ", and one creature can’t take both."
    options = [
        option(
            "Yes. The targets may change, and each share keeps its size.",
            wanted(V.LEGAL),
            redone(V.ILLEGAL),
            right=True,
            why=f"{fixed} Each can be sent to a new target as it is.",
        )
        if same_shares
        else option(
            "Yes. The damage isn’t divided until the spell resolves.",
            wanted(V.LEGAL),
            belief="divided-on-resolution",
            why="It was divided as the spell was cast, straight after the targets were chosen.",
        ),
        option(
            "Yes. Any division will do, if the total stays the same.",
            wanted(V.LEGAL),
            redone(V.LEGAL),
            belief="division-is-redone",
            why=f"{redirector} changes targets and nothing else. {fixed}",
        ),
        option(
            "No. The targets may change, but this would resize the shares.",
            wanted(V.ILLEGAL, R.DIVISION_FIXED),
            kept(V.LEGAL),
            right=not same_shares,
            belief="division-fixes-targets" if same_shares else None,
            why=f"{fixed} {n} {'is keeping to them' if same_shares else 'has to keep to them'}.",
        ),
        option(
            "No. Dividing the damage fixed the spell’s targets as well.",
            wanted(V.ILLEGAL),
            kept(V.ILLEGAL),
            belief="division-fixes-targets",
            why="Only the sizes of the shares are fixed. Where each goes can be changed like any "
            "other target.",
        ),
    ]
    prompt = (
        f"{a} casts {spell}, assigning {_split(shares, *old)}. {redirector.whose} is resolving, "
        f"and {n.they} wants {spell} to deal {_split(shares if same_shares else other, *new)} "
        f"instead. May {n.they} do that?"
    )
    title = f"{redirector} and {spell}"
    return Draft(Form.VERDICT, title, prompt, options, wanted, [spell, redirector], n)
