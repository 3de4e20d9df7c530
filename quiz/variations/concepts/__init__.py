"""The mechanism behind each question of the targeting track, in the track's order."""

from quiz.variations.concepts import abilities, auras, changing, choosing, resolving, shields
from quiz.variations.drafts import Concept

CONCEPTS = {
    each.slug: each
    for module in (choosing, abilities, auras, shields, resolving, changing)
    for each in vars(module).values()
    if isinstance(each, Concept)
}
