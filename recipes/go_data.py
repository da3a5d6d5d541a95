"""The training data that the GO parts share."""

from functools import cache
from pathlib import Path

from biopassage.model.folders import Model
from biopassage.training.go_data import GoData, read_go_data


@cache
def public_go_data(data: Path, folder: Path) -> GoData:
    articles = [data / "weak" / "abstracts.pubtator.gz", data / "bc4go" / "articles"]
    return read_go_data(Model(folder), [data / "gaf"], articles, [data / "bc4go" / "annotations"])
