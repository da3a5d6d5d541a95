import pytest

from tests.indexer.readers.samples import reader_in


@pytest.fixture
def read(tmp_path):
    return reader_in(tmp_path)
