"""Hexproof, shroud, protection and ward."""

from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import AT_ANY_CREATURE, REMOVAL
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, says, select, verdict
from quiz.variations.scenarios import Scenario
from rules.cards import COLORS
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

_SYMBOLS = {color: f"{{{letter}}}" for letter, color in COLORS.items()}


@concept("giant-growth-among-friends", "Hexproof and shroud", R.SHROUD)
def own_spell(s: Scenario, hexproof: bool) -> Draft:
    a, n = s.players
    others = [
        s.put(a, s.one_of(Use.HEXPROOF, Use.SHROUD)),
        s.put(n, s.one_of(Use.HEXPROOF, Use.HEXPROOF, Use.SHROUD)),
        s.put(s.one_of(a, n)),
        s.put(n, s.one_of(Use.PLAIN_CREATURE, Use.WARD)),
    ]
    it = s.put(a, Use.HEXPROOF if hexproof else Use.SHROUD)
    s.cast(spell := s.hold(a, (Use.HELPFUL, *AT_ANY_CREATURE)))
    prompt = f"{a} is casting {spell}, and isn’t sure of {a.their} choices. What can it target?"
    beliefs = parts.misjudging(spell, [it, *others])
    return parts.its_targets(s, spell, prompt, beliefs, deciding=[spell, it])


@concept(
    "aiming-at-silver-knight", "Protection and abilities", R.PROTECTION, verdicts=parts.LEGALITY
)
def protection_and_sources(s: Scenario, other_color: bool) -> Draft:
    a, n = s.players
    it, _ = s.put(n, Use.PROTECTION), s.put(n)
    color = parts.protected_from(it.card)
    sources = [s.put(a, Use.ACTIVATED, where=lambda c: color not in c.colors)]
    sources += [s.put(a, Use.ACTIVATED) for _ in range(2)]
    sources += [s.put(a, Use.ACTIVATED, where=lambda c: (color in c.colors) != other_color)]
    options = []
    for source in sources:
        card, asked = source.card, s.ask_activating(source, it)
        if color in card.colors:
            belief = "source-gone-no-color" if card.sacrifices else "abilities-have-no-color"
        else:
            belief = (
                "mana-gives-color"
                if _SYMBOLS[color] in card.ability
                else "protection-from-too-much"
            )
        options.append(says(f"The ability of {source}.", asked(V.LEGAL), belief=belief))
    prompt = f"{a} has four permanents with abilities that target, all ready to use, and plenty "
    prompt += f"of mana. Which of those abilities can target {it.whose}?"
    return select(prompt, asked, *options, title=f"Aiming at {it}", deciding=[it, sources[-1]])


@concept(
    "abrupt-decay-and-ward",
    "Ward",
    R.WARD,
    R.CANT_BE_COUNTERED,
    lesson="Ward doesn’t add to a spell’s cost or limit its targets. It triggers on targeting, "
    "and counters the spell unless it is paid. If it can’t be countered, ward does nothing.",
)
def ward(s: Scenario, first: bool) -> Draft:
    a, n = s.players
    it = s.put(n, Use.WARD)
    s.bystanders()
    use = s.random.sample((Use.UNCOUNTERABLE, Use.HARMFUL, Use.SWEEPER), 2)[first]
    if use is Use.SWEEPER:
        s.cast(spell := s.hold(a, use))
    else:
        where = parts.can_be_countered if use is Use.HARMFUL else None
        s.cast(spell := s.spell_for(a, use, *REMOVAL, on=it, where=where), it)
    warded, choice = s.ask("ward", spell, "What ward does"), s.ask("choice", spell, "The casting")
    swept, sure = use is Use.SWEEPER and "choosing-is-targeting", use is Use.UNCOUNTERABLE
    return verdict(
        f"{a} casts {spell} against {it.whose}, and doesn’t mean to pay any more than its cost. "
        f"{n} objects. What is your ruling?",
        warded,
        says(
            f"Ward triggers, and counters {spell} unless it is paid.",
            warded(V.COUNTERS_UNLESS_PAID),
            belief=swept or "ward-isnt-countering",
        ),
        says(
            f"Ward triggers, but it isn’t able to counter {spell}.",
            warded(V.CANNOT_COUNTER),
            belief=swept or "ward-is-harmless",
        ),
        says(
            f"Ward doesn’t trigger at all for a spell like {spell}.",
            warded(V.NO_TRIGGER),
            belief="ward-skips-uncounterable" if sure else "ward-is-harmless",
        ),
        says(
            f"Ward has to be paid in order to cast {spell} like that.",
            choice(V.ILLEGAL),
            belief="ward-stops-targeting",
            why="Ward is never part of a spell’s cost.",
        ),
    )


@concept(
    "councils-judgment-on-the-stack",
    "Which spells target",
    R.NO_TARGET_WORD,
    verdicts=(V.UNTARGETED, V.TARGETED),
)
def no_target(s: Scenario, sweeps: bool) -> Draft:
    a, n = s.players
    # A sentence that isn't understood might reach other creatures than the target.
    spell = (
        s.hold(a, Use.SWEEPER)
        if sweeps
        else s.hold(
            a,
            (Use.HARMFUL, *AT_ANY_CREATURE),
            where=lambda c: parts.can_be_countered(c) and not c.does(Verb.OTHER),
        )
    )
    trick = s.hold(n, Use.SHIELDS_CREATURE, where=lambda card: parts.granted(card) == "hexproof")
    hidden, warded, plain = (
        s.put(n, Use.HEXPROOF),
        s.put(n, Use.WARD),
        s.creature(n, target_of=[trick]),
    )
    aims = not sweeps
    targeted = s.ask("targeted", spell, f"Whether {spell} is targeted")
    choice = s.ask_casting(spell, f"{spell} against {hidden}", *[hidden] * aims)
    ward = s.ask_casting(spell, f"{spell} against {warded}", *[warded] * aims, ask="ward")
    then = s.supposing(lambda: s.cast(spell, *[plain] * aims), lambda: s.play(trick, plain))
    fate = s.ask("resolution", spell, f"{spell} after {trick}", then=then)
    saved = f"If {a} uses it against {plain}, and {n} tries to save that with {trick}, {spell}"
    # Each point is put either way round, so that the options aren't all true or all false.
    points = [
        {
            f"{spell} is a targeted spell.": targeted(V.TARGETED),
            f"{spell} isn’t a targeted spell.": targeted(V.UNTARGETED),
        },
        {
            f"Hexproof keeps {spell} from affecting {hidden}.": choice(V.ILLEGAL, R.HEXPROOF),
            f"{spell} can affect {hidden} despite hexproof.": choice(V.LEGAL),
        },
        {
            f"Using {spell} against {warded} triggers ward.": ward(V.COUNTERS_UNLESS_PAID),
            f"{spell} can affect {warded} without triggering ward.": ward(V.NO_TRIGGER),
        },
        {
            f"{saved} doesn’t resolve.": fate(V.FIZZLES),
            f"{saved} still resolves.": fate(V.RESOLVES),
        },
    ]
    belief = "choosing-is-targeting" if sweeps else "target-word-overlooked"
    why = "An instant or sorcery targets only where it says “target”."
    options = [says(*s.one_of(*each.items()), belief=belief, why=why) for each in points]
    prompt = (
        f"{a} holds {spell}, and wants to use it against {n}’s creatures. Which of these are true?"
    )
    return select(prompt, targeted, *options, deciding=[spell, hidden], viewpoint=n)
