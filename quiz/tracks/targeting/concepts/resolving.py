"""On the way to resolving."""

from quiz.bank.content import Form, Option
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import FATE, LOSSES, resolves_on
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason as R
from rules.ruling import Verdict as V


def _then(spell: Piece) -> str:
    return f"Both players then pass. What happens to {spell}?"


def _lost(target: Piece, response: Piece, fate: Asked, why: str) -> Option:
    loss = parts.loss_by(response)
    text = f"It doesn’t resolve. {target}, its only target, {loss.words}."
    return option(text, fate(V.FIZZLES, loss.reason), right=True, why=why)


@concept("murder-and-momentary-blink", "Leaving and coming back", FATE, R.NEW_OBJECT)
def flicker(stage: Stage, beforehand: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.HARMFUL, Use.AT_CREATURE))
    blink = stage.hold(n, stage.draw(n, Use.FLICKER))
    creature = stage.put(n, stage.creature(n, theirs=[spell.card], own=[blink.card]))
    stage.bystanders()
    if beforehand:
        stage.play(blink, creature)
        stage.cast(spell, creature)
        story = f"{n} {resolves_on(blink, creature)}. Next {a} casts {spell} on it."
    else:
        stage.cast(spell, creature)
        stage.play(blink, creature)
        story = f"{a} casts {spell} on {creature}. In response {n} {resolves_on(blink, 'it')}."
    fate = stage.ask("resolution", spell)
    chosen_after = f"{spell} was cast after the change of zones, so it targets the new object."
    options = [
        option(
            f"It doesn’t resolve. The {creature} that came back is a new object.",
            fate(V.FIZZLES, R.NEW_OBJECT),
            right=not beforehand,
            belief="new-object-cant-be-targeted" if beforehand else None,
            why=chosen_after if beforehand else f"The creature that {spell} targeted is no more.",
        ),
        option(
            f"It doesn’t resolve. {creature} counts as phased out for the turn.",
            fate(V.FIZZLES, R.PHASED_OUT),
            belief="flicker-is-phasing",
            why=f"Nothing phased out. {creature} is there, and a spell cast now can target it.",
        ),
        option(
            f"It resolves. The {creature} that it targeted is on the battlefield.",
            fate(V.RESOLVES),
            right=beforehand,
            belief=None if beforehand else "same-card-same-object",
            why=chosen_after if beforehand else "It is the same card, but not the same object.",
        ),
        parts.last_known(creature, fate) if beforehand else parts.retargeted(a, fate),
    ]
    prompt = f"{story} {_then(spell)}"
    return Draft(Form.VERDICT, f"{spell} and {blink}", prompt, options, fate, [spell, blink], n)


@concept("reave-soul-and-giant-growth", "A target that changes", FATE, R.DESCRIPTION)
def changed_target(stage: Stage, still_fits: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    card = stage.draw(a, Use.LIMITED, where=lambda c: c.limit and c.limit.measure != "mana value")
    spell, limit = stage.hold(a, card), card.limit
    assert limit
    measure, most = limit.measure, limit.most

    def growth(pump: Profile) -> int:
        return pump.boost[measure == "toughness"]

    mild = stage.draw(n, Use.PUMP, where=lambda pump: growth(pump) < most)
    card = stage.creature(
        n, theirs=[card], own=[mild], where=lambda c: c.measured(measure) + growth(mild) <= most
    )
    strong = stage.draw(
        n,
        Use.PUMP,
        where=lambda pump: card.measured(measure) + growth(pump) > most,
        check=lambda pump: stage.fits(card, pump, own=True),
    )
    creature, pump = stage.put(n, card), stage.hold(n, mild if still_fits else strong)
    stage.bystanders()
    stage.cast(spell, creature)
    stage.play(pump, creature)
    fate = stage.ask("resolution", spell)
    power, toughness = pump.card.boost
    now = f"{creature} is now {card.power + power}/{card.toughness + toughness}"
    options = [
        option(
            f"It doesn’t resolve. The {measure} of {creature} is no longer {most} or less.",
            fate(V.FIZZLES, R.DESCRIPTION),
            right=not still_fits,
            belief="limit-misread" if still_fits else None,
            why=f"{now}, which still fits." if still_fits else f"{now}, so the target is illegal.",
        ),
        option(
            f"It doesn’t resolve. The change made {creature} a new object.",
            fate(V.FIZZLES, R.NEW_OBJECT),
            belief="change-makes-new-object",
            why="It never changed zones, so it is the same object, whatever its size.",
        ),
        parts.checked_once(creature, fate),
        option(
            f"It resolves. {creature} is checked again, and is still a legal target.",
            fate(V.RESOLVES),
            right=still_fits,
            belief=None if still_fits else "restriction-as-condition",
            why=f"{now}, which still fits."
            if still_fits
            else f"“With {measure} {most} or less” describes the target, and {now}.",
        ),
    ]
    prompt = (
        f"{a} casts {spell} on {n}’s {card.power}/{card.toughness} {creature}. In response "
        f"{n} {resolves_on(pump, 'it')}. {_then(spell)}"
    )
    deciding = [spell, pump, creature]
    return Draft(Form.VERDICT, f"{spell} and {pump}", prompt, options, fate, deciding, n)


@concept("jagged-lightning-and-dive-down", "Losing targets", (V.PARTIAL, V.FIZZLES), *LOSSES)
def lost_targets(stage: Stage, one_left: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.TWO_AT_ONCE, Use.HARMFUL))
    cards = [parts.rescue(stage, n, spell.card) for _ in "12"]
    first, second = (
        stage.put(n, stage.creature(n, theirs=[spell.card], own=[card])) for card in cards
    )
    stage.bystanders()
    responses = [stage.hold(n, card) for card in cards]
    stage.cast(spell, first, second)
    stage.play(responses[0], first)
    story = f"In response {n} {resolves_on(responses[0], first)}."
    if not one_left:
        stage.play(responses[1], second)
        story += f" {n.they.title()} also {resolves_on(responses[1], second)}."
    fate = stage.ask("resolution", spell)
    losses = [parts.loss_by(each).words for each in responses]
    facts = f"{first} {losses[0]}, "
    facts += f"but {second} is still legal." if one_left else f"and {second} {losses[1]}."
    options = [
        option(
            f"It resolves for {second} only. {first} is now an illegal target.",
            fate(V.PARTIAL, illegal=(first.id,)),
            right=one_left,
            belief=None if one_left else "one-target-always-stays",
            why=facts,
        ),
        option(
            "It resolves for both. They were legal targets when they were chosen.",
            fate(V.RESOLVES),
            belief="checked-only-once",
            why=f"Targets are checked again on resolution. {facts}",
        ),
        option(
            "It doesn’t resolve. Neither of its targets is legal any longer.",
            fate(V.FIZZLES, illegal=(first.id, second.id)),
            right=not one_left,
            belief="shield-covers-too-much" if one_left else None,
            why=facts,
        ),
        option(
            f"It doesn’t resolve. {second} is legal, but it needs both its targets.",
            fate(V.FIZZLES, illegal=(first.id,)),
            belief="one-lost-all-lost",
            why=f"A spell fails to resolve only if every target is illegal. {facts}",
        ),
    ]
    prompt = f"{a} casts {spell} on {first} and {second}. {story} {_then(spell)}"
    deciding = [spell, *responses[: 1 if one_left else 2]]
    title = f"{spell} and {responses[0]}"
    return Draft(Form.VERDICT, title, prompt, options, fate, deciding, n, ["608.2b"])


@concept(
    "heated-debate-and-unsummon",
    "“Can’t be countered”",
    FATE,
    *LOSSES,
    lesson="“Can’t be countered” stops effects that say “counter”, and nothing else. A spell whose "
    "targets have all become illegal isn’t countered, but it still doesn’t resolve.",
)
def uncounterable(stage: Stage, counters: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.UNCOUNTERABLE, Use.HARMFUL, Use.AT_CREATURE))
    rescue = parts.rescue(stage, n, spell.card)
    counter = stage.draw(
        n,
        Use.COUNTERSPELL,
        where=lambda c: "instant" in spell.card.types or Use.COUNTERS_SORCERIES in c.uses,
    )
    creature = stage.put(n, stage.creature(n, theirs=[spell.card], own=[rescue]))
    stage.bystanders()
    response = stage.hold(n, counter if counters else rescue)
    stage.cast(spell, creature)
    fate = stage.ask("resolution", spell)
    if counters:
        stage.cast(response, spell)
        story = f"{n} responds with {response}, targeting {spell}. The players then pass until the"
        story += f" stack is empty. What happens to {spell}?"
        options = _against_a_counterspell(stage, spell, response, fate)
    else:
        stage.play(response, creature)
        story = f"In response {n} {resolves_on(response, 'the creature')}. {_then(spell)}"
        loss = parts.loss_by(response)
        options = [
            option(
                "It doesn’t resolve, as its target is illegal. That isn’t being countered.",
                fate(V.FIZZLES, R.NOT_COUNTERED),
                right=True,
                why=f"{creature} {loss.words}, so {spell} is put into {a}’s graveyard.",
            ),
            option(
                "It doesn’t resolve. The rules counter it, which its text can’t prevent.",
                fate(V.FIZZLES, denies=R.NOT_COUNTERED),
                belief="fizzling-is-countering",
                why="It doesn’t resolve, but nothing counters it. Older editions of the rules did "
                "call this countering.",
            ),
            option(
                "It resolves whatever becomes of its target, since it can’t be countered.",
                fate(V.RESOLVES, R.CANT_BE_COUNTERED),
                belief="uncounterable-always-resolves",
                why="That ability stops effects that say “counter”. Checking targets isn’t one.",
            ),
            parts.checked_once(creature, fate),
        ]
    prompt = f"{a} casts {spell}, which can’t be countered, on {creature.whose}. {story}"
    title = f"{spell} and {response}"
    rules = ("608.2b", "101.2", "701.6a")
    return Draft(Form.VERDICT, title, prompt, options, fate, [spell, response], a, rules)


def _against_a_counterspell(
    stage: Stage, spell: Piece, counter: Piece, fate: Asked
) -> list[Option]:
    choice = stage.ask("choice", counter, f"The target of {counter}")
    attempt = stage.ask("resolution", counter)
    legal = f"“Can’t be countered” doesn’t make {spell} an illegal target"
    return [
        option(
            f"It resolves. {counter} resolves first, but fails to counter it.",
            attempt(V.RESOLVES, R.CANT_BE_COUNTERED),
            fate(V.RESOLVES),
            right=True,
            why=f"{legal}, so {counter} resolves and does as much as it can.",
        ),
        option(
            f"It resolves. {counter} couldn’t target it, so that casting is undone.",
            choice(V.ILLEGAL),
            belief="uncounterable-cant-be-targeted",
            why=f"It does resolve, but not for this reason. {legal}.",
        ),
        option(
            f"It resolves. {counter} was legal to cast, but then doesn’t resolve.",
            attempt(V.FIZZLES),
            belief="uncounterable-cant-be-targeted",
            why=f"It does resolve, but so does {counter}. {legal}, then or later.",
        ),
        option(
            f"It doesn’t resolve. {counter} came later, so its effect wins.",
            attempt(V.RESOLVES, denies=R.CANT_BE_COUNTERED),
            belief="can-beats-cant",
            why="When one effect says to do something and another says it can’t happen, “can’t” "
            "wins, in whichever order they came.",
        ),
    ]


@concept(
    "thoughtseize-and-veil-of-summer",
    "Players as targets",
    FATE,
    R.HEXPROOF_FROM,
    R.PLAYER_HEXPROOF,
    R.SHROUD,
    lesson="Players can have hexproof or shroud, and so be illegal targets. Read whom an effect "
    "covers, and against what. A spell that doesn’t resolve does nothing at all.",
)
def shielded_player(stage: Stage, exposed: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    guard = stage.draw(n, Use.SHIELDS_PLAYER)
    shield = guard.granted(Verb.GRANT_PLAYER)

    def is_named(card: Profile) -> bool:
        return any(color in shield for color in card.colors)

    if " from " in shield:
        stopped = stage.draw(a, Use.AT_PLAYER, where=is_named)
        through = stage.draw(a, Use.AT_PLAYER, where=lambda card: not is_named(card))
        cards = (through if exposed else stopped, guard)
        gap = f"has only {shield}"
        reason, rule = R.HEXPROOF_FROM, "702.11d"
    else:
        narrow = stage.draw(
            n, Use.SHIELDS_CREATURE, where=lambda c: not (c.targets or c.does(Verb.GRANT_PLAYER))
        )
        cards = (stage.draw(a, Use.AT_PLAYER), narrow if exposed else guard)
        gap = f"isn’t a permanent, so gains no {parts.guard_of(narrow)}"
        reason = R.SHROUD if shield == "shroud" else R.PLAYER_HEXPROOF
        rule = reason.rule
    spell, trick = stage.hold(a, cards[0]), stage.hold(n, cards[1])
    stage.put(n, stage.creature(n))
    stage.bystanders()
    stage.cast(spell, n)
    stage.play(trick)
    fate = stage.ask("resolution", spell)
    color = f", and {spell} is {parts.colored(spell.card)}" * (reason is R.HEXPROOF_FROM)
    facts = f"{n} {gap}{color}." if exposed else f"{trick} gives {n} {shield}{color}."
    options = [
        option(
            f"It doesn’t resolve. {trick} has made {n} an illegal target for it.",
            fate(V.FIZZLES, reason),
            right=not exposed,
            belief="shield-covers-too-much" if exposed else None,
            why=facts if exposed else f"{facts} None of {spell} happens.",
        ),
        parts.countered_by(trick, fate),
        option(
            f"It resolves. {trick} doesn’t keep it from targeting {n}.",
            fate(V.RESOLVES),
            right=exposed,
            belief=None if exposed else "players-cant-have-hexproof",
            why=facts,
        ),
        parts.checked_once(n, fate),
    ]
    prompt = f"{a} casts {spell} on {n}. In response {n} resolves {trick}. {_then(spell)}"
    rules = ("608.2b", "702.11c" if exposed else rule)
    title = f"{spell} and {trick}"
    return Draft(Form.VERDICT, title, prompt, options, fate, [spell, trick], n, rules)


@concept("tandem-tactics-for-the-life", "“Up to”", FATE, R.ZERO_TARGETS, *LOSSES)
def zero_targets(stage: Stage, none_chosen: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.UP_TO))
    if Use.HARMFUL in spell.card.uses:
        card = parts.rescue(stage, n, spell.card)
        creature = stage.put(n, stage.creature(n, theirs=[spell.card], own=[card]))
    else:
        card = stage.draw(n, Use.REMOVAL)
        creature = stage.put(a, stage.creature(a, theirs=[card], own=[spell.card]))
    response = stage.hold(n, card)
    stage.bystanders()
    stage.cast(spell, *([] if none_chosen else [creature]))
    stage.play(response, creature)
    fate = stage.ask("resolution", spell)
    if none_chosen:
        options = [
            option(
                "It resolves. With no targets chosen, it has none that could be illegal.",
                fate(V.RESOLVES, R.ZERO_TARGETS),
                right=True,
                why="It isn’t a targeted spell at all, and does the part that needs no target.",
            ),
            option(
                "It resolves. It is a targeted spell even so, as its text says “target”.",
                fate(V.RESOLVES),
                stage.ask("targeted", spell, f"Whether {spell} is targeted")(V.TARGETED),
                belief="zero-is-still-targeted",
                why="It does resolve, but it is targeted only if a target was actually chosen.",
            ),
            option(
                "It doesn’t resolve. A spell needs at least one legal target for that.",
                fate(V.FIZZLES),
                belief="zero-targets-fizzles",
                why="A spell fails to resolve when it has targets and all are illegal. This one "
                "has none.",
            ),
            option(
                f"It is undone. With a creature to target, {a} had to choose at least one.",
                stage.ask("choice", spell, "Choosing no targets")(V.ILLEGAL),
                belief="must-target-if-able",
                why=f"{spell} allows zero targets, whatever is on the battlefield.",
            ),
        ]
    else:
        options = [
            _lost(creature, response, fate, "None of it happens. Choosing no target was safer."),
            parts.countered_by(response, fate),
            option(
                "It resolves. It allows zero targets, so it can do without this one.",
                fate(V.RESOLVES),
                belief="up-to-never-fails",
                why="It could have been cast with none. With one chosen, it stands or falls by it.",
            ),
            option(
                "It resolves in part, doing only what doesn’t need a target.",
                fate(V.PARTIAL),
                belief="untargeted-part-happens",
                why="With every target illegal, none of the spell happens.",
            ),
        ]
    chosen = "no targets" if none_chosen else f"{creature.seen_by(a)} as its only target"
    prompt = (
        f"{a} casts {spell}, choosing {chosen}. In response {n} {resolves_on(response, creature)}. "
        f"{_then(spell)}"
    )
    deciding = [spell] if none_chosen else [spell, response]
    return Draft(Form.VERDICT, f"{spell} and {response}", prompt, options, fate, deciding, a)
