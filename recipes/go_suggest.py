"""The GO suggester, trained on BC4GO, with the GAF files and their abstracts as background."""

from pathlib import Path

from biopassage.training.go_suggest.trainer import train
from recipes.go_data import public_go_data


def build(data: Path, folder: Path) -> None:
    train(public_go_data(data, folder), folder)
