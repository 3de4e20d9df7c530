"""A first draft of a question whose answer is among a ruling's values, and not its verdict.

The wrong options are what the object was on the way through the layers.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from quiz.authoring.phrases import name_of
from quiz.authoring.proposing import MAIN
from quiz.bank import answers
from quiz.bank.claims import holds
from quiz.bank.content import EACH, MOST_OPTIONS, Claim, Form, Option, QuestionContent, Request
from quiz.bank.examining import MOST_PERMANENTS, permanents
from quiz.explaining.writer import why
from records.requests import ASKS, RequestError, ask
from rules.cards import COLORS
from rules.digests import digests
from rules.ruling import Fact, Ruling, Verdict
from rules.ruling import Form as Kind
from rules.state.game import Game
from rules.state.wording import listed

_SAYABLE = (Kind.SIZE, Kind.NUMBER, Kind.COST, Kind.TEXT, Kind.WORDS)
_KINDS = {Form.VERDICT: _SAYABLE, Form.SELECT: (Kind.WORDS,), Form.PICK: (Kind.WORDS, Kind.OBJECTS)}
_NOUNS = {"colors": "colours", "order": "order of effects", "sources": "sources of effects"}


def is_valued(ask_name: str) -> bool:
    """Whether its verdict says no more than that there is an answer."""
    return ask_name in ASKS and ASKS[ask_name].verdicts == (Verdict.DETERMINED,)


def askable(ask_name: str, ruling: Ruling) -> dict[Form, list[str]]:
    """The forms that fit, each with the values that it can ask for."""
    kinds = ASKS[ask_name].values
    found = {}
    for form in sorted(Form, key=lambda each: each is not Form.SIZE):
        wanted = _KINDS.get(form) or (Kind(form.value),)
        names = [name for name in kinds if kinds[name] in wanted and name in ruling.values]
        least = {Form.ORDER: 2, Form.PICK: 1, Form.SELECT: 1}.get(form, 0)
        if names := [name for name in names if len(_parts(ruling.values[name])) >= least]:
            found[form] = names
    return found


def noun(name: str) -> str:
    return _NOUNS.get(name, name.replace("_", " "))


def said(how: str, name: str, value: Fact) -> str:
    """One comparison of a claim, as a sentence without its full stop."""
    parts = [COLORS.get(each, each) if name == "colors" else each for each in _parts(value)]
    words = listed(parts) if parts else "none"
    if how == "equals":
        return f"Its {noun(name)}: {words}"
    return f"Its {noun(name)} {'include' if how == 'has' else 'don’t include'} {words}"


def claims_about(request: str, ask_name: str, ruling: Ruling) -> Iterator[Claim]:
    """What an option might say, truly or not."""
    for name, kind in ASKS[ask_name].values.items():
        if kind in _SAYABLE and name in ruling.values:
            yield from _wholes(request, name, ruling)
            for word in _words(name, ruling) if kind is Kind.WORDS else ():
                yield Claim(request, has={name: (word,)})
                yield Claim(request, lacks={name: (word,)})


def propose(game: Game, record: str, asked: Mapping[str, Any]) -> QuestionContent:
    """Raises `RequestError` if this can't be asked in that form."""
    form, name = Form(asked["form"]), asked.get("value", "")
    about = {"ask": asked["ask"], "object": asked["object"]}
    ruling, it = ask(game, about), name_of(game, asked["object"])
    if name not in askable(asked["ask"], ruling).get(form, ()):
        raise RequestError(f"The engine can’t tell enough about {it} to ask that.")
    request = convert({"label": (it[:1].upper() + it[1:])[:200], **about}, Request)
    fact, tap = ruling.values[name], None
    verb = "are" if isinstance(fact, frozenset) else "is"
    prompt = f"What {verb} the {noun(name)} of {it}?"
    if form.has_choices:
        options = _statements(form, name, ruling)
    elif form is Form.PICK and ASKS[asked["ask"]].values[name] is Kind.WORDS:
        tap = Claim(MAIN, has={name: tuple(_parts(fact))})
        request, options = replace(request, object=EACH), _each(game, about, tap)
        prompt = f"Tap every permanent whose {said('has', name, fact).removeprefix('Its ')}."
    elif form is Form.PICK:
        request, options = replace(request, value=name), _sources(game, _parts(fact), ruling)
        prompt = f"Tap the source of every effect that applies to {it}."
    else:
        request, options = replace(request, value=name), _values(form, name, ruling)
        if form is Form.ORDER:
            prompt = f"In what order do the effects of these first apply to {it}?"
    steps = (*ruling.deciding, *ruling.steps)
    rules = tuple(dict.fromkeys(step.rule for step in steps))[:4]
    lesson = digests().get(rules[0])
    return QuestionContent(
        format=2,
        title=f"A ruling on {it}"[:200],
        topic="Continuous effects",
        level=2 if len(rules) > 2 else 1,
        form=form,
        rules=rules,
        prompt=prompt,
        lesson=lesson.text if lesson else "",
        record=record,
        requests={MAIN: request},
        options=tuple(options[:MOST_OPTIONS]),
        viewpoint=game.entities[asked["object"]].controller,
        tap=tap,
    )


def _parts(value: Fact) -> list[str]:
    if isinstance(value, int | str):
        return [str(value)]
    return sorted(value) if isinstance(value, frozenset) else list(value)


def _history(name: str, ruling: Ruling) -> list[Fact]:
    """That value as it is, and then as it was after each row of the table by layer."""
    earlier: Iterable[Any] = (getattr(row.after, name, None) for row in reversed(ruling.layers))
    known = (each for each in earlier if each not in (None, "") and "?" not in str(each))
    found = (frozenset(each) if isinstance(each, tuple) else each for each in known)
    return list(dict.fromkeys((ruling.values[name], *found)))


def _words(name: str, ruling: Ruling) -> list[str]:
    return list(dict.fromkeys(word for each in _history(name, ruling) for word in _parts(each)))


def _wholes(request: str, name: str, ruling: Ruling) -> Iterator[Claim]:
    for each in _history(name, ruling):
        claimed = each if isinstance(each, int | str) else tuple(_parts(each))
        yield Claim(request, equals={name: claimed})


def _statements(form: Form, name: str, ruling: Ruling) -> list[Option]:
    claims = list(_wholes(MAIN, name, ruling))
    if form is Form.SELECT:
        claims = [Claim(MAIN, has={name: (word,)}) for word in _words(name, ruling)]
    options = []
    for claim in claims:
        right = holds(claim, ruling)
        options.append(Option(right, why(ruling), f"{said(*claim.comparisons[0])}.", (claim,)))
    return options


def _values(form: Form, name: str, ruling: Ruling) -> list[Option]:
    right, *wrong = (answers.of_fact(form, each) for each in _history(name, ruling))
    options = [Option(False, why(ruling), value=each) for each in wrong]
    if form is Form.ORDER:
        turned = answers.BETWEEN.join(reversed(right.split(answers.BETWEEN)))
        options = [Option(False, why(ruling), value=turned)]
    return [Option(True, why(ruling), value=right), *options]


def _sources(game: Game, right: list[str], ruling: Ruling) -> list[Option]:
    ids = dict.fromkeys((*right, *permanents(game.position)))
    return [Option(id_ in right, why(ruling, about=id_), target=id_) for id_ in ids]


def _each(game: Game, about: dict[str, Any], tap: Claim) -> list[Option]:
    ids = permanents(game.position)
    if len(ids) > MOST_PERMANENTS:
        raise RequestError(f"That can be asked of at most {MOST_PERMANENTS} permanents.")
    rulings = {id_: ask(game, about | {"object": id_}) for id_ in ids}
    options = [Option(holds(tap, it), why(it), target=id_) for id_, it in rulings.items()]
    return sorted(options, key=lambda each: (each.target != about["object"], not each.right))
