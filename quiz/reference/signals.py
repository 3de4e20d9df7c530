from django.dispatch import Signal

# Sent by a rule's page with `request` and `numbers`: the rule and its subrules. A receiver returns
# the questions tied to any of them that this visitor may study. The page reads each one's `title`
# and `get_absolute_url()`.
find_questions = Signal()

# Sent, with no arguments, inside the transaction of an import that changed rules or cards.
# A receiver may return sentences, which the command prints.
official_data_loaded = Signal()
