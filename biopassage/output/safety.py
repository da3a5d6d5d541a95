"""Keeping an article's text as text in a terminal and in a spreadsheet."""

import re

# Control characters start terminal escapes; the bidirectional controls reorder what is shown.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text on one line, with a space for each character that a terminal would act on.

    >>> printable("red\x1b[31m\nline")
    'red [31m line'
    """
    return _CONTROLS.sub(" ", text)


def inert_cell(text: str) -> str:
    """The text as a cell that no spreadsheet runs as a formula.

    >>> inert_cell("=1+1"), inert_cell("Cdc42")
    ("'=1+1", 'Cdc42')
    """
    text = printable(text)
    return f"'{text}" if text.lstrip(' "').startswith(("=", "+", "-", "@")) else text
