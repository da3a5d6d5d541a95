import pytest

from biopassage import Corpus, ServerSettings
from biopassage.examples import example_files
from biopassage.vocab.mesh import Mesh
from tests.conftest import new_location


@pytest.fixture(scope="session")
def detected(request, tmp_path_factory, private_folders):
    """The address of the example articles on three shards, with their findings. Do not change it."""
    location = new_location("server", request, tmp_path_factory)
    corpus = Corpus(location, server=ServerSettings(shards=3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Mesh, "synonym_groups", lambda _: [["rapamycin", "sirolimus"]])
        corpus.index(example_files())
    corpus.kibana.detect()
    return location
