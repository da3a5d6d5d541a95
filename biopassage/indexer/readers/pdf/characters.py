"""The characters that PDFs misreport, and what they stand for."""

import re
import unicodedata

LINE_END_HYPHEN = "\x02"
"""PDFium's mark for a hyphen at the end of a line."""

_GREEK = dict(zip("abcdefghklmnpqrstuwxyzDFGLPQSWY", "αβχδεφγηκλμνπθρστυωξψζΔΦΓΛΠΘΣΩΨ", strict=True))
_SYMBOL_FONT = (
    {chr(code): chr(code) for code in range(0x20, 0x40)} | _GREEK | dict(zip("£³±´°®¢·", "≤≥±×°→′•", strict=True))
)
_CHARACTERS = str.maketrans(
    # Word processors store the Symbol font's signs at U+F000 plus their place in that font.
    {chr(0xF000 + ord(key)): sign for key, sign in _SYMBOL_FONT.items()}
    | {chr(code): "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF)}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u2010": "-", "\u2011": "-", LINE_END_HYPHEN: "-"}
)
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([aeiouncAEIOUNC])([¨´˜ˆ¸])")

PI_FONT = dict(zip("1235689,.#$abgdklmD", "+−×=±°′<>≤≥αβγδκλμΔ", strict=True))
"""Typesetters' Mathematical Pi fonts keep signs in the places of digits and letters: "n=3" would read "n53"."""
PI_GIVEAWAYS = re.compile("[25]")
"""A font is one of those if it draws these flat, as a minus and an equals sign."""


def repaired(word: str) -> str:
    r"""
    >>> repaired("TNF-\uf061"), repaired("ﬁrst"), repaired("Mu¨ller")
    ('TNF-α', 'first', 'Müller')
    """
    if word.isascii() and word.isprintable():
        return word
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_CHARACTERS)
    return _LOOSE_ACCENT.sub(lambda match: unicodedata.normalize("NFC", match[1] + _ACCENTS[match[2]]), word)
