import pytest

from biopassage import Corpus
from biopassage.errors import InputError
from biopassage.model.folders import BUNDLED, Model
from biopassage.query.methods.lexicon import method_lexicon
from biopassage.query.methods.weights import method_weights
from biopassage.training.methods.background import method_background
from biopassage.training.methods.examples import labelled_scenes
from biopassage.training.methods.labels import read_gold
from biopassage.training.methods.learning import learn_weights
from biopassage.training.methods.trainer import train_methods
from recipes import methods_paper
from tests.made_up import write_jats
from tests.made_up_methods import write_bioc, write_gold

FIRST, SECOND = "We saw binding in a pull-down assay.", "The same held at high salt."


@pytest.mark.parametrize("passage", [FIRST, f"{FIRST} {SECOND}"])
def test_training_learns_where_these_curators_end_a_passage(tmp_path, passage):
    marked = f"{FIRST} {SECOND}".replace(passage, f"[0096|{passage}]")
    train_methods([write_bioc(tmp_path / "gold.xml", *[marked] * 40)], tmp_path / "model", systems=["best"])
    source = write_jats(tmp_path / "new.xml", f"{FIRST} {SECOND}")
    assert [hit.text for hit in Corpus.from_files(source, model=tmp_path / "model").methods()] == [passage]


def test_a_method_that_the_curators_pass_over_becomes_less_likely(tmp_path):
    gold = write_bioc(tmp_path / "gold.xml", *[f"[0096|{FIRST}]", FIRST.replace("pull-down", "BiFC")] * 10)
    train_methods([gold], tmp_path / "model", systems=["best"])
    offsets = method_weights(Model(tmp_path / "model")).offsets
    assert offsets["MI:0809"] < 0 < offsets["MI:0096"]


def test_a_gold_with_no_mention_still_gives_a_working_model(tmp_path):
    train_methods([write_bioc(tmp_path / "gold.xml", "[0096|Nothing names it.]")], tmp_path / "model")
    source = write_jats(tmp_path / "new.xml", FIRST)
    assert [hit.term for hit in Corpus.from_files(source, model=tmp_path / "model").methods()] == ["MI:0096"]


def test_training_twice_gives_the_same_bytes(tmp_path):
    first, second = (train_methods([write_gold(tmp_path / "gold")], tmp_path / name).parts for name in "ab")
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]


@pytest.mark.parametrize(
    ("text", "message"), [("[pulldown|Text.]", "'pulldown' is not a PSI-MI id"), ("No label.", "no method passages")]
)
def test_bad_gold_is_refused_before_anything_is_written(tmp_path, text, message):
    with pytest.raises(InputError, match=f"gold.xml: .*{message}"):
        train_methods([write_bioc(tmp_path / "gold.xml", text)], tmp_path / "model")
    assert not (tmp_path / "model").exists()


def test_gold_must_be_bioc_and_hold_an_article_once(tmp_path):
    with pytest.raises(InputError, match="not BioC"):
        read_gold([write_jats(tmp_path / "a.xml", FIRST)])
    with pytest.raises(InputError, match="PMID:1 is also in"):
        read_gold([write_gold(tmp_path / "one"), write_gold(tmp_path / "two")])


def test_the_bundled_parts_are_what_the_gold_and_the_lexicon_give(public_data, tmp_path):
    model = Model()
    gold = read_gold([public_data / "methods" / "gold"])
    scenes = [scene for each in gold for scene in labelled_scenes(each, method_lexicon(model))]
    learned, bundled = learn_weights(scenes, method_background(model)), method_weights(model)
    assert learned.passage.weights == pytest.approx(bundled.passage.weights, abs=0.01)
    assert learned.edges.right.weights == pytest.approx(bundled.edges.right.weights, abs=0.01)
    (tmp_path / "psi-mi.sqlite").write_bytes((BUNDLED / "psi-mi.sqlite").read_bytes())
    methods_paper.build(public_data, tmp_path)
    assert (tmp_path / "method-tables.toml").read_bytes() == (BUNDLED / "method-tables.toml").read_bytes()
