"""Activated and triggered abilities."""

from quiz.bank.content import Form
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import FATE, LEGALITY
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, candidate, concept, option
from quiz.variations.stage import Stage
from rules.game.position import Zone
from rules.reasons import Reason as R
from rules.ruling import Verdict as V


@concept(
    "pyromancer-under-fire", "Responding to an ability", FATE, R.LAST_KNOWN_SOURCE, R.NEW_OBJECT
)
def source_gone(stage: Stage, at_source: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    card = stage.draw(a, Use.ACTIVATED, where=lambda card: not card.sacrifices)
    source = stage.put(a, card)
    removal = stage.draw(n, Use.REMOVAL, check=lambda spell: stage.fits(card, spell, own=False))
    # Nobody destroys their own creature to save it.
    bounce = removal if parts.bounces(removal) else stage.draw(n, Use.REMOVAL, where=parts.bounces)
    victim = stage.put(n, stage.creature(n, own=[bounce], where=card.threatens))
    stage.bystanders()
    response = stage.hold(n, removal if at_source else bounce)
    ability = stage.ability(source, "activated", victim)
    stage.pay_for(ability, source)
    removed = source if at_source else victim
    stage.play(response, removed)
    fate = stage.ask("resolution", ability)
    untargeted = option(
        "It resolves. Only spells are targeted, so there is nothing to recheck.",
        fate(V.RESOLVES),
        stage.ask("targeted", ability, "Whether the ability is targeted")(V.UNTARGETED),
        belief="abilities-dont-target",
        why="An ability that says “target” is targeted, and is rechecked just as a spell is.",
    )
    if at_source:
        options = [
            option(
                "It resolves. It outlives its source, and its target is still legal.",
                fate(V.RESOLVES, R.LAST_KNOWN_SOURCE),
                right=True,
                why=f"It needs only {victim} to be a legal target, and nothing has changed that.",
            ),
            option(
                "It doesn’t resolve. An ability needs its source on the battlefield.",
                fate(V.FIZZLES),
                belief="ability-dies-with-source",
                why=f"Once activated, the ability is an object of its own. Removing {source} "
                "doesn’t touch it.",
            ),
            option(
                f"It doesn’t resolve. {source} changed zones and is a new object.",
                fate(V.FIZZLES, R.NEW_OBJECT),
                belief="ability-dies-with-source",
                why="The card is a new object, but that would matter only if it were the target.",
            ),
        ]
    else:
        options = [
            option(
                f"It doesn’t resolve. {victim} changed zones and is a new object.",
                fate(V.FIZZLES, R.NEW_OBJECT),
                right=True,
                why="An ability can do without its source, but not without a legal target.",
            ),
            parts.countered_by(response, fate),
            parts.last_known(victim, fate),
        ]
    prompt = (
        f"{a} activates {source}, aiming at {victim.whose}. In response {n} "
        f"{parts.resolves_on(response, removed)}. Both players then pass. What happens to the "
        "ability?"
    )
    title = f"{source} and {response}"
    return Draft(Form.VERDICT, title, prompt, [*options, untargeted], fate, [source, response], a)


@concept("gravedigger-meets-elesh-norn", "When a trigger takes its target", LEGALITY, R.ZONE)
def trigger_candidates(stage: Stage, takes_itself: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    shrinker = stage.put(n, stage.draw(n, Use.LOWERS_TOUGHNESS))
    power, toughness = shrinker.card.boost
    use = stage.one_of(Use.ETB_AT_GRAVEYARD, Use.ETB_AT_CREATURE, Use.ETB_AT_CREATURE)
    retrieves = use is Use.ETB_AT_GRAVEYARD

    def survives(card: Profile) -> bool:
        return card.toughness + toughness > 0

    frail = stage.draw(a, use, where=lambda card: not survives(card))
    sturdy = stage.draw(a, use, where=survives)
    dies = takes_itself == retrieves
    source = stage.hold(a, frail if dies else sturdy)
    alive = [stage.put(each, stage.creature(each, where=survives)) for each in (a, n)]
    own, theirs = (stage.put(each, stage.creature(each), Zone.GRAVEYARD) for each in (a, n))
    stage.cast(source)
    stage.resolve()
    if dies:
        stage.dies(source)
    trigger = stage.ability(source, "triggered")
    stage.ask("options", trigger, "What the ability can target")
    if dies:
        why = (
            f"It was on the battlefield when the ability triggered, but it is in {a}’s graveyard "
            "by the time the target is chosen."
        )
    else:
        why = "It is still on the battlefield when the target is chosen."
    if takes_itself:
        why += " An ability may target the card that it came from."
    belief = "targets-when-triggered" if dies else "creature-in-any-zone"
    if takes_itself and not dies:
        belief = "source-is-itself"
    options = [candidate(source, takes_itself, why, belief)]
    outlives = "ability-dies-with-source" if dies else None
    if retrieves:
        wrong_side = f"The ability says “your graveyard”, and this card is in {n}’s."
        options += [
            candidate(own, True, f"It is a creature card in {a}’s graveyard.", outlives),
            candidate(theirs, False, wrong_side, "part-of-the-description"),
        ]
    else:
        alive += [shrinker] * ("creature" in shrinker.card.types)
        fits = "It is a creature on the battlefield, and the ability doesn’t say whose."
        dead = "In a graveyard it is a creature card, not a creature."
        options += [candidate(it, True, fits, outlives if it.owner is a else None) for it in alive]
        options += [candidate(each, False, dead, "creature-in-any-zone") for each in (own, theirs)]
    prompt = (
        f"{source.whose} enters, and its ability triggers. {shrinker.whose} gives the creature "
        f"{power}/{toughness}, {'so it dies at once' if dies else 'but it survives'}. What can "
        "the ability target?"
    )
    crux = stage.ask_aiming(trigger, source)
    title = f"{source} meets {shrinker}"
    return Draft(Form.PICK, title, prompt, options, crux, [source, shrinker], a)


@concept("who-gets-the-axe", "Equip", LEGALITY, R.SHROUD)
def equip(stage: Stage, hexproof: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    equipment = stage.put(a, stage.draw(a, Use.EQUIPMENT))
    cards = stage.creature(a, Use.HEXPROOF), stage.creature(a, Use.SHROUD)
    creature = stage.put(a, cards[0] if hexproof else cards[1])
    stage.bystanders()
    ability = stage.ability(equipment, "activated", creature)
    shield = creature.card.shield
    choice = stage.ask("choice", ability, f"Equipping {creature}")
    targeted = stage.ask("targeted", ability, "Whether equip is targeted")
    then = stage.supposing(lambda: stage.attach(equipment, creature))
    label = f"{equipment} put on {creature} some other way"
    attached = stage.ask("attachment", equipment, label, then=then)
    rule = f"Hexproof stops only {n}’s spells and abilities, but shroud stops everyone’s."
    options = [
        option(
            f"No. Equip targets, and {shield} stops even {a.their} own abilities.",
            choice(V.ILLEGAL, parts.SHIELD_REASONS[shield]),
            targeted(V.TARGETED),
            right=not hexproof,
            belief="hexproof-stops-everyone" if hexproof else None,
            why=rule,
        ),
        option(
            f"No. Equipment can’t be attached to a creature with {shield}.",
            choice(V.ILLEGAL),
            attached(V.FALLS_OFF),
            belief="shield-removes-attachments",
            why=f"{shield.title()} is only about targeting. Equipment that gets there some other "
            "way stays on.",
        ),
        option(
            f"Yes. Equip targets, but {shield} stops only {a.their} opponents.",
            choice(V.LEGAL),
            targeted(V.TARGETED),
            right=hexproof,
            belief=None if hexproof else "shroud-spares-you",
            why=rule,
        ),
        option(
            f"Yes. Equip doesn’t target, so {shield} has nothing to stop.",
            choice(V.LEGAL),
            targeted(V.UNTARGETED),
            belief="no-word-no-target",
            why="The word is in the rule for equip, whether or not the card prints it.",
        ),
    ]
    prompt = (
        f"In {a.their} main phase {a} activates the equip ability of {equipment}, naming "
        f"{creature.seen_by(a)}. {n} points out that it has {shield}. Is the activation legal?"
    )
    rules = ("115.1e", "702.6a", "702.11b" if hexproof else "702.18a")
    title = f"{equipment} for {creature}"
    return Draft(Form.VERDICT, title, prompt, options, choice, [equipment, creature], a, rules)
