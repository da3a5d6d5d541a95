"""Choosing which of the scored terms to offer."""

import numpy as np

from biopassage.query.go_suggest.ragged import Numbers, Values
from biopassage.query.go_suggest.terms import TermTable

FLOOR = 0.05
"""No less likely term is offered."""
SURE = 0.25
"""Every term this likely is offered."""

# A guess raises the expected F1 when its chance is above half that F1.
_WORTH_GUESSING, _WORTH_IMPLYING = 0.13, 0.2
_ANCESTOR_WEIGHT = 1 / 5


def choose(table: TermTable, terms: Numbers, chances: Values, eligible: Values) -> Values:
    """Which terms together promise the best F1, counting both the terms themselves and all that they imply.

    So of several doubtful variants of one process, one is offered, since that process is likely in some form.
    """
    ancestors = table.ancestors.take(terms)
    owners, items = np.append(ancestors.owners, np.arange(len(terms))), np.append(ancestors.items, terms)
    nodes, inverse = np.unique(items, return_inverse=True)
    implies = np.zeros((len(terms), len(nodes)))
    implies[owners, inverse] = table.parents.lengths[items] > 0  # the roots say nothing
    true = 1 - np.exp(np.log1p(-chances.clip(max=0.999)) @ implies)
    worth = (true - _WORTH_IMPLYING) * _ANCESTOR_WEIGHT
    chosen: Values = eligible & (chances >= SURE)
    while True:
        gains = chances - _WORTH_GUESSING + implies @ (worth * ~implies[chosen].any(axis=0))
        gains[chosen | ~eligible | (chances < FLOOR)] = 0
        if gains.max() <= 0:
            return chosen
        chosen[gains.argmax()] = True
