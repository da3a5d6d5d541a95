"""What training knows before it sees any gold: interaction-evidence words, and examples from other articles.

Both are kept in the model, as numbers, so that training on a user's gold needs nothing else.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from biopassage.model.folders import Model
from biopassage.model.parts import Part, open_part
from biopassage.query.methods.asked import PROSE
from biopassage.query.methods.edges import Edges
from biopassage.query.methods.weights import FORMAT, PART
from biopassage.text.analysed import AnalysedArticle
from biopassage.training.fitting import fit_linear
from biopassage.training.methods.examples import Examples, LabelledScene, passage_examples, step_examples
from biopassage.training.methods.labels import Label, annotations_of

STEP_C = 0.5
_WORD_C = 0.05
_FEWEST_ARTICLES = 8
"""A word that fewer articles use is mostly a protein's name."""
_SMALLEST_WEIGHT = 0.02


class Background(NamedTuple):
    words: dict[str, float]
    left: Examples
    right: Examples
    passage: Examples
    sources: dict[str, str]

    def save(self, part: Part) -> None:
        """The words are saved with the weights, and the sources with the part."""
        for name in ("left", "right", "passage"):
            getattr(self, name).save(part, name)
        part.put_value("background sources", self.sources)


def method_background(model: Model) -> Background:
    part = open_part(model.path(PART), FORMAT)
    left, right, passage = (Examples.load(part, name) for name in ("left", "right", "passage"))
    sources = part.value("background sources", dict[str, str])
    return Background(part.value("words", dict[str, float]), left, right, passage, sources)


def learn_background(words: dict[str, float], scenes: Sequence[LabelledScene], sources: dict[str, str]) -> Background:
    """The passages are proposed with edges learned from these same scenes, so nothing here depends on any gold."""
    left, right = step_examples(scenes)
    edges = Edges(*(fit_linear(*steps, c=STEP_C, standardise=False) for steps in (left, right)))
    return Background(words, left, right, passage_examples(scenes, edges, words), sources)


def learn_evidence_words(articles: Iterable[AnalysedArticle]) -> dict[str, float]:
    """Stems' weights for telling the sentences of BioGRID's `PPIevidence` annotations from their articles' others."""
    from scipy.sparse import csr_array

    sentences: list[set[str]] = []
    marked: list[bool] = []
    articles_using: Counter[str] = Counter()
    for article in articles:
        evidence = {
            (number, sentence)
            for annotation, number, span in annotations_of(article.article)
            if span and annotation.infons.get("type") == "PPIevidence" and number in article.by_number
            for sentence in Label(number, *span, "", "").sentences(article.by_number[number])
        }
        prose = [paragraph for paragraph in article.paragraphs if paragraph.kind in PROSE and evidence]
        sentences += [set(stems) for paragraph in prose for stems in paragraph.sentence_stems]
        marked += [(each.number, at) in evidence for each in prose for at in range(len(each.sentences))]
        articles_using.update({stem for paragraph in prose for stem in paragraph.stems})
    common = (stem for stem, count in articles_using.items() if count >= _FEWEST_ARTICLES)
    columns = {stem: at for at, stem in enumerate(sorted(stem for stem in common if stem.isalpha() and len(stem) > 1))}
    rows = [sorted(columns[stem] for stem in stems if stem in columns) for stems in sentences]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    cells = np.array([column for row in rows for column in row], np.int32)
    matrix = csr_array((np.ones(len(cells)), cells, starts), shape=(len(rows), len(columns)))
    weights = fit_linear(matrix, marked, c=_WORD_C).weights.round(2).tolist()
    return {stem: weight for stem, weight in zip(columns, weights, strict=True) if abs(weight) >= _SMALLEST_WEIGHT}
