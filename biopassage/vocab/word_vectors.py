"""Small vectors for stems, learned from unlabelled articles: stems that share sentences lie close together."""

from collections.abc import Collection
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from biopassage.model.folders import Model
from biopassage.model.parts import open_part

PART, FORMAT = "word-vectors.sqlite", 1
Vectors = NDArray[np.float32]


def unit(vectors: Vectors) -> Vectors:
    """Scaled to length one along the last axis. A zero vector stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Vectors = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled


class WordVectors:
    """A stem is looked up by its row. Row -1 stands for every unknown stem, stop words among them."""

    def __init__(self, model: Model) -> None:
        self.part = open_part(model.path(PART), FORMAT)
        self.stems = self.part.value("stems", list[str])
        self._rows = dict(zip(self.stems, range(len(self.stems)), strict=True))
        self._quantised = self.part.array("vectors")
        self.idf: Vectors = self.part.array("idf").astype(np.float32)
        """By row: the log of how many paragraphs there are for each that has the stem."""

    def rows(self, stems: Collection[str]) -> NDArray[np.intp]:
        return np.fromiter(map(self._rows.get, stems, repeat(-1)), np.intp, len(stems))

    def vectors(self, rows: NDArray[np.intp]) -> Vectors:
        """Unit vectors, and zeros for unknown stems."""
        return unit(self._quantised[rows].astype(np.float32))

    def embed(self, stems: Collection[str]) -> Vectors:
        """The direction of a text, in which rare stems count for more."""
        rows = self.rows(stems)
        return unit(self.idf[rows] @ self.vectors(rows))
