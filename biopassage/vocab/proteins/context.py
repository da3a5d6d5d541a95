"""What an article itself says about a name: how it defines it, and whether it treats it as a gene or protein."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from biopassage.text import tokens
from biopassage.text.analysed import AnalysedArticle
from biopassage.text.article import Span
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.keys import GREEK_LETTERS, name_key, word_key
from biopassage.vocab.proteins.usage import is_protein_shaped

_AFTER = re.compile(
    r"[ -](?:genes?|proteins?|mutants?|mutations?|alleles?|locus|mRNAs?|cDNA|transcripts?|expression|promoter|RNAi"
    r"|s[ih]RNAs?|dsRNA|knock-?(?:out|down)s?|null|deficient|overexpress\w+|homolog\w*|ortholog\w*|antibod\w+"
    r"|phosphorylation|signall?ing|kinase|[EY]?[GYCR]FP|G[aA][lL]4|[Cc]re|lacZ|loss-of-function)\b"
    r"|\s?[-−–+]/[-−–+]|::|\((?:RNAi|[a-z]{1,3}\d+)\)"
)
_AFTER_WORD = re.compile(
    r" (?:gene|locus|mutants?|alleles?|RNAi|dsRNA|null)\b|[-:]+(?:[EY]?GFP|G[aA][lL]4|lacZ|RNAi)\b|\s?[-−–+]/[-−–+]"
)
_BEFORE = re.compile(r"(?:\b[Aa]nti-|\bUAS-|\b(?:GST|E?[GYC]FP|HA|FLAG|Flag|[Mm]yc)-|::|\bphospho-)$")
_SHORT_FORM = re.compile(r"\((?<=\s\()([^\W_][\w/-]{1,11})(?:\)|[;,] )")
_PROTEIN_WORDS = re.compile(
    r"\b(?:protein|factor|receptor|kinase|channel|transporter|subunit|enzyme|homolog|ligand|hormone|peptide|gene"
    r"|regulator|(?:co)?activator|carrier|antigen|pump|exchanger|suppressor|box|like)s?\b"
)
_UNTELLING = frozenset(tokens.stems("protein gene factor family member like of the and type subunit cell domain"))


def names_a_protein(phrase: str) -> bool:
    """
    >>> names_a_protein("target of rapamycin kinase"), names_a_protein("computed axial tomography")
    (True, False)
    """
    return bool(_PROTEIN_WORDS.search(phrase.lower())) or any(map(is_protein_shaped, tokens.words(phrase)))


def resembles(long_form: str, gene: Gene) -> bool:
    """Whether half of the long form's telling words are in the gene's names."""
    known = {stem[:6] for name in gene.names for stem in tokens.stems(name)}
    telling = [stem[:6] for stem in tokens.stems(long_form) if stem not in _UNTELLING and len(stem) > 2]
    return 2 * sum(stem in known for stem in telling) >= len(telling) or name_key(long_form) in map(
        name_key, gene.names
    )


class Definition(NamedTuple):
    long_form: str
    paragraph: int
    span: Span


def _long_form_start(short: str, before: str) -> int | None:
    """Where the words that `short` abbreviates begin: its letters are among theirs, the first at a word's start."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    reach = len(" ".join(before.split(" ")[-min(len(letters) + 4, 2 * len(letters)) :]))
    lowered = "".join([letter.lower()[0] for letter in before])
    floor = max(len(before) - reach, *(before.rfind(mark) + 1 for mark in (". ", "; ", ")")))
    at = len(before)
    for letter in reversed(letters):
        at = lowered.rfind(letter, floor, at)
        if at < 0:
            return None
    while at > 0 and lowered[at - 1].isalnum():
        if (at := lowered.rfind(letters[0], floor, at)) < 0:
            return None
    return at if len(before) - at > len(short) + 1 else None


class Context:
    """Get it with `article.derived(Context)`. It works out only what it is asked."""

    def __init__(self, article: AnalysedArticle) -> None:
        self._paragraphs = article.paragraphs
        self._definitions: dict[str, list[Definition]] = {}
        self._as_name: dict[str, tuple[int, int, int]] = {}

    @cached_property
    def text(self) -> str:
        return "\n".join([paragraph.text for paragraph in self._paragraphs])

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset[str]().union(*(paragraph.words for paragraph in self._paragraphs))

    @cached_property
    def _word_keys(self) -> dict[str, str]:
        """Each distinct word that differs from its key, with the key."""
        return {word: word_key(word) for word in self._holding(GREEK_LETTERS, self._word_lines)}

    @cached_property
    def _word_lines(self) -> str:
        return "\n" + "\n".join(self.vocabulary) + "\n"

    @staticmethod
    def _holding(parts: Iterable[str], lines: str) -> set[str]:
        return {
            lines[lines.rfind("\n", 0, at) + 1 : lines.find("\n", at)] for part in parts for at in _offsets(lines, part)
        }

    def words_keyed(self, keys: set[str], parts: set[str]) -> set[str]:
        """The article's words whose key is one of `keys` or holds one of `parts`."""
        greek = {word for word, key in self._word_keys.items() if key in keys or any(part in key for part in parts)}
        return keys & self.vocabulary | greek | self._holding(parts, self._word_lines)

    @cached_property
    def bracketed(self) -> dict[str, list[tuple[int, int, str]]]:
        """Each short form in brackets, with the paragraph, offset and text at each bracket."""
        found: dict[str, list[tuple[int, int, str]]] = {}
        for paragraph in self._paragraphs:
            for match in _SHORT_FORM.finditer(paragraph.text):
                found.setdefault(singular(match[1]), []).append((paragraph.number, match.start() - 1, paragraph.text))
        return found

    def definitions(self, short: str) -> list[Definition]:
        """Where the article writes "long form (short)"."""
        if short not in self._definitions:
            found = []
            for number, end, text in self.bracketed.get(short, [])[:5]:
                before = text[max(end - 150, 0) : end]
                if (start := _long_form_start(short, before)) is not None:
                    found.append(Definition(before[start:], number, (end - len(before) + start, end)))
            self._definitions[short] = found
        return self._definitions[short]

    def _uses(self, written: str) -> tuple[int, int, int]:
        """How often the text stands alone, beside a word such as "mutant", and in the middle of a sentence."""
        if written not in self._as_name:
            text, total, cued, inside = self.text, 0, 0, 0
            for start in islice(_offsets(text, written), 400):
                end = start + len(written)
                if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                    total += 1
                    cued += bool(_AFTER.match(text, end) or _BEFORE.search(text, max(start - 9, 0), start))
                    inside += text[max(start - 2, 0) : start - 1].islower() and not text[end + 1 : end + 2].isupper()
            self._as_name[written] = total, cued, inside
        return self._as_name[written]

    def used_as_name(self, written: str) -> bool:
        total, cued, _ = self._uses(written)
        return cued >= max(total / 15, 1 if len(written) > 2 else 2)

    def capitalised_in_prose(self, written: str) -> bool:
        """Whether a capital is part of the word, as in Notch, and not only the start of a sentence."""
        return self._uses(written)[2] >= 2

    def names_otherwise(self, gene: Gene, key: str) -> bool:
        """Whether the article has the gene's symbol or full name, other than as the name with this key."""
        symbol = gene.symbol.lower()
        if len(symbol) > 2 and name_key(symbol) != key:
            if symbol in self.vocabulary if symbol[-1].isdecimal() and symbol.isalnum() else gene.symbol in self.text:
                return True
        return len(gene.name) > 6 and gene.name[1:] in self.text and name_key(gene.name) != key


def _offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def singular(short: str) -> str:
    return short[:-1] if short[-1:] == "s" and short[-2:-1].isupper() else short


def is_cued(text: str, start: int, end: int) -> bool:
    """Whether the words around it show that even an everyday word is a gene's name here: "the white gene"."""
    return bool(_AFTER_WORD.match(text, end)) or text.endswith(("UAS-", "anti-", "Anti-"), 0, start)
