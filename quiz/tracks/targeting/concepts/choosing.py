"""Choosing targets."""

from quiz.bank.content import Form, Option
from quiz.tracks.targeting.concepts.parts import LEGALITY, kind, listed, pick
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, candidate, concept, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.game.position import Zone
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

_ELSEWHERE = {
    Zone.STACK: "Until it resolves it is a creature spell, not a creature.",
    Zone.GRAVEYARD: "In a graveyard it is a creature card, not a creature.",
    Zone.EXILE: "In exile it is a creature card, not a creature.",
}


@concept("unsummon-in-response", "What “target creature” reaches", LEGALITY, R.ZONE)
def zones(stage: Stage, on_battlefield: bool) -> Draft:
    zone = stage.one_of(Zone.STACK, Zone.STACK, Zone.GRAVEYARD, Zone.EXILE)
    a, n = stage.active, stage.nonactive
    caster = n if zone is Zone.STACK else a
    timing = [Use.INSTANT] * (caster is n)
    spell = stage.hold(caster, stage.draw(caster, Use.CREATURES_ONLY, Use.AT_CREATURE, *timing))
    owner = a if zone is Zone.STACK else stage.one_of(a, n)
    card = stage.creature(owner)
    options = [pick(stage.put(each, stage.creature(each)), spell) for each in (a, n)]

    def away(piece: Piece, place: Zone) -> Option:
        why = f"{_ELSEWHERE[place]} {spell} looks only at the battlefield."
        return candidate(piece, False, why, "creature-in-any-zone")

    loser, place = stage.one_of(a, n), stage.one_of(Zone.GRAVEYARD, Zone.GRAVEYARD, Zone.EXILE)
    options.append(away(stage.put(loser, stage.creature(loser), place), place))
    opening = f"{caster} is casting {spell}, and calls you over before naming its target."
    if zone is Zone.STACK:
        pivot = stage.hold(a, card)
        stage.cast(pivot)
        story = f"{a} casts {pivot}. {n} responds with {spell}"
        if on_battlefield:
            stage.resolve()
            story = f"{a} casts {pivot}, which resolves. When {n} next has priority, {n.they} casts"
            story += f" {spell}"
        opening = f"{story}, and calls you over before naming its target."
    else:
        pivot = stage.put(owner, card, Zone.BATTLEFIELD if on_battlefield else zone)
    options.append(pick(pivot, spell) if on_battlefield else away(pivot, zone))
    stage.cast(spell)
    stage.ask("options", spell, f"What {spell} can target")
    prompt = f"{opening} What can it target?"
    crux = stage.ask_aiming(spell, pivot)
    return Draft(Form.PICK, f"A target for {spell}", prompt, options, crux, [spell], caster)


def _as_any_target(piece: Piece) -> Option:
    types = piece.card.types
    if {"creature", "planeswalker", "battle"}.isdisjoint(types):
        why = f"It is {kind(piece.card)}, which isn’t one of the four kinds."
        return candidate(piece, False, why, "any-target-is-anything")
    why = f"It is {kind(piece.card)}, which is one of the four kinds whoever controls it."
    if "creature" in types and len(types) > 1:
        why = "It is a creature. Having another type as well doesn’t take that away."
    return candidate(piece, True, why, "any-target-too-narrow")


@concept("lightning-strike-on-a-busy-board", "What “any target” reaches", LEGALITY, R.ANY_TARGET)
def any_target(stage: Stage, fits: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.ANY_TARGET))
    outsiders = (Use.ARTIFACT, Use.ARTIFACT, Use.ENCHANTMENT, Use.ENCHANTMENT, Use.LAND)
    outsider = stage.draw(n, stage.one_of(*outsiders))
    use = stage.one_of(Use.PLANESWALKER, Use.PLANESWALKER, Use.BATTLE, Use.PLAIN_CREATURE)
    insider = stage.draw(n, use, where=lambda card: card.types != ("creature",))
    pivot = stage.put(n, insider if fits else outsider)
    others = [Use.PLAIN_CREATURE, stage.one_of(*outsiders)]
    others += [stage.one_of(Use.PLANESWALKER, Use.PLAIN_CREATURE, *outsiders)]
    owners = [stage.one_of(a, n) for _ in others]
    board = [
        stage.put(who, stage.draw(who, each)) for who, each in zip(owners, others, strict=True)
    ]
    stage.cast(spell)
    stage.ask("options", spell, f"What {spell} can target")
    options = [
        candidate(a, True, f"{a} is a player too, and may be chosen.", "only-the-other-side"),
        candidate(n, True, "Players are one of the four kinds.", "any-target-too-narrow"),
        *map(_as_any_target, (pivot, *board)),
    ]
    prompt = (
        f"{a} is casting {spell}, which says “any target”, and asks you how literally to take "
        f"that. Wise or not, what can {a.they} target?"
    )
    crux = stage.ask_aiming(spell, pivot)
    return Draft(Form.PICK, f"{spell} on a busy board", prompt, options, crux, [spell, pivot], a)


def _separate(card: Profile) -> bool:
    return Use.ANOTHER not in card.uses


def _namings(spell: Piece, creature: Piece) -> list[Piece]:
    return [creature] * max(2, len(spell.card.targets))


def _why_repeatable(spell: Piece) -> str:
    times = {2: "twice", 3: "three times"}[len(spell.card.targets)]
    return f"{spell} has the word “target” {times}, and doesn’t say “another”."


@concept(
    "symbiosis-for-the-last-points",
    "Naming one creature twice",
    LEGALITY,
    R.SAME_TARGET_TWICE,
    lesson="Count the word “target”, not the targets. One use of the word can’t take the same "
    "object twice, but separate uses can each take it.",
)
def same_target_twice(stage: Stage, separate: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    owner = stage.one_of(a, n)
    once = stage.draw(a, Use.TWO_AT_ONCE, Use.HELPFUL if owner is a else Use.HARMFUL)
    several = stage.draw(
        a,
        Use.SEVERAL_INSTANCES,
        Use.CREATURES_ONLY,
        where=lambda card: _separate(card) and (Use.HELPFUL in card.uses) == (owner is a),
    )
    colors = {*once.colors, *several.colors}
    card = stage.creature(
        owner,
        Use.PROTECTION,
        own=[once] * (owner is a),
        theirs=[once] * (owner is n),
        where=lambda card: card.shield.split()[-1] not in colors,
    )
    creature = stage.put(owner, card)
    stage.put(owner, stage.creature(owner))
    stage.bystanders()
    spell = stage.hold(a, several if separate else once)
    namings = _namings(spell, creature)
    stage.cast(spell, *namings)
    times = "twice" if len(namings) == 2 else "three times"
    choice = stage.ask("choice", spell, f"{spell} on {creature} {times}")
    one_word = f"{spell} has the word “target” once, so its targets have to differ."
    why = _why_repeatable(spell) if separate else one_word
    options = [
        option(
            "No. One use of the word “target” can’t take the same creature twice.",
            choice(V.ILLEGAL, R.SAME_TARGET_TWICE),
            right=not separate,
            belief="targets-must-differ" if separate else None,
            why=why,
        ),
        option(
            f"No. {creature} has protection, so it can’t be targeted even once.",
            choice(V.ILLEGAL, R.PROTECTION),
            belief="protection-from-too-much",
            why=f"It has {card.shield}, and {spell} isn’t {card.shield.split()[-1]}.",
        ),
        option(
            "Yes. Each naming belongs to a separate use of the word “target”.",
            choice(V.LEGAL, R.SEPARATE_INSTANCES),
            right=separate,
            belief=None if separate else "same-target-twice",
            why=why,
        ),
        option(
            f"Yes. Naming it {times} counts as one target, and one is enough.",
            choice(V.LEGAL, R.TARGET_COUNT),
            belief="targets-are-optional" if separate else "same-target-twice",
            why=f"Each naming is a choice of its own; they don’t merge into one. {why}",
        ),
    ]
    prompt = (
        f"{a} casts {spell}, and names {creature.seen_by(a)} {times} as its target. "
        f"{n} calls a judge. Is the choice legal?"
    )
    return Draft(Form.VERDICT, f"{spell}, all on one", prompt, options, choice, [spell], a)


def _all_on_one(stage: Stage, spell: Piece, creature: Piece) -> tuple[Asked, Option]:
    asked = stage.ask_casting(spell, str(spell), *_namings(spell, creature))
    legal, belief = False, "same-target-twice"
    if Use.TWO_AT_ONCE in spell.card.uses:
        why = "It has the word “target” only once, so its targets have to be different creatures."
    elif Use.ANOTHER in spell.card.uses:
        why, belief = "It has the word twice, but it says “another”.", "another-is-ignored"
    else:
        legal, why, belief = True, _why_repeatable(spell), "targets-must-differ"
    return asked, option(f"{spell}.", asked(V.LEGAL), right=legal, belief=belief, why=why)


@concept(
    "agony-warp-four-ways",
    "Spells with several targets",
    LEGALITY,
    R.ANOTHER_TARGET,
    lesson="Separate uses of the word “target” may take the same object, unless the text says "
    "“another”. The targets of a single use always have to differ.",
)
def separate_instances(stage: Stage, separate: bool) -> Draft:
    a, n = stage.active, stage.nonactive

    def several(separate: bool) -> Profile:
        uses = (Use.SEVERAL_INSTANCES, Use.CREATURES_ONLY)
        if separate:
            return stage.draw(a, *uses, where=_separate)
        return stage.draw(a, *uses, Use.ANOTHER, where=lambda card: len(card.targets) == 2)

    sure, alike, unlike = several(True), several(True), several(False)
    third = stage.draw(a, Use.TWO_AT_ONCE, Use.CREATURES_ONLY)
    spells = [stage.hold(a, card) for card in (alike if separate else unlike, sure, third)]
    owner = stage.one_of(a, n)
    creature = stage.put(owner, stage.creature(owner))
    for player in (a, n):
        stage.put(player, stage.creature(player))
    asked, options = zip(*(_all_on_one(stage, each, creature) for each in spells), strict=True)
    prompt = (
        f"{a} holds {listed(*sorted(spells, key=str))}, and asks you about them away from the "
        f"table. Wise or not, for which of them may {a.they} name {creature.seen_by(a)} as more "
        "than one of its targets?"
    )
    return Draft(Form.SELECT, f"Everything on {creature}", prompt, options, asked[0], spells, a)


@concept(
    "cancel-for-prowess",
    "Targets on the stack",
    LEGALITY,
    R.ITSELF,
    lesson="A spell is on the stack while its targets are chosen or changed, which is why a rule "
    "has to forbid it to target itself. Any other spell there will do if it fits.",
)
def itself(stage: Stage, another: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    first = stage.hold(a, stage.draw(a, Use.REMOVAL, where=lambda c: len(c.effects) == 1))
    victim = stage.put(n, stage.creature(n, theirs=[first.card]))
    counter = stage.hold(n, stage.draw(n, Use.COUNTERSPELL))
    stage.bystanders()
    stage.cast(first, victim)
    stage.cast(counter, first)
    story = f"{a} casts {first}, and {n} responds with {counter}."
    return stage.one_of(_deflected, _deflected, _cast_at_itself)(stage, another, counter, story)


def _deflected(stage: Stage, another: bool, counter: Piece, story: str) -> Draft:
    a = stage.active
    deflector = stage.hold(a, stage.draw(a, Use.CHANGES_TARGET))
    stage.cast(deflector, counter)
    stage.begin_resolving()
    new = deflector if another else counter
    label = f"{counter} changed to target {new if another else 'itself'}"
    change = stage.ask("change", counter, label, how="change-the-targets", to=(new.id,))
    options = [
        option(
            f"Yes. {new} is a spell on the stack, and nothing rules it out.",
            change(V.LEGAL, denies=R.ITSELF),
            right=another,
            belief=None if another else "targets-itself",
            why=f"{deflector} stays on the stack until it has finished resolving. By the time "
            f"{counter} would resolve, its target is gone."
            if another
            else "It does fit the description, but a spell is never a legal target for itself.",
        ),
        option(
            f"Yes. {deflector} may give it any target at all, legal or not.",
            change(V.LEGAL, denies=R.CHANGE_ALL),
            belief="new-target-need-not-fit",
            why="A target can be changed only to another legal target.",
        ),
        option(
            "No. That would make a spell target itself, which none may do.",
            change(V.ILLEGAL, R.ITSELF),
            right=not another,
            belief="changer-is-the-targeter" if another else None,
            why=f"It is {counter} that would target {deflector}, and they are different spells."
            if another
            else f"A spell is never a legal target for itself. {a} must change the target to "
            f"another legal one if there is any, such as {deflector}.",
        ),
        option(
            "No. Nothing on the stack can be made a target while a spell resolves.",
            change(V.ILLEGAL, R.ZONE),
            belief="resolving-closes-the-stack",
            why="Spells on the stack can be chosen, even the one that is resolving.",
        ),
    ]
    prompt = (
        f"{story} {a} answers that with {deflector}, which is now resolving. May {a.they} change "
        f"the target of {counter} to {new}{'' if another else ' itself'}?"
    )
    title = f"{deflector} and {counter}"
    rules = ("115.5", "115.7a")
    return Draft(Form.VERDICT, title, prompt, options, change, [counter, deflector], a, rules)


def _cast_at_itself(stage: Stage, another: bool, theirs: Piece, story: str) -> Draft:
    a = stage.active
    own = stage.hold(a, theirs.card)
    stage.drawn[a].append(own.card)
    stage.cast(own, theirs if another else own)
    choice = stage.ask("choice", own, f"The target of {own.whose}")
    options = [
        option(
            "Yes. Its target is a spell on the stack, and nothing rules that one out.",
            choice(V.LEGAL),
            right=another,
            belief=None if another else "targets-itself",
            why="Two cards with one name are two spells."
            if another
            else "It does fit the description, but a spell is never a legal target for itself.",
        ),
        option(
            "Yes, it may be cast that way. It just won’t resolve afterwards.",
            choice(V.LEGAL),
            stage.ask("resolution", own, "If it were left to resolve")(V.FIZZLES),
            belief="same-name-is-itself" if another else "cast-now-check-later",
            why="Its target is another spell, so it will resolve."
            if another
            else "A target has to be legal when it is chosen, or the casting is undone.",
        ),
        option(
            f"No. That makes {own} target itself, which no spell may do.",
            choice(V.ILLEGAL, R.ITSELF),
            right=not another,
            belief="same-name-is-itself" if another else None,
            why="The rule is about one object, not one name."
            if another
            else "It fits in every other way, and this rule alone shuts it out.",
        ),
        option(
            f"No. That {own} isn’t on the stack yet when the target is chosen.",
            choice(V.ILLEGAL, R.ZONE),
            belief="stack-after-targets",
            why="Moving the card to the stack is the first step of casting it, before targets.",
        ),
    ]
    named = theirs.whose if another else f"that same {own}, the one being cast,"
    prompt = (
        f"{story} {a} then casts {a.their} own {own}, and names {named} as its target. "
        "Is the choice legal?"
    )
    return Draft(Form.VERDICT, f"{own} on both sides", prompt, options, choice, [own], a)


@concept(
    "two-removal-spells",
    "Which spell can be cast",
    LEGALITY,
    R.DESCRIPTION,
    lesson="Read where the target’s description ends. “With …” is part of it and limits the "
    "choice; “if …” is part of the effect, and waits for resolution.",
)
def restriction_or_condition(stage: Stage, within: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    iffy = stage.hold(a, stage.draw(a, Use.CONDITIONAL))
    strict = stage.hold(a, stage.draw(a, Use.LIMITED))
    condition, limit = iffy.card.limit, strict.card.limit
    assert condition and limit

    def creature(small: bool) -> Profile:
        def suits(card: Profile) -> bool:
            size = card.measured(limit.measure)
            near = size <= limit.most if small else 0 < size - limit.most <= 2
            return near and card.measured(condition.measure) > condition.most

        return stage.creature(n, theirs=[strict.card] * small, where=suits)

    small, big = creature(True), creature(False)
    it = stage.put(n, small if within else big)
    either = [stage.ask("options", each, f"What {each} can target") for each in (iffy, strict)]
    size = f"{it} has {limit.measure} {it.card.measured(limit.measure)}"
    of_strict = (
        f"The limit on {strict} is part of what it targets, and {size}"
        f"{', which is within it' if within else ', which is too much'}."
    )
    of_iffy = f"{iffy} can target any creature. Its “if” is looked at only when it resolves."

    def castable(text: str, *can: bool, belief: str) -> Option:
        claims = [
            asked(V.POSSIBLE if able else V.IMPOSSIBLE)
            for asked, able in zip(either, can, strict=True)
        ]
        right = can == (True, within)
        wrong_about = [of_iffy] * (not can[0]) + [of_strict] * (can[1] != within)
        why = " ".join(wrong_about or (of_iffy, of_strict))
        return option(text, *claims, right=right, belief=None if right else belief, why=why)

    misread = "condition-as-restriction"
    options = [
        castable(
            f"Only {iffy}. {strict} has no legal target.", True, False, belief="limit-misread"
        ),
        castable(f"Only {strict}. {iffy} has no legal target.", False, True, belief=misread),
        castable(f"Either. Each can target {it}.", True, True, belief="restriction-as-condition"),
        castable(f"Neither. They can’t target {it}.", False, False, belief=misread),
    ]
    prompt = (
        f"{a} wants a spell in {a.their} graveyard, and doesn’t mind if it achieves nothing on the "
        f"way. {a.they.title()} holds {listed(*sorted((iffy, strict), key=str))}, and {it.whose} "
        f"is the only nonland permanent. Which can {a.they} cast?"
    )
    crux = stage.ask_casting(strict, f"{strict} on {it}", it)
    return Draft(Form.VERDICT, f"Two spells and {it}", prompt, options, crux, [iffy, strict, it], a)
