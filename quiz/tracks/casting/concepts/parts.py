"""Kinds of card, and ways of asking, that the casting concepts share."""

from quiz.variations.cards.kinds import like, named
from quiz.variations.drafts import Beliefs, Draft, tap
from quiz.variations.scenarios import Object, Scenario
from rules.ruling import Verdict

LAND = named("Plains", "Island", "Swamp", "Mountain", "Forest")
FLASH = like("Ashcoat Bear", "Ambush Viper")
SLOW_CREATURE = like("Grizzly Bears")
SORCERY = like("Divination", "Lava Axe", "Mind Rot", "Tome Scour", "Day of Judgment")
INSTANT = like("Shock", "Giant Growth", "Murder", "Unsummon")
GROWTH = like("Giant Growth")
TAX = like("Thalia, Guardian of Thraben", "Glowrider", "Vryn Wingmare", "Thorn of Amethyst")
REDUCER = like("Goblin Electromancer", "Mocking Sprite")
PINGER = like("Prodigal Pyromancer")
MANA_ROCK = like("Sol Ring")
MANA_CREATURE = like("Llanowar Elves")
PUMPS_ITSELF = like("Frozen Shade", "Shivan Dragon")


def tap_legal(s: Scenario, ask: str, prompt: str, beliefs: Beliefs, *also: Object) -> Draft:
    """Every card that may be cast, or every permanent that may be activated."""
    if ask == "cast":
        s.hand(s.active, 0)  # an unseen card couldn't be judged
    asked = s.ask(ask, "each")
    title = f"{s.active}’s hand" if ask == "cast" else "Abilities at the ready"
    return tap(
        prompt, asked, asked(Verdict.LEGAL), beliefs, deciding=[*beliefs, *also], title=title
    )
