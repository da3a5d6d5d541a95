"""What an article itself says about a name: whether it treats it as a gene or protein, and as which."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice

from biopassage.text.analysed import AnalysedArticle
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.keys import GREEK_LETTERS, name_key, word_key

_AFTER = re.compile(
    r"[ -](?:genes?|proteins?|mutants?|mutations?|alleles?|locus|mRNAs?|cDNA|transcripts?|expression|promoter|RNAi"
    r"|s[ih]RNAs?|dsRNA|knock-?(?:out|down)s?|null|deficient|overexpress\w+|homolog\w*|ortholog\w*|antibod\w+"
    r"|phosphorylation|signall?ing|kinase|[EY]?[GYCR]FP|G[aA][lL]4|[Cc]re|lacZ|loss-of-function)\b"
    r"|\s?[-−–+]/[-−–+]|::|\((?:RNAi|[a-z]{1,3}\d+)\)"
)
_AFTER_WORD = re.compile(
    r" (?:gene|locus|mutants?|alleles?|RNAi|dsRNA|null)\b|[-:]+(?:[EY]?GFP|G[aA][lL]4|lacZ|RNAi)\b|\s?[-−–+]/[-−–+]"
)
_SEARCHED = 400_000
"""Characters that are searched for each doubtful name, so that an immense table takes linear time."""
_SMALL_WORDS = {"per", "for", "in", "a", "an", "by", "as", "at", "to", "not", "and", "or", "was", "can", "one", "no"}
_BEFORE = re.compile(r"(?:\b[Aa]nti-|\bUAS-|\b(?:GST|E?[GYC]FP|HA|FLAG|Flag|[Mm]yc)-|::|\bphospho-)$")


class Context:
    """Get it with `article.derived(Context)`. It works out only what it is asked."""

    def __init__(self, article: AnalysedArticle) -> None:
        self._paragraphs = article.paragraphs
        self._as_name: dict[str, tuple[int, int, int]] = {}

    @cached_property
    def text(self) -> str:
        return "\n".join([paragraph.text for paragraph in self._paragraphs])[:_SEARCHED]

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset[str]().union(*(paragraph.words for paragraph in self._paragraphs))

    @cached_property
    def _blanked(self) -> str:
        return " ".join(["", *chain.from_iterable(paragraph.blanked for paragraph in self._paragraphs), ""])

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

    def _uses(self, written: str) -> tuple[int, int, int]:
        """How often the text stands alone, beside a word such as "mutant", and in the middle of a sentence."""
        if written not in self._as_name:
            text, total, cued, inside = self.text, 0, 0, 0
            for start in islice(_offsets(text, written), 400):
                end = start + len(written)
                if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
                    total += 1
                    cued += bool(_AFTER.match(text, end) or _is_tagged(text, start))
                    inside += text[max(start - 2, 0) : start - 1].islower() and not text[end + 1 : end + 2].isupper()
            self._as_name[written] = total, cued, inside
        return self._as_name[written]

    def used_as_name(self, written: str, times: int = 1, share: float = 1 / 15) -> bool:
        """Whether it stands beside words such as "mutant", this many times and in this share of its uses."""
        total, cued, _ = self._uses(written)
        return cued >= max(total * share, times, 1 if len(written) > 2 else 2)

    def has(self, written: str) -> bool:
        return self._uses(written)[0] > 0

    def is_repeated(self, written: str) -> bool:
        return self._uses(written)[0] >= 8

    def equates(self, alias: str, symbol: str) -> bool:
        """Whether the two stand side by side as names of one thing: "EB1 (Mapre1)", "MAPRE1/EB1"."""
        link = r"(?:/| \(|,? \(?(?:also \w+ (?:as )?|encoded by (?:the )?|encoding |encodes ))"
        pair = f"{re.escape(alias)}{link}(?i:{re.escape(symbol)})|(?i:{re.escape(symbol)}){link}{re.escape(alias)}"
        around = (self.text[max(at - 40, 0) : at + 40 + len(alias)] for at in islice(_offsets(self.text, alias), 50))
        return any(re.search(rf"\b(?:{pair})\b", text) for text in around if symbol.lower() in text.lower())

    def capitalised_in_prose(self, written: str) -> bool:
        """Whether a capital is part of the word, as in Notch, and not only the start of a sentence."""
        return self._uses(written)[2] >= 2

    def names_otherwise(self, gene: Gene, key: str) -> bool:
        """Whether the article has the gene's symbol or full name, other than as the name with this key."""
        symbol = gene.symbol.lower()
        if len(symbol) > 2 and name_key(symbol) != key:
            distinct = symbol.isalnum() and not symbol.isalpha()  # in any case
            if (f" {symbol} " in self._blanked) if distinct else self.has(gene.symbol):
                return True
        return len(gene.name) > 6 and gene.name[1:] in self.text and name_key(gene.name) != key


def _offsets(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + 1)


def _is_tagged(text: str, start: int) -> bool:
    return text.endswith(("-", ":"), 0, start) and bool(_BEFORE.search(text, max(start - 9, 0), start))


def is_cued(text: str, start: int, end: int) -> bool:
    """Whether the words around it show that even an everyday word is a gene's name here: "the white gene"."""
    if text[start:end] in _SMALL_WORDS and text.startswith(" ", end) and not text.endswith("he ", 0, start):
        return False  # "reads per gene"
    return bool(_AFTER_WORD.match(text, end)) or text.endswith(("UAS-", "anti-", "Anti-"), 0, start)
