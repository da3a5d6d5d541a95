"""The learned weights of `methods --system best`. The lexicon that they go with is written, not built."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from biopassage.indexer.sources import read_articles
from biopassage.model.folders import Model
from biopassage.query.methods.lexicon import Lexicon, method_lexicon
from biopassage.query.methods.sentences import scenes_of
from biopassage.text.analysed import AnalysedArticle
from biopassage.training.methods.background import learn_background
from biopassage.training.methods.examples import LabelledScene, labelled_scenes
from biopassage.training.methods.labels import Label, read_gold
from biopassage.training.methods.learning import learn_weights, write_weights
from recipes.methods_paper import GOLD_SOURCE

MODEL_LABELS = Path(__file__).with_name("model_labelled_methods.tsv")


def build(data: Path, folder: Path) -> None:
    lexicon = method_lexicon(Model(folder))
    gold = read_gold([data / "methods" / "gold"])
    # The gold's articles stay out of the background, so that it can serve every fold of an evaluation.
    scored = {each.article.id for each in gold}
    sources = [data / "corpus" / "mixed-jats.tar.xz", data / "methods" / "biogrid.tar.xz"]
    others = (AnalysedArticle(article) for article in read_articles(sources) if article.id not in scored)
    background = learn_background(list(_model_labelled(others, lexicon)))
    weights = learn_weights([scene for each in gold for scene in labelled_scenes(each, lexicon)], background)
    write_weights(weights, background, GOLD_SOURCE | {"BioC-BioGRID articles, model-labelled": "2017"}, folder)


def _model_labelled(articles: Iterable[AnalysedArticle], lexicon: Lexicon) -> Iterator[LabelledScene]:
    by_id = {each.article.id: each for each in articles}
    lines = [line for line in MODEL_LABELS.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    labels: dict[tuple[str, int], list[Label]] = defaultdict(list)
    for row in csv.DictReader(lines, delimiter="\t", restval=""):
        number = int(row["paragraph"])
        own = labels[row["article"], number]
        if row["method"]:
            own.append(Label(number, int(row["start"]), int(row["end"]), row["method"], ""))
    for (article, number), own in labels.items():
        paragraph = by_id[article].by_number[number]
        edges = {edge for sentence in paragraph.sentences for edge in sentence}
        if not all(label.start in edges or label.end in edges for label in own):
            raise ValueError(f"{MODEL_LABELS}: the labels no longer fit paragraph {number} of {article}")
        yield from ((scene, own) for scene in scenes_of(by_id[article], [paragraph], lexicon))
