"""Put card text in the one form that the grammar reads."""

import re
from functools import partial

from rules.caching import bounded
from rules.cards import straighten
from rules.text import vocabulary
from rules.text.words import is_known

_REMINDER = re.compile(r" ?\([^()]*\)")
_SELF = re.compile(rf"\b[Tt]his (?:{vocabulary.SELF_NOUNS})\b")
_NOT_A_NAME = {"The", "A", "An", "Target", "Destroy", "Exile", "Return", "Counter", "Choose"}


def _own_names(name: str, legendary: bool) -> list[str]:
    """A legendary card may call itself by a part of its name (CR 201.5c)."""
    names = [name]
    if legendary:
        words = name.split(",")[0].split()
        names += [" ".join(words[:length]) for length in range(len(words), 0, -1)]
        names += words[-1:] if "," not in name else []
    usable = (each for each in names[1:] if each[0].isupper() and each.split()[-1][0].isupper())
    return [name, *(each for each in usable if each not in _NOT_A_NAME and not is_known(each))]


@bounded(16384, size=2_000_000)
def simplify(text: str, name: str | None = None, type_line: str = "") -> str:
    """No reminder text or curly quotes, and ~ wherever the card speaks of itself."""
    text = _REMINDER.sub("", straighten(text)).replace("\r", "")
    if name:
        name = straighten(name).removeprefix("A-")
        legendary = "Legendary" in type_line or "," in name
        for own in dict.fromkeys(_own_names(name, legendary)):
            if own in text:
                text = re.sub(
                    rf"(?<![\w-]){re.escape(own)}(?![\w-])",
                    partial(_self_if_meant, full=own == name),
                    text,
                )
    return re.sub(r"[ \t]+", " ", _SELF.sub("~", text)).strip()


def _self_if_meant(match: re.Match[str], full: bool) -> str:
    before, after = match.string[: match.start()], match.string[match.end() :]
    # The same word may be a subtype ("target Assembly-Worker") or a verb ("Regenerate target").
    as_kind = re.search(
        r"(?i)\b(?:target|an?|another|other|each|all|attacking|blocking|\d/\d|non-?|and/or) $",
        before,
    ) or re.match(r" (?:creatures?|cards?|planeswalkers?|spells?|tokens?|you control)\b", after)
    as_verb = re.search(r"(?:^|[\n•.:—] ?)$", before) and re.match(
        r" (?:target|all|up to)\b", after
    )
    longer = not full and (
        re.match(r",? [A-Z]|'s [A-Z]", after) or re.search(r"(?:named|[a-z] [A-Z]\w+) $", before)
    )
    return match[0] if as_kind or as_verb or longer else "~"


def without_brackets(text: str, cleaved: bool) -> str:
    """CR 702.148a: paying the cleave cost removes the words in square brackets."""
    if "Cleave" not in text:
        return text
    return re.sub(r" ?\[[^\]]*\]", "", text) if cleaved else re.sub(r"[\[\]]", "", text)


def overloaded(text: str) -> str:
    """CR 702.96a."""
    return re.sub(r"\b([Tt])arget\b", lambda match: "Each" if match[1] == "T" else "each", text)


def prototype(text: str) -> tuple[str, str, str] | None:
    """The mana cost, power and toughness of the inset frame (CR 718.1)."""
    found = re.search(r"Prototype ((?:\{\w+\})+) — (\d+)/(\d+)", text)
    return (found[1], found[2], found[3]) if found else None


def as_a_creature(text: str) -> str:
    """What the power and toughness box of a station card says (CR 721.2b), if it is one."""
    symbols = re.findall(r"^(\d+)\+ \| ", text, re.MULTILINE)
    return f"{symbols[-1]}+ | ~ is a creature in addition to its other types." if symbols else ""


def set_quotes_aside(text: str, quotes: list[str]) -> str:
    """Put §0, §1 and so on in place of quoted abilities, which are added to `quotes`."""

    def set_aside(match: re.Match[str]) -> str:
        quoted = re.sub(r"(?<![\w~])'(.+?)'(?!\w)", r'"\1"', match[1].rstrip(","))
        # That name is the giver's, and ~ would be taken for whatever has the ability.
        quoted = quoted.replace("named ~", "named as its giver is")
        # A token's abilities call it by its name (CR 201.5).
        token = re.search(rf"[Cc]reate ({vocabulary.NAME}), an? legendary", text[: match.start()])
        quotes.append(quoted.replace(token[1], "~") if token else quoted)
        return f"§{len(quotes) - 1}{match[1][-1] if match[1][-1] in '.,' else ''}"

    return re.sub(r'"([^"\n]+)"', set_aside, re.sub("[§@]", "", text))


def readable(words: str) -> str:
    """Words of a text without the marks that stand in for names, targets and quotations."""
    marks = {"~": "this card", "@": "the target", "§": "an ability"}
    return re.sub(r"~|[@§]\d+", lambda match: marks[match[0][0]], words)


def worded(words: str, name: str | None) -> str:
    """An ability as a record may quote it."""
    words = re.sub(r"[@§]\d+", lambda match: readable(match[0]), words).replace(
        "~", name or "this card"
    )
    return words[:1].upper() + words[1:]


def trigger_condition(words: str) -> str:
    """As far as the first comma that ends a clause, to be shown."""
    return re.split(r", (?![A-Z]|(?:\S+, )*(?:and/)?or )|\n", words, maxsplit=1)[0]
