"""What each keyword stands for (CR 702), in our own words, which the grammar then reads.

N is the keyword's number, and KIND the words after it. COST is its cost as printed, and PAY the
same as a command. A line that begins "Special:" is a special action, and one that begins "Pays:"
is a way to pay one mana.
"""

# The rules themselves look for these, so they stand for no other text.
BUILT_IN = frozenset(
    (
        *("banding", "deathtouch", "double strike", "first strike", "haste", "indestructible"),
        *("infect", "lifelink", "phasing", "reach", "toxic", "trample", "vigilance", "wither"),
        *("enchant", "hexproof", "protection", "shroud", "changeling", "devoid", "flash"),
        *("daybound", "nightbound", "fuse", "spree", "tiered", "ascend", "start your engines!"),
    )
)

_SORCERY = "Activate only as a sorcery."
_INSTEAD = "You may PAY rather than pay ~'s mana cost."
_INSTEAD_IF = "you may PAY rather than pay ~'s mana cost."
_EXTRA = "As an additional cost to cast ~, you may"
_FROM_GRAVEYARD = "You may cast ~ from your graveyard by"
_ALONE = "PAY rather than paying its mana cost."
_THEN_EXILE = "if ~ would leave the stack, exile it instead."
_NEW_TARGETS = "You may choose new targets for the copies."
_FACE_DOWN = "You may cast ~ face down by paying {3} rather than paying its mana cost."
_EQUIP_A_TOKEN = "creature token, then attach ~ to it."
_EXILED_FROM_GRAVEYARD = "COST, Exile ~ from your graveyard:"
_PARTNER = "~ can be one of two commanders."


def _returns(counter: str) -> str:
    return (
        f"When ~ dies, if ~ had no {counter} counters on it, return it to the battlefield under its"
        f" owner's control with a {counter} counter on it."
    )


def _unblockable(exception: str) -> str:
    return f"~ can't be blocked except by {exception}."


def _short_lived(name: str, end: str) -> str:
    later = f"{end} at the beginning of the next end step"
    return f"{_INSTEAD}\nAs ~ enters, if its {name} cost was paid, {later}."


MEANINGS = {
    "absorb": "If a source would deal damage to ~, prevent N of that damage.",
    "affinity": "~ costs {1} less to cast for each KIND you control.",
    "afflict": "Whenever ~ becomes blocked, defending player loses N life.",
    "afterlife": "When ~ dies, create N 1/1 white and black Spirit creature tokens with flying.",
    "aftermath": "You may cast ~ from your graveyard.\nCast ~ only if ~ is in your graveyard.\n"
    f"As long as ~ was cast from a graveyard, {_THEN_EXILE}",
    "amplify": "As ~ enters, reveal any number of other cards in your hand that share a creature"
    " type with ~. ~ enters with N +1/+1 counters on it for each card revealed this way.",
    "annihilator": "Whenever ~ attacks, defending player sacrifices N permanents.",
    "awaken": _INSTEAD,
    "backup": "When ~ enters, put N +1/+1 counters on target creature.",
    "bargain": f"{_EXTRA} sacrifice an artifact, enchantment, or token.",
    "battle cry": "Whenever ~ attacks, other attacking creatures get +1/+0 until end of turn.",
    "bestow": _INSTEAD,
    "blitz": _short_lived("blitz", "sacrifice ~")
    + '\nAs long as its blitz cost was paid, ~ has haste and "When ~ dies, draw a card."',
    "bloodthirst": "If an opponent was dealt damage this turn, ~ enters with N +1/+1 counters on"
    " it.",
    "bushido": "Whenever ~ blocks or becomes blocked, ~ gets +N/+N until end of turn.",
    "buyback": f"{_EXTRA} PAY.\nAs long as its buyback cost was paid, if ~ would resolve, return it"
    " to its owner's hand instead of putting it anywhere else.",
    "cascade": "When you cast ~, exile cards from the top of your library until you exile a nonland"
    " card with mana value less than ~'s mana value. You may cast it without paying its mana cost."
    " Put the rest on the bottom in a random order.",
    "casualty": f"{_EXTRA} sacrifice a creature with power N or greater.\n"
    f"When you cast ~, if its casualty cost was paid, copy it. {_NEW_TARGETS}",
    "champion": "When ~ enters, sacrifice ~ unless you exile another KIND you control.\n"
    "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's"
    " control.",
    "choose a background": _PARTNER,
    "cleave": _INSTEAD,
    "conspire": f"{_EXTRA} tap two untapped creatures you control that share a color with ~.\n"
    f"When you cast ~, if its conspire cost was paid, copy it. {_NEW_TARGETS}",
    "convoke": "Pays: Tap an untapped creature you control",
    "crew": "Tap any number of other untapped creatures you control with total power N or greater:"
    " ~ becomes an artifact creature until end of turn.",
    "cumulative upkeep": "At the beginning of your upkeep, if ~ is on the battlefield, put an age"
    " counter on ~. Sacrifice ~ unless you PAY for each age counter on ~.",
    "cycling": "COST, Discard ~: Draw a card.",
    "dash": _short_lived("dash", "return ~ to its owner's hand")
    + "\nAs long as its dash cost was paid, ~ has haste.",
    "decayed": "~ can't block.\nWhen ~ attacks, sacrifice ~ at end of combat.",
    "defender": "~ can't attack.",
    "delve": "Pays: Exile a card from your graveyard",
    "dethrone": "Whenever ~ attacks a player with the most life or tied for most life, put a +1/+1"
    " counter on ~.",
    "devour": "As ~ enters, you may sacrifice any number of creatures. ~ enters with N +1/+1"
    " counters on it for each creature sacrificed this way.",
    "disguise": f"{_FACE_DOWN}\nSpecial: COST: Turn ~ face up.",
    "disturb": f"You may cast ~ from your graveyard transformed by {_ALONE}",
    "doctor's companion": _PARTNER,
    "dredge": "As long as ~ is in your graveyard and there are N or more cards in your library, if"
    " you would draw a card, instead you may mill N cards and put ~ into your hand.",
    "echo": "At the beginning of your upkeep, if ~ is new since your last upkeep, sacrifice ~"
    " unless"
    " you PAY.",
    "embalm": f"{_EXILED_FROM_GRAVEYARD} Create a token that's a copy of ~, except it's white,"
    " it's a"
    f" Zombie in addition to its other types, and it has no mana cost. {_SORCERY}",
    "emerge": "You may PAY and sacrifice a creature rather than pay ~'s mana cost.\n~ costs {X}"
    " less"
    " to cast if its emerge cost was paid, where X is the sacrificed creature's mana value.",
    "entwine": f"{_EXTRA} PAY.",
    "equip": f"COST: Attach ~ to target KIND you control. {_SORCERY}",
    "escape": f"{_FROM_GRAVEYARD} {_ALONE}",
    "eternalize": f"{_EXILED_FROM_GRAVEYARD} Create a token that's a copy of ~, except it's a 4/4,"
    " it's black, it's a Zombie in addition to its other types, and it has no mana cost."
    f" {_SORCERY}",
    "evoke": f"{_INSTEAD}\nWhen ~ enters, if its evoke cost was paid, its controller sacrifices"
    " it.",
    "evolve": "Whenever a creature you control enters, if its power is greater than ~'s power or"
    " its"
    " toughness is greater than ~'s toughness, put a +1/+1 counter on ~.",
    "exalted": "Whenever a creature you control attacks alone, it gets +1/+1 until end of turn.",
    "exploit": "When ~ enters, you may sacrifice a creature.",
    "extort": "When you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life,"
    " then you gain that much life.",
    "fabricate": "When ~ enters, you may put N +1/+1 counters on ~. If you don't, create N 1/1"
    " colorless Servo artifact creature tokens.",
    "fading": "~ enters with N fade counters on it.\nAt the beginning of your upkeep, remove a fade"
    " counter from ~. If you can't, sacrifice ~.",
    "fear": _unblockable("artifact creatures and black creatures"),
    "firebending": "Whenever ~ attacks, add N {R}. Until end of combat, you don't lose that mana as"
    " steps and phases end.",
    "flanking": "Whenever ~ becomes blocked by a creature without flanking, that creature gets"
    " -1/-1"
    " until end of turn.",
    "flashback": f"{_FROM_GRAVEYARD} {_ALONE}\nAs long as its flashback cost was paid,"
    f" {_THEN_EXILE}",
    "flying": _unblockable("creatures with flying or reach"),
    "for mirrodin!": f"When ~ enters, create a 2/2 red Rebel {_EQUIP_A_TOKEN}",
    "foretell": "Special: {2}: Exile ~ from your hand face down. It becomes foretold. Activate only"
    " during your turn.\nAs long as ~ is foretold and it's a later turn, you may cast ~ from"
    f" exile by {_ALONE}",
    "fortify": f"COST: Attach ~ to target land you control. {_SORCERY}",
    "frenzy": "Whenever ~ attacks and isn't blocked, ~ gets +N/+0 until end of turn.",
    "graft": "~ enters with N +1/+1 counters on it.\nWhenever another creature enters, if ~ has a"
    " +1/+1 counter on it, you may move a +1/+1 counter from ~ onto that creature.",
    "harmonize": f"{_FROM_GRAVEYARD} PAY and tap up to one untapped creature you control rather"
    " than"
    " paying its mana cost.\n~ costs {X} less to cast if its harmonize cost was paid, where X is"
    " the"
    " tapped creature's power.\nAs long as its harmonize cost was paid,"
    f" {_THEN_EXILE}",
    "demonstrate": "When you cast ~, you may copy it. If you do, an opponent of your choice also"
    " copies it.",
    "haunt": "When ~ is put into a graveyard from the stack, exile it haunting target creature.\n"
    "When ~ dies, exile it haunting target creature.",
    "gravestorm": "When you cast ~, copy it for each permanent that died this turn."
    f" {_NEW_TARGETS}",
    "hideaway": "When ~ enters, look at the top N cards of your library, exile one of them face"
    " down, then put the rest on the bottom in a random order.",
    "horsemanship": _unblockable("creatures with horsemanship"),
    "impending": f"{_INSTEAD}\nIf its impending cost was paid, ~ enters with N time counters on"
    " it.\n"
    "As long as its impending cost was paid and ~ has a time counter on it, ~ isn't a creature.\n"
    "At the beginning of your end step, if its impending cost was paid and ~ has a time counter on"
    " it, remove a time counter from ~.",
    "improvise": "Pays: Tap an untapped artifact you control",
    "ingest": "Whenever ~ deals combat damage to a player, that player exiles the top card of their"
    " library.",
    "intimidate": _unblockable("artifact creatures and creatures that share a color with ~"),
    "job select": f"When ~ enters, create a 1/1 colorless Hero {_EQUIP_A_TOKEN}",
    "jump-start": f"{_FROM_GRAVEYARD} discarding a card in addition to paying its other costs.\n"
    f"As long as its jump-start cost was paid, {_THEN_EXILE}",
    "kicker": f"{_EXTRA} PAY.",
    "landwalk": "~ can't be blocked as long as defending player controls a KIND.",
    "level up": f"COST: Put a level counter on ~. {_SORCERY}",
    "living metal": "During your turn, ~ is an artifact creature in addition to its other types.",
    "living weapon": f"When ~ enters, create a 0/0 black Phyrexian Germ {_EQUIP_A_TOKEN}",
    "madness": "If you would discard ~, exile it instead of putting it anywhere else.\nWhen ~ is"
    f" exiled from your hand, if ~ was discarded this way, you may cast ~ by {_ALONE} If you don't,"
    " put ~ into your graveyard.",
    "mayhem": "As long as you discarded ~ this turn, you may cast ~ from your graveyard by"
    f" {_ALONE}",
    "megamorph": f"{_FACE_DOWN}\nSpecial: COST: Turn ~ face up and put a +1/+1 counter on ~.",
    "melee": "Whenever ~ attacks, ~ gets +1/+1 until end of turn for each opponent you attacked"
    " this"
    " combat.",
    "menace": _unblockable("two or more creatures"),
    "mentor": "Whenever ~ attacks, put a +1/+1 counter on target attacking creature with lesser"
    " power.",
    "mobilize": "Whenever ~ attacks, create N tapped and attacking 1/1 red Warrior creature tokens."
    " Sacrifice them at the beginning of the next end step.",
    "modular": "~ enters with N +1/+1 counters on it.\nWhen ~ dies, you may put a +1/+1 counter on"
    " target artifact creature for each +1/+1 counter on ~.",
    "morph": f"{_FACE_DOWN}\nSpecial: COST: Turn ~ face up.",
    "more than meets the eye": f"You may cast ~ converted by {_ALONE}",
    "multikicker": f"{_EXTRA} PAY any number of times.",
    "mutate": _INSTEAD,
    "myriad": "Whenever ~ attacks, for each opponent other than defending player, you may create a"
    " token copy of ~ that attacks that player, and exile it at end of combat.",
    "ninjutsu": "COST, Reveal ~ from your hand, Return an unblocked creature you control to its"
    " owner's hand: Put ~ from your hand onto the battlefield tapped and attacking.",
    "offspring": f"{_EXTRA} PAY.\nWhen ~ enters, if its offspring cost was paid, create a token"
    " that's a copy of ~, except it's 1/1.",
    "outlast": f"COST, {{T}}: Put a +1/+1 counter on ~. {_SORCERY}",
    "overload": _INSTEAD,
    "partner": _PARTNER,
    "partner with": f"{_PARTNER}\nWhen ~ enters, target player may search their library for a card"
    " named KIND, reveal it, put it into their hand, then shuffle.",
    "persist": _returns("-1/-1"),
    "plot": f"Special: COST: Exile ~ from your hand. It becomes plotted. {_SORCERY}",
    "poisonous": "Whenever ~ deals combat damage to a player, that player gets N poison counters.",
    "prototype": _INSTEAD,
    "provoke": "Whenever ~ attacks, you may have target creature defending player controls block ~"
    " this combat if able. If you do, untap that creature.",
    "prowess": "Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn.",
    "rampage": "Whenever ~ becomes blocked, ~ gets +N/+N until end of turn for each creature"
    " blocking ~ beyond the first.",
    "ravenous": "~ enters with X +1/+1 counters on it.\nWhen ~ enters, if X is 5 or more, draw a"
    " card.",
    "rebound": "As long as ~ was cast from your hand, if ~ would resolve, exile it instead of"
    " putting"
    " it anywhere else and you may cast ~ from exile without paying its mana cost at the beginning"
    " of your next upkeep.",
    "reconfigure": f"COST: Attach ~ to another target creature you control. {_SORCERY}\n"
    "COST: Unattach ~. Activate only if ~ is attached to a creature and only as a sorcery.\n"
    "As long as ~ is attached to a permanent, ~ isn't a creature.",
    "recover": "When a creature is put into your graveyard from the battlefield, you may PAY. If"
    " you"
    " do, return ~ from your graveyard to your hand. Otherwise, exile ~.",
    "reinforce": "COST, Discard ~: Put N +1/+1 counters on target creature.",
    "renown": "When ~ deals combat damage to a player, if ~ isn't renowned, put N +1/+1 counters on"
    " ~ and ~ becomes renowned.",
    "replicate": f"{_EXTRA} PAY any number of times.\nWhen you cast ~, if its replicate cost was"
    f" paid, copy it for each time its replicate cost was paid. {_NEW_TARGETS}",
    "retrace": f"{_FROM_GRAVEYARD} discarding a land card in addition to paying its other costs.",
    "riot": "As ~ enters, you may put a +1/+1 counter on ~. If you don't, ~ gains haste.",
    "saddle": "Tap any number of other untapped creatures you control with total power N or"
    " greater:"
    f" ~ becomes saddled until end of turn. {_SORCERY}",
    "scavenge": f"{_EXILED_FROM_GRAVEYARD} Put X +1/+1 counters on target creature, where X is ~'s"
    f" power. {_SORCERY}",
    "shadow": f"{_unblockable('creatures with shadow')}\n~ can block only creatures with shadow.",
    "skulk": "~ can't be blocked by creatures with greater power.",
    "sneak": "During your declare blockers step, you may PAY and return an unblocked creature you"
    " control to its owner's hand rather than pay ~'s mana cost.\nIf its sneak cost was paid, ~"
    " enters tapped and attacking.\nIf its sneak cost was paid, you may cast ~ as though it had"
    " flash.",
    "soulshift": "When ~ dies, you may put target Spirit card with mana value N or less from your"
    " graveyard into your hand.",
    "spectacle": f"If an opponent lost life this turn, {_INSTEAD_IF}",
    "split second": "As long as ~ is on the stack, each player can't cast other spells or"
    " activate abilities that aren't mana abilities.",
    "squad": f"{_EXTRA} PAY any number of times.\nWhen ~ enters, if its squad cost was paid, create"
    " a token that's a copy of ~ for each time its squad cost was paid.",
    "station": "Tap another untapped creature you control: Put X charge counters on ~, where X is"
    f" the tapped creature's power. {_SORCERY}",
    "storm": f"When you cast ~, copy it for each spell cast before it this turn. {_NEW_TARGETS}",
    "sunburst": "If ~ is a creature, ~ enters with a +1/+1 counter on it for each color of mana"
    " spent to cast it. Otherwise, ~ enters with a charge counter on it for each color of mana"
    " spent"
    " to cast it.",
    "surge": f"If you've cast a spell this turn, {_INSTEAD_IF}",
    "suspend": "Special: COST: Exile ~ from your hand with N time counters on it. Activate only if"
    " you could cast ~.\nAt the beginning of your upkeep, if ~ is suspended, remove a time counter"
    " from ~.\nWhen the last time counter is removed from ~, if ~ is exiled, you may play ~ without"
    " paying its mana cost. If you do, it gains haste for as long as you control it.",
    "teamwork": f"{_EXTRA} tap any number of creatures you control with total power N or more.",
    "training": "Whenever ~ and at least one other creature with greater power attack, put a +1/+1"
    " counter on ~.",
    "transmute": "COST, Discard ~: Search your library for a card with the same mana value as ~,"
    f" reveal it, put it into your hand, then shuffle. {_SORCERY}",
    "typecycling": "COST, Discard ~: Search your library for a KIND card, reveal it, put it into"
    " your hand, then shuffle.",
    "umbra armor": "If enchanted permanent would be destroyed, instead remove all damage from it"
    " and"
    " destroy ~.",
    "undaunted": "~ costs {1} less to cast for each opponent you have.",
    "undying": _returns("+1/+1"),
    "unearth": "COST: Put ~ from your graveyard onto the battlefield. It gains haste. Then exile it"
    " at the beginning of the next end step. If it would leave the battlefield, instead exile it."
    f" {_SORCERY}",
    "unleash": "As ~ enters, you may put a +1/+1 counter on ~.\n"
    "As long as ~ has a +1/+1 counter on it, ~ can't block.",
    "vanishing": "~ enters with N time counters on it.\nAt the beginning of your upkeep, if ~ has a"
    " time counter on it, remove a time counter from ~.\nWhen the last time counter is removed from"
    " ~, sacrifice ~.",
    "ward": "When ~ becomes the target of a spell or ability that an opponent controls, counter"
    " that spell or ability unless that player PAY.",
    "transfigure": "COST, Sacrifice ~: Search your library for a creature card with the same mana"
    " value as ~, put it onto the battlefield, then shuffle. Activate only as a sorcery.",
    "warp": f"You may cast ~ from your hand by {_ALONE}\nAs ~ enters, if its warp cost was paid,"
    " exile ~ at the beginning of the next end step.\nAs long as its warp cost was paid and it's a"
    " later turn,"
    " you may cast ~ from exile.",
    "web-slinging": "You may PAY and return a tapped creature you control to its owner's hand"
    " rather"
    " than pay ~'s mana cost.",
}
