"""Ray and Craven's system, trained on the GAF files, their abstracts and BC4GO."""

from pathlib import Path

from biopassage.training.go_paper.trainer import train
from recipes.go_data import public_go_data


def build(data: Path, folder: Path) -> None:
    train(public_go_data(data, folder), folder)
