"""Whether tokens that spell a name do name the gene, here. The tagger and queried proteins both ask this."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.vocab.proteins.context import Context, is_cued, names_a_protein, resembles, singular
from biopassage.vocab.proteins.doubt import Doubt, doubt_of
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.lexicon import Lexicon, Name, Rank, Reading
from biopassage.vocab.proteins.usage import Usage

_LABELLED = re.compile(r"(?i)\b(?:fig(?:ure)?s?\.?|tables?|movies?|videos?|lanes?|panels?|supplement|text|residues?) $")
_CITED = re.compile(r" et al\b|(?: (?:and|&) [A-Z][a-z]+)?,? \(?(?:19|20)\d\d[a-z]?[;),]")
_MEASURED = re.compile(r"\.\d|\s?(?:%|°|[mµμn]?[MLlgm]\b|h\b|min\b|days?\b|kDa\b)")
_LIST_GAP = re.compile(r"/-?|,? (?:and|or) [-–]?|, ?[-–]|, ")
_NUMBERED = re.compile(r"(.*[a-z]{2})(\d{1,2})")


class Candidate(NamedTuple):
    """Tokens `first` to `stop` spell `key`. `start` and `end` hold the name without prefix and ending."""

    first: int
    stop: int
    start: int
    end: int
    key: str
    written: str
    prefix: str = ""
    ending: str = ""
    listed: bool = False
    """It is the 4 of "Bmp2/4"."""


def candidates_at(lexicon: Lexicon, paragraph: AnalysedParagraph, first: int) -> Iterator[Candidate]:
    """What the tokens from `first` may name, best first."""
    for stop, reading in lexicon.readings_at(paragraph.words, first):
        if candidate := _candidate(paragraph, first, stop, reading):
            yield candidate


def _candidate(paragraph: AnalysedParagraph, first: int, stop: int, reading: Reading) -> Candidate | None:
    text = paragraph.text
    left, right = paragraph.span_of(first, stop)
    start, end = left + reading.prefix, right - reading.ending
    prefix, written, ending = text[left:start], text[start:end], text[end:right]
    if not written or (prefix and not (prefix[-1].islower() and written[0].isupper())):
        return None
    if (prefix or ending) and (len(reading.key) < 2 + bool(prefix) or not _is_ending(written, ending)):
        return None
    if stop - first > 1 and paragraph.words[stop - 1].isdecimal() and _MEASURED.match(text, right):
        return None
    return Candidate(first, stop, start, end, reading.key, written, prefix, ending)


def _is_ending(written: str, ending: str) -> bool:
    """Whether the text shows a seam between the name and what follows it."""
    last = written[-1]
    if not ending:
        return True
    if ending in ("s", "S"):
        return ending == "s" and (not last.islower() or len(written) > 5)
    if ending in ("p", "P"):
        return ending == "p" and last.isdecimal()
    if ending[0].isdecimal():  # crb11A22 is an allele, but Smad2 is not Smad
        return written.islower() and len(written) > 2 and (len(ending) > 2 or not ending.isdecimal())
    return (
        last.isdecimal()
        or last.isupper() != ending[0].isupper()
        or (len(written) > 2 and len(ending) > 2 and last.islower())
    )


def listed_after(paragraph: AnalysedParagraph, first: int) -> Iterator[Candidate]:
    """The later members of a list such as "Bmp2/4" or "caspase-3, -7 and -9" that starts at this token."""
    words = paragraph.words
    numbered = _NUMBERED.fullmatch(words[first])
    at = first + (1 if numbered else 2)
    if at >= len(words) or not (words[at].isdecimal() or words[at] in ("and", "or")):
        return
    if not numbered and not (words[first + 1].isdecimal() and len(words[first]) > 1):
        return
    text, spans = paragraph.text, paragraph.spans
    family = numbered[1] if numbered else words[first]
    written = text[spans[first][0] : spans[first][0] + len(family)]
    while at < len(words):
        gap_start = spans[at - 1][1]
        at += words[at] in ("and", "or") and at + 1 < len(words)
        start, end = spans[at]
        if not (words[at].isdecimal() and len(words[at]) <= 2 and _LIST_GAP.fullmatch(text, gap_start, start)):
            return
        bare = text[start - 1] == " "  # "Bmp2 and 4 were", but not "Bmp2 and 4 others"
        if _MEASURED.match(text, end) or (
            bare and not re.match(r"[,.;)]| (?:and|or|in|[wa]e?re|genes)\b", text[end : end + 7])
        ):
            return
        yield Candidate(at, at + 1, start, end, family + words[at], written + words[at], listed=True)
        at += 1


class Judge:
    """Decides for one article."""

    def __init__(self, article: AnalysedArticle, usage: Usage) -> None:
        self.context = article.derived(Context)
        self._usage = usage
        self._verdicts: dict[tuple[str, Name, Doubt], bool] = {}

    def doubt(self, paragraph: AnalysedParagraph, candidate: Candidate, name: Name) -> Doubt:
        """What is left to doubt once the neighbouring words are seen. It is never `WORD`."""
        written, text, start, end = candidate.written, paragraph.text, candidate.start, candidate.end
        doubt = doubt_of(written, name.text, name.rank, self._usage)
        if doubt == Doubt.TOTAL:
            return doubt
        if written.istitle() and written.isalpha():
            if _CITED.match(text, end):
                return Doubt.TOTAL
            if written.lower() in self._usage.ordinary and not self.context.capitalised_in_prose(written):
                doubt = Doubt.WORD
        if len(written) <= 4 and _LABELLED.search(text, max(start - 12, 0), start):
            return Doubt.TOTAL
        if doubt != Doubt.WORD:
            return doubt
        if candidate.prefix or candidate.ending:
            marked = name.rank <= Rank.NAME and len(written) > 2 and candidate.ending[-1:].isdecimal()
            return Doubt.MUCH if marked else Doubt.TOTAL
        if not is_cued(text, start, end):
            return Doubt.TOTAL
        return Doubt.NONE if name.rank <= Rank.ASKED else Doubt.SOME if name.rank <= Rank.NAME else Doubt.MUCH

    def bears_out(self, candidate: Candidate, name: Name, doubt: Doubt, gene: Gene | None) -> bool:
        """Whether the article as a whole answers the doubt."""
        question = candidate.written, name, doubt
        if question not in self._verdicts:
            self._verdicts[question] = doubt != Doubt.TOTAL and self._bears_out(candidate, name, doubt, gene)
        return self._verdicts[question]

    def _bears_out(self, candidate: Candidate, name: Name, doubt: Doubt, gene: Gene | None) -> bool:
        context, written = self.context, candidate.written
        if name.rank in (Rank.TYPED, Rank.DEFINED):
            return doubt <= Doubt.SOME or name.rank == Rank.DEFINED or context.used_as_name(written)
        if gene and (defined := self._defined_as(written, name, gene)) is not None:
            return defined
        if doubt == Doubt.NONE or (name.rank == Rank.ASKED and doubt == Doubt.SOME):
            return True
        tied = gene is not None and context.names_otherwise(gene, candidate.key)
        if doubt == Doubt.SOME:
            return tied or context.used_as_name(written)
        return (tied or name.rank <= Rank.SYMBOL) and context.used_as_name(written)

    def _defined_as(self, written: str, name: Name, gene: Gene) -> bool | None:
        """Whether the article defines the short form as this gene or as something else; None if that is unclear."""
        long_forms = [definition.long_form for definition in self.context.definitions(singular(written))]
        if not long_forms:
            return None
        if any(resembles(long_form, gene) for long_form in long_forms):
            return True
        if not written.isalpha() and len(written) > 3:
            return None
        if not any(map(names_a_protein, long_forms)):
            return None if name.rank <= Rank.SYMBOL and not written.isupper() else self._only_if_used(written)
        described = " " in gene.name or len(gene.name) > len(gene.symbol) + 2
        return (
            False if described and len(written) <= 4 and (name.rank != Rank.ASKED or written == gene.symbol) else None
        )

    def _only_if_used(self, written: str) -> bool | None:
        """Genes are named after phenotypes, so a definition that names no protein may still be the gene's."""
        return None if self.context.used_as_name(written) else False
