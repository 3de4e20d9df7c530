"""Activated and triggered abilities."""

from quiz.tracks.targeting.concepts import parts
from quiz.variations.cards.profiles import Profile, Use
from quiz.variations.drafts import Draft, concept
from quiz.variations.scenarios import Scenario
from rules.game.position import Zone
from rules.reasons import Reason as R


@concept(
    "pyromancer-under-fire",
    "Responding to an ability",
    R.LAST_KNOWN_SOURCE,
    R.NEW_OBJECT,
    verdicts=parts.FATE,
)
def source_gone(s: Scenario, at_source: bool) -> Draft:
    a, n = s.players
    source = s.put(a, Use.ACTIVATED, where=lambda card: not card.sacrifices)
    victim = s.put(n, where=source.card.threatens)
    it = source if at_source else victim
    # Nobody destroys their own creature to save it.
    response = s.spell_for(n, Use.REMOVAL, on=it, where=lambda c: at_source or parts.bounces(c))
    s.bystanders()
    s.pay_for(ability := s.ability(source, "activated", victim), source)
    s.play(response, it)
    lost = "ability-dies-with-source"
    return parts.its_fate(
        s, ability, it, still_legal="last-known-target", regardless="abilities-dont-target",
        new_object=lost, illegal=lost if at_source else "same-card-same-object",
        spared_by=R.LAST_KNOWN_SOURCE, deciding=[source, response],
    )  # fmt: skip


@concept("gravedigger-meets-elesh-norn", "When a trigger takes its target", R.ZONE)
def trigger_candidates(s: Scenario, dies: bool) -> Draft:
    a, n = s.players
    shrinker = s.put(n, Use.LOWERS_TOUGHNESS)
    power, toughness = shrinker.card.boost

    def survives(card: Profile) -> bool:
        return card.toughness + toughness > 0

    use = s.one_of(Use.ETB_AT_GRAVEYARD, Use.ETB_AT_CREATURE, Use.ETB_AT_CREATURE)
    alive = [s.put(each, where=survives) for each in s.players]
    own, theirs = (s.put(each, zone=Zone.GRAVEYARD) for each in s.players)
    s.play(source := s.hold(a, use, where=lambda card: survives(card) != dies))
    if dies:
        s.dies(source)
    beliefs = dict.fromkeys((own, theirs, source), "creature-in-any-zone")
    if use is Use.ETB_AT_GRAVEYARD:
        beliefs |= {own: "ability-dies-with-source", theirs: "part-of-the-description"}
    else:
        beliefs |= {alive[0]: "only-the-other-side", source: "source-is-itself"}
    beliefs |= {source: "targets-when-triggered"} if dies else {}
    prompt = (
        f"{source.whose} enters, and its ability triggers. {shrinker.whose} gives the creature "
        f"{power}/{toughness}, {'so it dies at once' if dies else 'but it survives'}. What can "
        "the ability target?"
    )
    return parts.its_targets(s, s.ability(source, "triggered"), prompt, beliefs)


@concept("who-gets-the-axe", "Equip", R.SHROUD)
def equip(s: Scenario, hexproof: bool) -> Draft:
    a, n = s.players
    equipment = s.put(a, Use.EQUIPMENT)
    others = [s.put(a), s.put(a, s.one_of(Use.HEXPROOF, Use.SHROUD, Use.WARD, Use.PROTECTION))]
    it = s.put(a, Use.HEXPROOF if hexproof else Use.SHROUD)
    beliefs = parts.misjudging(equipment, others) | {s.put(n): "part-of-the-description"}
    beliefs[it] = "hexproof-stops-everyone" if hexproof else "no-word-no-target"
    prompt = f"In {a.their} main phase {a} activates the equip ability of {equipment}. Which "
    prompt += f"creatures can {a.they} choose for it?"
    rules = ("115.1e", "702.6a", "702.11b", "702.18a")
    ability = s.ability(equipment, "activated")
    return parts.its_targets(s, ability, prompt, beliefs, deciding=[equipment, it], rules=rules)
