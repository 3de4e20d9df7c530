"""Auras, as spells and as permanents."""

from quiz.tracks.targeting.concepts import parts
from quiz.variations.cards.effects import CHOSEN_COLOR
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept, says, select, verdict
from quiz.variations.scenarios import Object, Scenario
from rules.reasons import Reason as R
from rules.ruling import Verdict as V


def _enters_quietly(aura: Profile) -> bool:
    return Use.ETB not in aura.uses and bool(aura.colors)


def _protects(trick: Profile) -> bool:
    return CHOSEN_COLOR in parts.granted(trick)


@concept("a-home-for-pacifism", "Casting an Aura", R.HEXPROOF, R.PROTECTION)
def aura_spell(s: Scenario, reachable: bool) -> Draft:
    a, n = s.players
    aura = s.hold(a, Use.AURA)
    uses = s.random.sample((Use.HEXPROOF, Use.SHROUD, Use.WARD, Use.PROTECTION), 2)
    others = [s.put(s.one_of(a, n), use) for use in (*uses, Use.PLAIN_CREATURE)]
    if s.one_of(True, False):
        it = s.put(a if reachable else n, Use.HEXPROOF)
    else:
        it = s.put(
            n, Use.PROTECTION, where=lambda c: c.shield.endswith(aura.card.colors) != reachable
        )
    beliefs = parts.misjudging(aura, [it, *others])
    beliefs[s.put(n, Use.ARTIFACT)] = "part-of-the-description"
    s.cast(aura)
    prompt = f"{a} is casting {aura}. Wise or not, what can {a.they} cast it on?"
    return parts.its_targets(s, aura, prompt, beliefs, deciding=[aura, it])


@concept(
    "dead-weight-and-a-trick",
    "A trick against an Aura",
    R.AURA_PERMANENT,
    R.AURA_SPELL_TARGETS,
    lesson="Only the Aura spell targets. Hexproof or shroud gained in response stops it, but once "
    "the Aura is on the battlefield they have nothing to say about it. Protection still does.",
)
def attached_aura(s: Scenario, attached: bool) -> Draft:
    a, n = s.players
    aura = s.hold(a, (Use.AURA, Use.HARMFUL), where=_enters_quietly)
    trick = s.hold(n, Use.SHIELDS_CREATURE, where=s.one_of(parts.hides, _protects, _protects))
    it = s.creature(n, target_of=[trick], where=lambda c: c.toughness > -aura.card.boost[1])
    color = s.one_of(aura.card.colors[0], "red" if "red" not in aura.card.colors else "green")
    s.bystanders()
    s.cast(aura, it)
    if attached:
        s.resolve()
    s.play(trick, it, color)
    fate = s.ask("attachment" if attached else "resolution", aura, f"{aura} on {it}")
    stays, goes = map(fate, (V.STAYS, V.FALLS_OFF) if attached else parts.FATE)
    aimed, unaimed = map(
        s.ask("targeted", aura, f"Whether {aura} targets now"), (V.TARGETED, V.UNTARGETED)
    )
    late = "aura-keeps-targeting" if attached else ""
    kept = "protection-only-targeting" if attached else "no-word-no-target"
    lost = "protection-from-too-much" if _protects(trick.card) else "shield-removes-attachments"
    return verdict(
        f"{s.story} Is {aura} targeting just now, and where does it end up if both pass?",
        fate,
        says(f"It isn’t targeting, and ends up attached to {it}.", stays, unaimed, belief=kept),
        says(
            f"It is targeting, and ends up attached to {it}.",
            stays,
            aimed,
            belief=late or "checked-only-once",
        ),
        says("It is targeting, and ends up in the graveyard.", goes, aimed, belief=late or lost),
        says(
            "It isn’t targeting, and ends up in the graveyard.",
            goes,
            unaimed,
            belief=lost if attached else kept,
        ),
        deciding=[aura, trick],
        viewpoint=n,
        rules=("115.1b", "303.4c" if attached else "608.3b"),
    )


@concept(
    "a-well-dressed-angel",
    "Protection and what is attached",
    R.PROTECTION_AURA,
    R.PROTECTION_EQUIPMENT,
    verdicts=(V.STAYS, V.FALLS_OFF),
)
def protection_and_auras(s: Scenario, spared: bool) -> Draft:
    a, n = s.players
    trick = s.hold(a, Use.SHIELDS_CREATURE, where=_protects)

    def aura(*unlike: str) -> Object:
        owner, use = s.one_of((a, Use.HELPFUL), (n, Use.HARMFUL))
        return s.put(
            owner,
            (Use.AURA, use),
            where=lambda c: _enters_quietly(c) and not {*c.colors} & {*unlike},
        )

    worn = [first := aura(), rival := aura(*first.card.colors), aura(), s.put(a, Use.EQUIPMENT)]
    shrunk = sum(min(0, each.card.boost[1]) for each in worn)
    it, _ = s.creature(a, target_of=[trick], where=lambda c: c.toughness + shrunk > 0), s.put(n)
    for each in s.random.sample(worn, len(worn)):
        s.attach(each, it)
    s.tell(f"{it.whose} carries three Auras and an Equipment.")
    s.play(trick, it, color := (rival if spared else first).card.colors[0])
    asked, options = {each: s.ask("attachment", each) for each in worn}, []
    for each in worn:
        belief = "protection-spares-you" if each.owner is a else "protection-only-targeting"
        belief = belief if color in each.card.colors else "protection-from-too-much"
        options.append(says(f"{each.whose}.", asked[each](V.FALLS_OFF), belief=belief))
    prompt = f"{s.story} State-based actions are about to be checked. Which of these come off?"
    return select(prompt, asked[first], *options, deciding=[trick, first])
