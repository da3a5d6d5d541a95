"""Choosing each GO term's Informative Terms by a χ² test of its support against the background."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from biopassage.query.go_paper.informative import InformativeTerms
from biopassage.query.go_paper.naive_bayes import Floats
from biopassage.training.go_paper.counting import GramCounts
from biopassage.training.go_paper.settings import PaperSettings
from biopassage.vocab.ontology import GO_ROOTS


def chi_square(in_support: Floats, in_background: Floats, support_size: float, background_size: float) -> Floats:
    """Of the 2×2 table of this gram and all others, in the support and the background; 0 unless it is enriched."""
    size, occurrences = support_size + background_size, in_support + in_background
    excess = np.maximum(in_support * background_size - in_background * support_size, 0)
    margins = occurrences * (size - occurrences) * support_size * background_size
    scores: Floats = np.divide(size * excess**2, margins, out=np.zeros(len(excess)), where=margins > 0)
    return scores


class Support:
    """Which documents support which terms, and how strongly."""

    def __init__(self, weights: Sequence[Mapping[str, float]], least_documents: int) -> None:
        sizes = Counter(term for document in weights for term in document)
        self.terms = sorted(term for term in sizes if sizes[term] >= least_documents and term not in GO_ROOTS)
        row_of = {term: row for row, term in enumerate(self.terms)}
        rows = [row_of[term] for document in weights for term in document if term in row_of]
        values = [weight for document in weights for term, weight in document.items() if term in row_of]
        ends = np.cumsum([0, *(len(row_of.keys() & document.keys()) for document in weights)])
        self.weights = sparse.csc_array((values, rows, ends), (len(self.terms), len(weights)), float).tocsr()


def learn_informative_terms(
    counted: GramCounts, support: Support, settings: PaperSettings, floor: int, left_out: Sequence[int] = ()
) -> InformativeTerms:
    """The grams that score above `floor`, learned from all documents but those `left_out`."""
    used = np.ones(len(counted.lengths))
    used[list(left_out)] = 0
    everywhere, whole_size = used @ counted.counts, used @ counted.lengths
    terms: list[str] = []
    columns, scores = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for row, term in enumerate(support.terms):
        entries = slice(*support.weights.indptr[row : row + 2])
        documents, weights = support.weights.indices[entries], support.weights.data[entries]
        documents, weights = documents[used[documents] > 0], weights[used[documents] > 0]
        if len(documents) < settings.least_documents:
            continue
        own, lengths = counted.counts[documents], counted.lengths[documents]
        grams = np.flatnonzero(np.bincount(own.indices) >= settings.least_gram_documents)
        in_support, unweighted = (own.T @ np.column_stack([weights, np.ones(len(weights))]))[grams].T
        found = chi_square(in_support, everywhere[grams] - unweighted, weights @ lengths, whole_size - lengths.sum())
        rounded = np.rint(found).astype(np.int64)
        above = np.flatnonzero(rounded > floor)
        best = above[np.argsort(-rounded[above], kind="stable")][: settings.most_informative_terms]
        if len(best):  # else it is left to its names
            terms.append(term)
            columns.append(grams[best])
            scores.append(rounded[best])
    rows = np.repeat(np.arange(len(terms)), [len(each) for each in columns[1:]])
    return InformativeTerms(terms, counted.grams, rows, np.hstack(columns), np.hstack(scores))
