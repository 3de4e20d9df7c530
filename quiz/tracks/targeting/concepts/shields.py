"""Hexproof, shroud, protection and ward."""

from quiz.bank.content import Form, Option
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import LEGALITY
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept, option
from quiz.variations.stage import Asked, Piece, Stage
from rules.cards import COLORS
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

_LETTERS = {color: letter for letter, color in COLORS.items()}


@concept("giant-growth-among-friends", "Hexproof and shroud", LEGALITY, R.SHROUD)
def own_spell(stage: Stage, hexproof: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    spell = stage.hold(a, stage.draw(a, Use.HELPFUL, Use.CREATURES_ONLY, Use.AT_CREATURE))
    cards = stage.creature(a, Use.HEXPROOF), stage.creature(a, Use.SHROUD)
    pivot = stage.put(a, cards[0] if hexproof else cards[1])
    others = [
        (a, stage.one_of(Use.HEXPROOF, Use.SHROUD)),
        (n, stage.one_of(Use.HEXPROOF, Use.HEXPROOF, Use.SHROUD)),
        (stage.one_of(a, n), Use.PLAIN_CREATURE),
        (n, stage.one_of(Use.PLAIN_CREATURE, Use.WARD)),
    ]
    creatures = [pivot, *(stage.put(who, stage.creature(who, use)) for who, use in others)]
    stage.cast(spell)
    stage.ask("options", spell, f"What {spell} can target")
    prompt = (
        f"{a} is casting {spell}, and says that {a.they} can never remember which keyword is "
        "which. What can it target?"
    )
    options = [parts.pick(each, spell) for each in creatures]
    crux = stage.ask_aiming(spell, pivot)
    return Draft(Form.PICK, f"{spell} among friends", prompt, options, crux, [spell, pivot], a)


def _can_aim(source: Piece, asked: Asked, color: str) -> Option:
    cost = source.card.ability.partition(":")[0]
    why = f"{source} is {parts.colored(source.card)}"
    if color not in source.card.colors:
        belief = "protection-from-too-much"
        if f"{{{_LETTERS[color]}}}" in cost:
            why, belief = f"{why}. The mana in its cost doesn’t make it {color}", "mana-gives-color"
        else:
            why += f", so protection from {color} ignores its ability"
    elif source.card.sacrifices:
        why += ", and it is still there when the target is chosen, since costs are paid afterwards"
        belief = "source-gone-no-color"
    else:
        why += ". The ability isn’t a spell, but protection goes by its source"
        belief = "abilities-have-no-color"
    legal = color not in source.card.colors
    text = f"The ability of {source}."
    return option(text, asked(V.LEGAL), right=legal, belief=belief, why=f"{why}.")


@concept("aiming-at-silver-knight", "Protection and abilities", LEGALITY, R.PROTECTION)
def protection_and_sources(stage: Stage, other_color: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    stopped = stage.draw(a, Use.ACTIVATED, where=lambda card: card.colors)
    card = stage.creature(n, Use.PROTECTION, where=lambda c: c.shield.endswith(stopped.colors))
    knight, color = stage.put(n, card), card.shield.split()[-1]
    free, sure = (stage.draw(a, Use.ACTIVATED, where=lambda c: color not in c.colors) for _ in "12")
    cards = [free if other_color else stopped, sure]
    cards += [stage.draw(a, Use.ACTIVATED) for _ in "12"]
    sources = [stage.put(a, each) for each in cards]
    stage.put(n, stage.creature(n))
    asked = [stage.ask_activating(each, knight) for each in sources]
    options = [_can_aim(*each, color) for each in zip(sources, asked, strict=True)]
    prompt = (
        f"{knight.whose} has {card.shield}. {a} has four permanents with abilities that target, "
        f"all ready to use, and plenty of mana. Which of those abilities can target {knight}?"
    )
    title = f"Aiming at {knight}"
    return Draft(Form.SELECT, title, prompt, options, asked[0], [knight, sources[0]], a)


@concept(
    "abrupt-decay-and-ward",
    "Ward",
    (V.COUNTERS_UNLESS_PAID, V.CANNOT_COUNTER),
    R.CANT_BE_COUNTERED,
    lesson="Ward doesn’t add to a spell’s cost or limit its targets. It is a trigger that counters "
    "the spell unless it is paid, so against a spell that can’t be countered it does nothing.",
)
def ward(stage: Stage, counterable: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    sure = stage.draw(a, Use.UNCOUNTERABLE, Use.HARMFUL, Use.AT_CREATURE)
    card = stage.creature(n, Use.WARD, theirs=[sure])
    usual = stage.draw(
        a,
        Use.HARMFUL,
        Use.AT_CREATURE,
        where=parts.can_be_countered,
        check=lambda spell: stage.fits(card, spell, own=False),
    )
    creature, spell = stage.put(n, card), stage.hold(a, usual if counterable else sure)
    stage.bystanders()
    stage.cast(spell, creature)
    warded = stage.ask("ward", spell, "What ward does")
    choice = stage.ask("choice", spell, "The choice of target")
    cost = card.shield.split()[-1]
    outcome = f"Nothing stops {spell} being countered, so it will be unless {a} pays {cost}."
    if not counterable:
        outcome = f"{spell} says that it can’t be countered, and “can’t” wins. It will resolve."
    options = [
        option(
            f"The target is legal. Ward triggers, and counters {spell} unless {a.they} pays.",
            warded(V.COUNTERS_UNLESS_PAID),
            choice(V.LEGAL),
            right=counterable,
            belief=None if counterable else "ward-isnt-countering",
            why=outcome,
        ),
        option(
            f"The target is legal. Ward triggers, but it isn’t able to counter {spell}.",
            warded(V.CANNOT_COUNTER),
            choice(V.LEGAL),
            right=not counterable,
            belief="ward-is-harmless" if counterable else None,
            why=outcome,
        ),
        option(
            f"The target is legal. Ward doesn’t trigger at all for a spell like {spell}.",
            warded(V.NO_TRIGGER),
            choice(V.LEGAL),
            belief="ward-is-harmless" if counterable else "ward-skips-uncounterable",
            why="Ward triggers for any spell of an opponent’s that targets the creature, whether "
            "or not the spell can be countered.",
        ),
        option(
            f"The target is illegal. {a.they.title()} has to pay for ward in order to choose it.",
            choice(V.ILLEGAL),
            belief="ward-stops-targeting",
            why="Ward isn’t part of the spell’s cost. Anyone may target the creature, and face the "
            "trigger afterwards.",
        ),
    ]
    prompt = (
        f"{a} casts {spell} on {creature.whose}, which has {card.shield}, and doesn’t mean to pay "
        f"any more. {n} objects. What is your ruling?"
    )
    return Draft(Form.VERDICT, f"{spell} and ward", prompt, options, warded, [spell, creature], a)


@concept(
    "councils-judgment-on-the-stack",
    "Which spells target",
    (V.UNTARGETED, V.TARGETED),
    R.NO_TARGET_WORD,
)
def no_target(stage: Stage, sweeps: bool) -> Draft:
    a, n = stage.active, stage.nonactive
    sweeper = stage.draw(a, Use.SWEEPER)
    uses = (Use.HARMFUL, Use.CREATURES_ONLY, Use.AT_CREATURE)
    # A sentence that isn't understood might reach other creatures than the target.
    aimed = stage.draw(
        a, *uses, where=lambda c: parts.can_be_countered(c) and not c.does(Verb.OTHER)
    )
    spell = stage.hold(a, sweeper if sweeps else aimed)
    trick = stage.hold(n, stage.draw(n, Use.SHIELDS_CREATURE, where=_gives_hexproof))
    hidden, warded = (stage.put(n, stage.creature(n, use)) for use in (Use.HEXPROOF, Use.WARD))
    plain = stage.put(n, stage.creature(n, own=[trick.card]))

    def against(creature: Piece) -> list[Piece]:
        return [] if sweeps else [creature]

    targeted = stage.ask("targeted", spell, f"Whether {spell} is targeted")
    choice = stage.ask_casting(spell, f"{spell} against {hidden}", *against(hidden))
    ward = stage.ask_casting(spell, f"{spell} against {warded}", *against(warded), ask="ward")
    then = stage.supposing(
        lambda: stage.cast(spell, *against(plain)), lambda: stage.play(trick, plain)
    )
    fate = stage.ask("resolution", spell, f"{spell} after {trick}", then=then)
    where = " on that creature" * bool(trick.card.targets)
    answered = f"If {a} uses it against {plain} and {n} responds with {trick}{where}, {spell}"
    # Each point is put either way round, so that the options aren't all true or all false.
    points = [
        (
            (f"{spell} is a targeted spell.", targeted(V.TARGETED)),
            (f"{spell} isn’t a targeted spell.", targeted(V.UNTARGETED)),
            "Its text never says “target”." if sweeps else "Its text says “target creature”.",
        ),
        (
            (f"Hexproof keeps {spell} from affecting {hidden}.", choice(V.ILLEGAL, R.HEXPROOF)),
            (f"{spell} can affect {hidden} despite hexproof.", choice(V.LEGAL)),
            "Hexproof stops only targeting, and being affected isn’t being targeted."
            if sweeps
            else f"It would have to target {hidden}, and hexproof forbids that.",
        ),
        (
            (f"Using {spell} against {warded} triggers ward.", ward(V.COUNTERS_UNLESS_PAID)),
            (f"{spell} can affect {warded} without triggering ward.", ward(V.NO_TRIGGER)),
            f"Ward triggers when {warded} becomes a target, and "
            + ("it never does." if sweeps else "it would have to."),
        ),
        (
            (f"{answered} doesn’t resolve.", fate(V.FIZZLES)),
            (f"{answered} still resolves.", fate(V.RESOLVES)),
            "It has no targets to lose." if sweeps else "Its only target would have hexproof.",
        ),
    ]
    ways = stage.one_of((0, 1, 0, 1), (1, 0, 0, 0), (0, 0, 0, 1), (1, 1, 0, 1), (0, 1, 1, 0))
    belief = "choosing-is-targeting" if sweeps else "target-word-overlooked"
    options = [
        option(*point[way], right=bool(way) == sweeps, belief=belief, why=point[2])
        for point, way in zip(points, ways, strict=True)
    ]
    prompt = (
        f"{a} holds {spell}, and wants to use it against {n}’s creatures. {hidden} has "
        f"hexproof, and {warded} has {warded.card.shield}. Which of these are true?"
    )
    title = f"{spell} and well-guarded creatures"
    return Draft(Form.SELECT, title, prompt, options, targeted, [spell, hidden], n)


def _gives_hexproof(card: Profile) -> bool:
    return parts.guard_of(card) == "hexproof"
