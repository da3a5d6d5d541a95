"""The evidence ranker, trained on BC4GO; the GAF files give each term's usual evidence codes."""

from pathlib import Path

from biopassage.training.go_evidence.trainer import train
from recipes.go_data import public_go_data


def build(data: Path, folder: Path) -> None:
    train(public_go_data(data, folder), folder)
