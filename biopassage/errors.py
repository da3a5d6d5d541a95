"""Failures that a user can act on. The command line prints each as one line, with no traceback."""


class BiopassageError(Exception):
    """The base of every expected failure. Its message names the cause and, where there is one, the fix."""


class UsageError(BiopassageError):
    """The request itself is wrong, such as an unknown term or a missing option."""


class InputError(BiopassageError):
    """A file cannot be read.

    >>> print(InputError("genes.tsv", "no symbol column", line=1))
    genes.tsv, line 1: no symbol column
    """

    def __init__(self, source: object, cause: str, line: int | None = None) -> None:
        super().__init__(str(source), cause, line)
        self.source = str(source)
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}, line {self.line}"
        return f"{place}: {self.cause}"


class EngineError(BiopassageError):
    """The index is missing, busy, not ours, or its server failed."""


class ModelError(BiopassageError):
    """A model's part is missing, damaged or from a newer release."""
