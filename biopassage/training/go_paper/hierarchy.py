"""How much a document counts for the ancestors of its terms."""

from collections.abc import Callable, Iterable


class Hierarchy:
    """A document of a descendant weighs 2^-d, where d is the mean length of the paths between the two terms."""

    def __init__(self, parents: Callable[[str], Iterable[str]]) -> None:
        self._parents = parents
        self._paths: dict[str, dict[str, tuple[int, int]]] = {}

    def _paths_up(self, term: str) -> dict[str, tuple[int, int]]:
        """For the term and each ancestor, the number of paths to it and their total length."""
        if term not in self._paths:
            paths = {term: (1, 0)}
            for parent in self._parents(term):
                for ancestor, (count, length) in self._paths_up(parent).items():
                    known_count, known_length = paths.get(ancestor, (0, 0))
                    paths[ancestor] = known_count + count, known_length + length + count
            self._paths[term] = paths
        return self._paths[term]

    def weights(self, terms: Iterable[str]) -> dict[str, float]:
        """A document's weight for its terms and their ancestors. It counts once for each, by its nearest term."""
        weights: dict[str, float] = {}
        for term in terms:
            for ancestor, (count, length) in self._paths_up(term).items():
                weights[ancestor] = max(weights.get(ancestor, 0), 2 ** -(length / count))
        return weights
