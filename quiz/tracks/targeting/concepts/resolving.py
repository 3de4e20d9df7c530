"""On the way to resolving."""

from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import FATE, LOSSES, REMOVAL, its_fate
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept, says, verdict
from quiz.variations.scenarios import Scenario
from rules.reasons import Reason as R
from rules.ruling import Verdict as V
from rules.state.wording import listed


@concept("murder-and-momentary-blink", "Leaving and coming back", R.NEW_OBJECT, verdicts=FATE)
def flicker(s: Scenario, beforehand: bool) -> Draft:
    a, n = s.players
    spell, blink = s.hold(a, REMOVAL), s.hold(n, Use.FLICKER)
    it = s.creature(n, target_of=[spell, blink])
    s.bystanders()
    if beforehand:
        s.play(blink, it)
    s.cast(spell, it)
    if not beforehand:
        s.play(blink, it)
    return its_fate(
        s, spell, it, still_legal="same-card-same-object", new_object="new-object-cant-be-targeted",
        why=f"What counts is whether {it} changed zones after it was targeted.",
        illegal="flicker-is-phasing", deciding=[spell, blink], viewpoint=n,
    )  # fmt: skip


@concept("reave-soul-and-giant-growth", "A target that changes", R.DESCRIPTION, verdicts=FATE)
def changed_target(s: Scenario, still_fits: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, Use.LIMITED, where=lambda c: c.limit and c.limit.measure != "mana value")
    limit = spell.card.limit
    it = s.creature(n, target_of=[spell])

    def suits(pump: Profile) -> bool:
        growth = pump.boost[bool(limit and limit.measure == "toughness")]
        return (it.card.over(limit) + growth <= 0) == still_fits

    s.bystanders()
    s.cast(spell, it)
    s.play(s.spell_for(n, Use.PUMP, on=it, where=suits), it)
    misread = "limit-misread"
    return its_fate(
        s, spell, it, still_legal="restriction-as-condition", illegal=misread, viewpoint=n
    )


@concept("jagged-lightning-and-dive-down", "Losing targets", *LOSSES, R.SOME_TARGETS_ILLEGAL)
def lost_targets(s: Scenario, second_stays: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, (Use.TWO_AT_ONCE, Use.HARMFUL))
    one, two = (s.creature(n, target_of=[spell]) for _ in range(2))
    s.bystanders()
    s.cast(spell, one, two)
    responses = []
    for it, stays in ((one, s.one_of(True, False)), (two, second_stays)):
        responses.append(s.spell_for(n, Use.PUMP, on=it) if stays else parts.rescue(s, it, spell))
        s.play(responses[-1], it)
    fate = s.ask("resolution", spell)
    partly = "change-makes-new-object" if second_stays else "one-target-always-stays"
    return verdict(
        f"{s.story} Both players then pass. What happens to {spell}?",
        fate,
        says(
            f"It resolves, and its only legal target is {one}.",
            fate(V.PARTIAL, illegal=(two,)),
            belief=partly,
        ),
        says(
            f"It resolves, and its only legal target is {two}.",
            fate(V.PARTIAL, illegal=(one,)),
            belief=partly,
        ),
        says(
            "It resolves, and both of its targets count as legal.",
            fate(V.RESOLVES),
            belief="checked-only-once",
        ),
        says(
            "It doesn’t resolve, and neither creature is affected by it.",
            fate(V.FIZZLES),
            belief="one-lost-all-lost",
        ),
        deciding=[spell, *responses],
        viewpoint=n,
        rules=["608.2b"],
    )


@concept(
    "heated-debate-and-unsummon",
    "“Can’t be countered”",
    R.NO_LEGAL_TARGET,
    R.NOT_COUNTERED,
    R.CANT_BE_COUNTERED,
    lesson="“Can’t be countered” stops effects that say “counter”, and nothing else. A spell whose "
    "targets have all become illegal isn’t countered, but it still doesn’t resolve.",
)
def uncounterable(s: Scenario, first: bool) -> Draft:
    a, n = s.players
    sure, counters = s.one_of((True, first), (first, True), (False, first))
    it = s.put(n)  # before the spell, so that twins with different spells share it
    uses = (Use.UNCOUNTERABLE, *REMOVAL) if sure else REMOVAL
    spell = s.spell_for(
        a,
        *uses,
        on=it,
        where=lambda card: card.threatens(it.card) and (sure or parts.can_be_countered(card)),
    )
    s.bystanders()
    s.cast(spell, it)
    fate = s.ask("resolution", spell)
    resolves, countered = [fate(V.RESOLVES)], fate(V.FIZZLES, denies=R.NO_LEGAL_TARGET)
    if counters:
        s.cast(response := s.hold(n, Use.COUNTERS_SORCERIES), spell)
        attempt = s.ask("resolution", response)
        resolves.insert(0, attempt(V.RESOLVES, R.CANT_BE_COUNTERED))
        countered = attempt(V.RESOLVES, denies=R.CANT_BE_COUNTERED)
    else:
        s.play(response := parts.rescue(s, it, spell), it)
    stopped = "can-beats-cant" if counters else "fizzling-is-countering"
    immune = "uncounterable-always-resolves" if sure else "checked-only-once"
    return verdict(
        f"{s.story} The players then pass, and pay nothing more. What happens to {spell}?",
        fate,
        says("It resolves: it isn’t countered, and its target is legal.", *resolves, belief=immune),
        says(
            "It resolves, and would do whatever became of its target.",
            fate(V.RESOLVES, denies=R.RECHECK),
            belief=immune,
        ),
        says("It doesn’t resolve, and that is because it is countered.", countered, belief=stopped),
        says(
            "It doesn’t resolve, although nothing has countered it.",
            fate(V.FIZZLES),
            belief="fizzling-is-countering",
        ),
        deciding=[spell, response],
        rules=("608.2b", "101.2", "701.6a"),
        why=f"{response} counters {spell} unless it can’t be countered."
        if counters
        else f"{response} counters nothing.",
    )


@concept(
    "thoughtseize-and-veil-of-summer",
    "Players as targets",
    R.HEXPROOF_FROM,
    R.PLAYER_HEXPROOF,
    R.SHROUD,
    verdicts=FATE,
    lesson="Players can have hexproof or shroud, and so be illegal targets. Read whom an effect "
    "covers, and against what. A spell that doesn’t resolve does nothing at all.",
)
def shielded_player(s: Scenario, exposed: bool) -> Draft:
    a, n = s.players
    trick = s.choose(n, Use.SHIELDS_PLAYER)
    shield = trick.granted(Verb.GRANT_PLAYER)
    if " from " in shield:
        spell = s.hold(
            a, Use.AT_PLAYER, where=lambda c: any(e in shield for e in c.colors) != exposed
        )
    else:
        spell = s.hold(a, Use.AT_PLAYER)
        narrow = s.choose(
            n, Use.SHIELDS_CREATURE, where=lambda c: not (c.targets or c.does(Verb.GRANT_PLAYER))
        )
        trick = narrow if exposed else trick
    s.put(n)
    s.bystanders()
    s.cast(spell, n)
    s.play(s.hold(n, trick))
    why = f"{trick.name} gives {n} {trick.granted(Verb.GRANT_PLAYER) or 'nothing'}."
    why += f" {spell} is {listed(spell.card.colors or ['colorless'])}." * (" from " in shield)
    rules = ("608.2b", "702.11c", "702.11d", "702.18a")
    belief = "players-cant-have-hexproof"
    return its_fate(s, spell, n, still_legal=belief, viewpoint=n, rules=rules, why=why)


@concept("tandem-tactics-for-the-life", "“Up to”", R.ZERO_TARGETS, *LOSSES, verdicts=FATE)
def zero_targets(s: Scenario, none_chosen: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, Use.UP_TO)
    it = s.creature(n if Use.HARMFUL in spell.card.uses else a, target_of=[spell])
    response = parts.rescue(s, it, spell) if it.owner is n else s.spell_for(n, Use.REMOVAL, on=it)
    s.bystanders()
    s.cast(spell, *[it] * (not none_chosen))
    s.tell(f"{a.they.title()} chooses no {'targets' if none_chosen else 'other target'}.")
    s.play(response, it)
    fails = "zero-targets-fizzles" if none_chosen else ""
    return its_fate(
        s, spell, it, regardless="up-to-never-fails", spared_by=R.ZERO_TARGETS,
        still_legal="zero-is-still-targeted" if none_chosen else "last-known-target",
        new_object=fails or "change-makes-new-object", illegal=fails or "same-card-same-object",
        deciding=[spell, response],
    )  # fmt: skip
