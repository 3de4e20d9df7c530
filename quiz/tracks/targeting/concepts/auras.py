"""Auras, as spells and as permanents."""

from quiz.bank.content import Form, Option
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import LEGALITY, SHIELD_REASONS
from quiz.variations.cards.effects import CHOSEN_COLOR
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, candidate, concept, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.reasons import Reason as R
from rules.ruling import Verdict as V


@concept("a-home-for-pacifism", "Casting an Aura", LEGALITY, R.HEXPROOF, R.PROTECTION)
def aura_spell(stage: Stage, reachable: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    aura = stage.hold(a, stage.draw(a, Use.AURA))
    if stage.one_of(Use.HEXPROOF, Use.PROTECTION) is Use.HEXPROOF:
        pivot = stage.put(a if reachable else n, stage.creature(n, Use.HEXPROOF))
    else:

        def knight(stops: bool) -> Profile:
            def suits(card: Profile) -> bool:
                return (card.shield.split()[-1] in aura.card.colors) == stops

            return stage.creature(n, Use.PROTECTION, where=suits)

        open_, shut = knight(False), knight(True)
        pivot = stage.put(n, open_ if reachable else shut)
    uses = stage.random.sample((Use.HEXPROOF, Use.SHROUD, Use.WARD, Use.PROTECTION), 2)
    creatures = [pivot]
    for use in (*uses, Use.PLAIN_CREATURE):
        owner = stage.one_of(a, n)
        creatures.append(stage.put(owner, stage.creature(owner, use)))
    artifact = stage.put(n, stage.draw(n, Use.ARTIFACT))
    stage.cast(aura)
    stage.ask("options", aura, f"What {aura} can target")
    options = []
    for creature in creatures:
        legal, why, belief = parts.standing(creature, aura)
        if not legal:
            why, belief = f"An Aura spell targets without saying so. {why}", "no-word-no-target"
        options.append(candidate(creature, legal, why, belief))
    why = "“Enchant creature” describes the target, and this isn’t a creature."
    options.append(candidate(artifact, False, why, "part-of-the-description"))
    prompt = (
        f"{a} is casting the Aura {aura}, and asks you what {a.they} may cast it on. Wise or not, "
        f"what can {a.they} choose?"
    )
    crux = stage.ask_aiming(aura, pivot)
    return Draft(Form.PICK, f"A home for {aura}", prompt, options, crux, [aura, pivot], a)


def _enters_quietly(aura: Profile) -> bool:
    return Use.ETB not in aura.uses


@concept(
    "dead-weight-and-a-trick",
    "A trick against an Aura",
    (V.STAYS, V.FIZZLES),
    *SHIELD_REASONS.values(),
    lesson="Only the Aura spell targets. Hexproof or shroud gained in response stops it, but once "
    "the Aura is on the battlefield they have nothing to say about it.",
)
def attached_aura(stage: Stage, attached: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    aura = stage.hold(a, stage.draw(a, Use.AURA, Use.HARMFUL, where=_enters_quietly))
    trick = stage.hold(n, stage.draw(n, Use.SHIELDS_CREATURE, where=parts.gives_hexproof_or_shroud))
    card = stage.creature(n, own=[trick.card], where=lambda c: c.toughness > -aura.card.boost[1])
    creature = stage.put(n, card)
    stage.bystanders()
    stage.cast(aura, creature)
    if attached:
        stage.resolve()
    stage.play(trick, creature)
    shield = parts.guard_of(trick.card)
    fate = stage.ask("attachment" if attached else "resolution", aura, f"{aura} on {creature}")
    targeted = stage.ask("targeted", aura, f"Whether {aura} is targeted now")
    stays, goes = (V.STAYS, V.FALLS_OFF) if attached else (V.RESOLVES, V.FIZZLES)
    kept = "It stays attached" if attached else "It becomes attached"
    still = "It stopped targeting when it stopped being a spell."
    options = [
        option(
            f"{kept}. It doesn’t target {creature}, so {shield} is no help.",
            fate(stays),
            targeted(V.UNTARGETED),
            right=attached,
            belief=None if attached else "no-word-no-target",
            why=f"{shield.title()} would have helped while {aura} was a spell. It is too late now."
            if attached
            else f"{aura} is still a spell, and an Aura spell always targets.",
        ),
        option(
            f"{kept}. It targets {creature}, but did so before the {shield}.",
            fate(stays),
            targeted(V.TARGETED),
            belief="aura-keeps-targeting" if attached else "checked-only-once",
            why=f"It does stay, but not because it came first. {still}"
            if attached
            else "The target of a spell is checked again on resolution.",
        ),
        option(
            f"It goes to the graveyard. It targets {creature}, which is now illegal.",
            fate(goes),
            targeted(V.TARGETED),
            right=not attached,
            belief="aura-keeps-targeting" if attached else None,
            why=still if attached else f"{aura} doesn’t resolve, and never enters the battlefield.",
        ),
        option(
            f"It goes to the graveyard. It has no target, but {shield} keeps {a}’s Auras off.",
            fate(goes),
            targeted(V.UNTARGETED),
            belief="shield-removes-attachments",
            why="Protection from a quality forbids being enchanted by Auras of that quality. "
            f"{shield.title()} forbids only being targeted, and an Aura targets only while it is "
            "a spell.",
        ),
    ]
    when = f", and it resolves. Then {n}" if attached else f". In response {n}"
    prompt = (
        f"{a} casts {aura} on {creature.whose}{when} {parts.resolves_on(trick, 'it')}, which "
        f"gives the creature {shield}. What happens to {aura}?"
    )
    rules = ("115.1b", SHIELD_REASONS[shield].rule, "303.4c" if attached else "608.3b")
    title = f"{aura} and {trick}"
    return Draft(Form.VERDICT, title, prompt, options, fate, [aura, trick], n, rules)


def _comes_off(piece: Piece, asked: Asked, color: str, protected: Piece) -> Option:
    off = color in piece.card.colors
    why = f"It is {parts.colored(piece.card)}, so protection from {color} ignores it."
    belief = "protection-from-too-much"
    if off:
        own = piece.owner is protected.owner
        belief = "protection-spares-you" if own else "protection-only-targeting"
        fate = "goes to the graveyard" if Use.AURA in piece.card.uses else "becomes unattached"
        excuse = (
            "Protection makes no exception for one’s own." if own else "Being first is no help."
        )
        why = f"It is {parts.colored(piece.card)}, so it {fate}. {excuse}"
    return option(
        f"{piece.whose} comes off.", asked(V.FALLS_OFF), right=off, belief=belief, why=why
    )


@concept(
    "a-well-dressed-angel",
    "Protection and what is attached",
    (V.STAYS, V.FALLS_OFF),
    R.PROTECTION_AURA,
)
def protection_and_auras(stage: Stage, spared: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    trick = stage.hold(
        a,
        stage.draw(
            a, Use.SHIELDS_CREATURE, where=lambda card: CHOSEN_COLOR in parts.guard_of(card)
        ),
    )

    def aura(unlike: tuple[str, ...] = ()) -> Piece:
        owner = stage.one_of(a, n)
        use = Use.HELPFUL if owner is a else Use.HARMFUL
        card = stage.draw(
            owner,
            Use.AURA,
            use,
            where=lambda c: _enters_quietly(c) and c.colors and {*c.colors}.isdisjoint(unlike),
        )
        return stage.put(owner, card)

    pivot = aura()
    rival = aura(pivot.card.colors)
    worn = [pivot, rival, aura(), stage.put(a, stage.draw(a, Use.EQUIPMENT))]
    shrunk = sum(min(0, each.card.boost[1]) for each in worn)
    card = stage.creature(a, own=[trick.card], where=lambda card: card.toughness + shrunk > 0)
    creature = stage.put(a, card)
    stage.put(n, stage.creature(n))
    for each in sorted(worn, key=lambda each: int(each.id[1:])):
        stage.attach(each, creature)
    color = (rival if spared else pivot).card.colors[0]
    stage.play(trick, creature, color)
    asked = [stage.ask("attachment", each) for each in worn]
    options = [_comes_off(*each, color, creature) for each in zip(worn, asked, strict=True)]
    prompt = (
        f"{creature.whose} carries three Auras and an Equipment. {a.they.title()} "
        f"{parts.resolves_on(trick, 'the creature')}, giving it protection from {color}. "
        "State-based actions are about to be checked. Which of these come off?"
    )
    title = f"A well-dressed {creature}"
    return Draft(Form.SELECT, title, prompt, options, asked[0], [trick, pivot], a)
