"""Changing targets."""

from quiz.bank.content import Option
from quiz.tracks.targeting.concepts import parts
from quiz.tracks.targeting.concepts.parts import LEGALITY
from quiz.variations.cards.effects import Verb
from quiz.variations.cards.profiles import Use
from quiz.variations.drafts import Draft, concept, says, select
from quiz.variations.scenarios import Asked, Object, Scenario
from rules.reasons import Reason as R
from rules.ruling import Verdict as V

_NEW_TARGETS = "choose-new-targets"


def _may(
    s: Scenario, spell: Object, text: str, belief: str, **fields: object
) -> tuple[Asked, Option]:
    asked = s.ask("change", spell, text, **{"how": _NEW_TARGETS} | fields)
    return asked, says(f"{text}.", asked(V.LEGAL), belief=belief)


@concept("swerving-a-doom-blade", "“Change the target”", R.HEXPROOF, verdicts=LEGALITY)
def change_the_target(s: Scenario, casters_own: bool) -> Draft:
    a, n = s.players
    spell, victim = s.hold(a, (Use.HARMFUL, *parts.AT_ANY_CREATURE)), s.put(n)
    it = s.put(a if casters_own else n, Use.HEXPROOF)
    uses = s.random.sample((Use.SHROUD, Use.PROTECTION, Use.PLAIN_CREATURE), 2)
    beliefs = {it: "changer-controls-spell", s.put(a, Use.ARTIFACT): "new-target-need-not-fit"}
    others = [s.put(a, use) for use in uses]
    beliefs |= {each: parts.misjudging(spell, others)[each] for each in others}
    s.cast(spell, victim)
    s.cast(changer := s.hold(n, Use.CHANGES_TARGET), spell)
    s.begin_resolving()
    how = "change-the-targets"
    changes = [
        _may(s, spell, f"Change it to {each.seen_by(n)}", belief, how=how, to=[each])
        for each, belief in beliefs.items()
    ]
    _, leave = _may(s, spell, f"Leave it on {victim}", "change-is-optional", how=how, to=[victim])
    prompt = f"{s.story} As that resolves, which of these may {n} do with the target of {spell}?"
    options = (option for _, option in changes)
    return select(
        prompt, changes[0][0], *options, leave, deciding=[spell, changer, it], viewpoint=n
    )


@concept(
    "redirecting-consume-strength",
    "“Choose new targets”",
    R.HEXPROOF,
    R.KEPT_TARGET,
    verdicts=LEGALITY,
)
def choose_new_targets(s: Scenario, casters_own: bool) -> Draft:
    a, n = s.players
    use = s.one_of(Use.TWO_AT_ONCE, Use.SEVERAL_INSTANCES)
    spell = s.hold(a, (use, Use.CREATURES_ONLY), where=lambda c: len(c.targets) <= 2)
    bounce = s.hold(n, (Use.REMOVAL, Use.CREATURES_ONLY), where=parts.bounces)
    effects = spell.card.effects[: len(spell.card.targets)]
    one, two = (s.put(a if each.helps else n) for each in (effects[0], effects[-1]))
    it, spare = s.put(a if casters_own else n, Use.HEXPROOF), s.put(a)
    s.cast(spell, one, two)
    s.cast(changer := s.hold(n, Use.CHOOSES_NEW_TARGETS), spell)
    may_repeat = use is Use.SEVERAL_INSTANCES and Use.ANOTHER not in spell.card.uses
    gone, keep = s.one_of(one, one, spare), f"keep {one} and change {two} to"
    then = s.supposing(lambda: s.play(bounce, gone))
    asked, shielded = _may(
        s, spell, f"{keep} {it.seen_by(n)}", "changer-controls-spell", to=[one, it]
    )
    others = [
        _may(
            s,
            spell,
            f"{keep} {one} too",
            "targets-must-differ" if may_repeat else "kept-targets-dont-matter",
            to=[one, one],
        ),
        _may(s, spell, "Swap the two targets", "one-at-a-time", to=[two, one])
        if s.one_of(False, use is Use.SEVERAL_INSTANCES)
        else _may(s, spell, "Leave both as they are", "new-targets-all-or-none", to=[one, two]),
        _may(
            s,
            spell,
            f"Having first resolved {bounce} on {gone}, {keep} {spare}",
            "kept-targets-must-be-legal" if gone is one else "new-target-need-not-fit",
            to=[one, spare],
            then=then,
        ),
    ]
    prompt = f"{s.story} When that resolves, which of these may {n} do with the targets of {spell}?"
    options = (option for _, option in others)
    return select(prompt, asked, shielded, *options, deciding=[spell, changer, it], viewpoint=n)


@concept("redirecting-pyrotechnics", "Divided damage", R.DIVISION_FIXED, verdicts=LEGALITY)
def division(s: Scenario, same_shares: bool) -> Draft:
    a, n = s.players
    spell = s.hold(a, Use.DIVIDED, where=lambda card: card.does(Verb.DAMAGE))
    old, new = ([s.creature(each, target_of=[spell]) for _ in range(2)] for each in (n, a))
    total = spell.card.effects[0].amount
    # Largest share first: the same shares in another order could be had by swapping the targets.
    splits = [(total - least, least) for least in range(1, total // 2 + 1)]
    kept, redone, *_ = *s.random.sample(splits, len(splits)), (total, 0)

    def split(shares: tuple[int, int], to: list[Object]) -> str:
        return " and ".join(
            f"{share} to {it}" for share, it in zip(shares, to, strict=True) if share
        )

    def deal(shares: tuple[int, int], *to: Object) -> tuple[Asked, Option]:
        belief = "division-fixes-targets" if shares == kept else "division-is-redone"
        return _may(s, spell, f"Deal {split(shares, [*to])}", belief, to=to, amounts=shares)

    s.cast(spell, *old, shares=kept)
    s.tell(f"{a.they.title()} assigns {split(kept, old)}.")
    s.cast(changer := s.hold(n, Use.CHOOSES_NEW_TARGETS), spell)
    s.begin_resolving()
    asked, turning = deal(kept if same_shares else redone, *new)
    others = [deal(kept, new[1], old[0]), deal(s.one_of(kept, redone), old[1], new[0])]
    prompt = f"{s.story} As that resolves, which of these can {n} have {spell} do instead?"
    options = (option for _, option in others)
    return select(prompt, asked, turning, *options, deciding=[spell, changer], viewpoint=n)
