"""Three short articles to try biopassage on. They are made up: none of their experiments took place."""

from pathlib import Path


def example_files() -> list[Path]:
    return sorted(Path(__file__).parent.glob("*.xml"))
