"""Fitting the suggester on the gold."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from biopassage.model.folders import Model
from biopassage.model.parts import writing_part
from biopassage.model.predictors import Calibration
from biopassage.progress import SILENT, Progress
from biopassage.query.go_suggest.case import Case
from biopassage.query.go_suggest.knowledge import Knowledge
from biopassage.query.go_suggest.ragged import Numbers
from biopassage.query.go_suggest.reading import Reading
from biopassage.query.go_suggest.suggester import FORMAT, PART, Scorer, matrix, shortlist
from biopassage.query.go_suggest.terms import TermTable
from biopassage.text.analysed import AnalysedArticle
from biopassage.training.fitting import fit_linear, fit_trees
from biopassage.training.go_data import GoData
from biopassage.training.go_suggest.annotations import gather_annotations
from biopassage.vocab.proteins import resolve_protein


def train(data: GoData, folder: Path, progress: Progress = SILENT) -> None:
    model = Model(folder)
    table = model.load(TermTable)
    progress.begin("Learning to suggest terms")
    annotations = gather_annotations(data)
    cases = list(_cases(data, model, Knowledge(annotations, table)))
    random = np.random.default_rng(0)
    sampled = [np.union1d(gold, random.integers(len(table), size=1500)) for _, gold in cases]
    sifter = fit_linear(
        np.vstack([matrix(case.signs)[terms] for (case, _), terms in zip(cases, sampled, strict=True)]),
        np.concatenate([np.isin(terms, gold) for (_, gold), terms in zip(cases, sampled, strict=True)]),
        c=0.1,
    )
    listed = [(*shortlist(case, sifter), gold) for case, gold in cases]
    features = np.vstack([matrix(features) for _, features, _ in listed])
    labels = np.concatenate([np.isin(terms, gold) for terms, _, gold in listed])
    trees = fit_trees(features, labels, rate=0.04, smallest_leaf=40, l2=20, feature_share=0.2)
    with writing_part(folder / PART, FORMAT, data.sources) as part:
        annotations.write(part)
        sifter.save(part, "sifter")
        Scorer(fit_linear(features, labels, c=0.01), trees).save(part, "scorer")
        part.put_value("calibration", Calibration())
        part.put_value("threshold", 0.12)


def _cases(data: GoData, model: Model, knowledge: Knowledge) -> Iterator[tuple[Case, Numbers]]:
    table = model.load(TermTable)
    for each in data.gold:
        article = AnalysedArticle(each.article)
        reading = Reading(article, table)
        for gene, terms in each.terms().items():
            protein = resolve_protein(model, gene.names[0], gene.names[1:], "")
            if protein.mentions(article):
                yield Case(table, knowledge, reading, protein), table.numbers(sorted(terms))
