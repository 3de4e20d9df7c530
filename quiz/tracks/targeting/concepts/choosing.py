"""Choosing targets."""

from quiz.tracks.targeting.concepts.parts import AT_ANY_CREATURE, LEGALITY, its_targets, misjudging
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.choosing import Player
from quiz.variations.drafts import Draft, concept, says, select, verdict
from quiz.variations.scenarios import Object, Scenario, names
from rules.game.position import Zone
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

_SEVERAL = (Use.SEVERAL_INSTANCES, Use.CREATURES_ONLY)


@concept("unsummon-in-response", "What “target creature” reaches", R.ZONE)
def zones(s: Scenario, on_battlefield: bool) -> Draft:
    a, n = s.players
    zone = s.one_of(Zone.STACK, Zone.STACK, Zone.GRAVEYARD, Zone.EXILE)
    caster = n if zone is Zone.STACK else a
    spell = s.hold(caster, (*AT_ANY_CREATURE, Use.INSTANT) if caster is n else AT_ANY_CREATURE)
    gone = s.put(s.one_of(a, n), zone=s.one_of(Zone.GRAVEYARD, Zone.GRAVEYARD, Zone.EXILE))
    if zone is Zone.STACK:
        s.cast(it := s.hold(a, Use.PLAIN_CREATURE))
        if on_battlefield:
            s.resolve()
    else:
        it = s.put(s.one_of(a, n), zone=Zone.BATTLEFIELD if on_battlefield else zone)
    beliefs = misjudging(spell, [s.put(a), s.put(n), it])
    beliefs |= dict.fromkeys([gone, *[it] * (not on_battlefield)], "creature-in-any-zone")
    s.cast(spell)
    prompt = f"{s.story} Before naming its target, {caster} calls you over. What can it target?"
    return its_targets(s, spell, prompt, beliefs, deciding=[spell], viewpoint=caster)


@concept("lightning-strike-on-a-busy-board", "What “any target” reaches", R.ANY_TARGET)
def any_target(s: Scenario, fits: bool) -> Draft:
    a, n = s.players
    outside = (Use.ARTIFACT, Use.ARTIFACT, Use.ENCHANTMENT, Use.ENCHANTMENT, Use.LAND)
    inside = s.one_of(Use.PLANESWALKER, Use.PLANESWALKER, Use.BATTLE, Use.PLAIN_CREATURE)
    uses = (Use.PLAIN_CREATURE, s.one_of(*outside), s.one_of(Use.PLANESWALKER, *outside))
    board = [s.put(s.one_of(a, n), use) for use in uses]
    use = (s.one_of(*outside), inside)[fits]
    board.append(it := s.put(n, use, where=lambda card: card.types != ("creature",)))
    s.cast(spell := s.hold(a, Use.ANY_TARGET))
    beliefs: dict[Object | Player, str] = {a: "only-the-other-side", n: "any-target-too-narrow"}
    for each in board:
        is_outside = {*each.card.types}.isdisjoint(("creature", "planeswalker", "battle"))
        beliefs[each] = "any-target-is-anything" if is_outside else "any-target-too-narrow"
    prompt = f"{a} is casting {spell} on a busy board. Wise or not, what can {a.they} target?"
    return its_targets(s, spell, prompt, beliefs, deciding=[spell, it])


def _separate(card: Profile) -> bool:
    return Use.ANOTHER not in card.uses and len(card.targets) <= 2


def _repeating(spell: Object) -> str:
    if Use.ANOTHER in spell.card.uses:
        return "another-is-ignored"
    return "same-target-twice" if Use.TWO_AT_ONCE in spell.card.uses else "targets-must-differ"


@concept(
    "symbiosis-for-the-last-points",
    "Naming one creature twice",
    R.SAME_TARGET_TWICE,
    R.SEPARATE_INSTANCES,
    verdicts=LEGALITY,
    lesson="Count the word “target”, not the targets. One use of the word can’t take the same "
    "object twice, but separate uses can each take it.",
)
def same_target_twice(s: Scenario, separate: bool) -> Draft:
    a, n = s.players
    owner = s.one_of(a, n)
    spell = s.hold(a, _SEVERAL if separate else (Use.TWO_AT_ONCE, _SEVERAL[1]), where=_separate)
    it, other = s.put(owner), s.put(owner)
    guarded = s.put(n, s.one_of(Use.WARD, Use.HEXPROOF, Use.PROTECTION))
    twice = s.ask_casting(spell, f"{it} twice", it, it)
    alone = s.ask_casting(spell, f"{other} alone", other)
    pair = s.ask_casting(spell, f"{it} and {other}", it, other)
    mixed = s.ask_casting(spell, f"{other} and {guarded}", other, guarded)
    return select(
        f"{a} is about to cast {spell}. Wise or not, which of these may {a.they} name as targets?",
        twice,
        says(f"{it}, and {it} again.", twice(V.LEGAL), belief=_repeating(spell)),
        says(f"{other} once, and nothing else.", alone(V.LEGAL), belief="targets-are-optional"),
        says(f"{it} and {other}.", pair(V.LEGAL), belief="only-the-other-side"),
        says(
            f"{other} and {guarded}.", mixed(V.LEGAL), belief=misjudging(spell, [guarded])[guarded]
        ),
    )


@concept(
    "agony-warp-four-ways",
    "Spells with several targets",
    R.ANOTHER_TARGET,
    R.SEPARATE_INSTANCES,
    verdicts=LEGALITY,
    lesson="Separate uses of the word “target” may take the same object, unless the text says "
    "“another”. The targets of a single use always have to differ.",
)
def separate_instances(s: Scenario, separate: bool) -> Draft:
    a, n = s.players
    sure = s.hold(a, _SEVERAL, where=_separate)
    turning = s.hold(a, _SEVERAL, where=lambda c: len(c.targets) == 2 and _separate(c) == separate)
    spells = [turning, sure, s.hold(a, (Use.TWO_AT_ONCE, Use.CREATURES_ONLY))]
    it, _, _ = s.put(s.one_of(a, n)), s.put(a), s.put(n)
    asked = {each: s.ask_casting(each, str(each), it, it) for each in spells}
    options = (says(f"{each}.", asked[each](V.LEGAL), belief=_repeating(each)) for each in spells)
    prompt = (
        f"{a} holds {names(sorted(map(str, spells)))}, and asks you about them away from the "
        f"table. Wise or not, for which may {a.they} name {it.seen_by(a)} as both targets?"
    )
    return select(prompt, asked[turning], *options, title=f"Everything on {it}", deciding=spells)


@concept(
    "cancel-for-prowess",
    "Targets on the stack",
    R.ITSELF,
    verdicts=LEGALITY,
    lesson="A spell is on the stack while its targets are chosen or changed, which is why a rule "
    "has to forbid it to target itself. Any other spell there will do if it fits.",
)
def itself(s: Scenario, another: bool) -> Draft:
    a, n = s.players
    first = s.hold(a, Use.REMOVAL, where=lambda card: len(card.effects) == 1)
    s.cast(first, s.creature(n, target_of=[first]))
    s.cast(counter := s.hold(n, Use.COUNTERSPELL), first)
    s.bystanders()
    if s.one_of(True, True, False):
        s.cast(last := s.hold(a, Use.CHANGES_TARGET), counter)
        s.begin_resolving()
        new = last if another else counter
        asked = s.ask("change", counter, how="change-the-targets", to=[new])
        prompt = f"{s.story} As that resolves, may {a.they} make {counter} target {new}?"
        confused, early = "changer-is-the-targeter", "resolving-closes-the-stack"
    else:
        last = s.hold(a, counter.card)
        named = counter.whose if another else f"that same {last}, the one being cast,"
        prompt = f"{s.story} {a} then casts {a.their} own {last}, naming {named} as its target."
        prompt += " Is that legal?"
        s.cast(last, counter if another else last)
        asked = s.ask("choice", last, f"The target of {last.whose}")
        confused, early = "same-name-is-itself", "stack-after-targets"
    return verdict(
        prompt,
        asked,
        says(
            "Yes. That is a spell on the stack, and nothing rules it out.",
            asked(V.LEGAL),
            belief="targets-itself",
        ),
        says(
            "No. That would make a spell target itself, which none may do.",
            asked(V.ILLEGAL, R.ITSELF),
            belief=confused,
        ),
        says(
            "No. That spell doesn’t count as being on the stack just then.",
            asked(V.ILLEGAL, R.ZONE),
            belief=early,
            why="A spell is on the stack from the start of casting to the end of resolving.",
        ),
        deciding=[counter, last],
        rules=("115.5", "115.7a"),
    )


@concept(
    "two-removal-spells",
    "Which spell can be cast",
    R.DESCRIPTION,
    lesson="Read where the target’s description ends. “With …” is part of it and limits the "
    "choice; “if …” is part of the effect, and waits for resolution.",
)
def restriction_or_condition(s: Scenario, within: bool) -> Draft:
    a, n = s.players
    strict, other = s.hold(a, Use.LIMITED), s.hold(a, s.one_of(Use.CONDITIONAL, Use.LIMITED))

    def suits(card: Profile) -> bool:
        over, too_big = (card.over(each.card.limit) for each in (strict, other))
        return too_big > 0 and (over <= 0 if within else 0 < over <= 2)

    it = s.creature(n, target_of=[strict] * within, where=suits)
    one, two = (s.ask("options", each, f"What {each} can target") for each in (strict, other))
    can, cannot = V.POSSIBLE, V.IMPOSSIBLE
    iffy = Use.CONDITIONAL in other.card.uses
    lax, harsh = "restriction-as-condition", "condition-as-restriction" if iffy else "limit-misread"
    return verdict(
        f"{a} wants a spell in {a.their} graveyard, and doesn’t mind if it achieves nothing on the "
        f"way. {a.they.title()} holds {names(sorted(map(str, (strict, other))))}, and {it.whose} "
        f"is the only nonland permanent. Which can {a.they} cast?",
        one,
        says(f"Only {strict}.", one(can), two(cannot), belief=harsh if iffy else lax),
        says(f"Only {other}.", one(cannot), two(can), belief="limit-misread" if iffy else lax),
        says("Either of them.", one(can), two(can), belief=lax),
        says("Neither of them.", one(cannot), two(cannot), belief=harsh),
    )
