"""Where biopassage keeps its files, and how it replaces one without ever leaving it torn."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The home of the default index, updated vocabularies and the curator's decisions."""
    return Path(os.environ.get("BIOPASSAGE_DATA") or platformdirs.user_data_dir("biopassage", False))


def cache_folder() -> Path:
    """The home of what can be built or fetched again."""
    return Path(os.environ.get("BIOPASSAGE_CACHE") or platformdirs.user_cache_dir("biopassage", False))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write; it takes the place of `path` only if the block finishes."""
    path = path.resolve()  # write through a link rather than over it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)  # the name that the user knows
        raise
    finally:
        draft.unlink(missing_ok=True)
