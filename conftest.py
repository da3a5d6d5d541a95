"""Set-up for every test, those in docstrings and docs included."""

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the tests away from the user's own index, model and cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIOPASSAGE_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("BIOPASSAGE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("BIOPASSAGE_EUROPE_PMC_URL", "off")  # no test may reach the real service
        for name in ("INDEX", "API_KEY", "USER", "PASSWORD", "CA_FILE"):
            patch.delenv(f"BIOPASSAGE_{name}", raising=False)
        yield
