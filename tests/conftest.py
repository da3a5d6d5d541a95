"""Fixtures that every test module may use."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests away from the user's own index, model and cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIOPASSAGE_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("BIOPASSAGE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.delenv("BIOPASSAGE_INDEX", raising=False)
        yield


@pytest.fixture(scope="session")
def public_data():
    """The folder of public corpora and vocabularies that docs/development.md describes."""
    folder = Path(os.environ.get("BIOPASSAGE_PUBLIC_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("needs the public data folder; set BIOPASSAGE_PUBLIC_DATA")
    return folder
