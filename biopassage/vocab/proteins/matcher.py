"""Finding one gene's names in articles."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from biopassage.text import tokens
from biopassage.text.analysed import AnalysedArticle, AnalysedParagraph
from biopassage.text.phrases import Phrase, PhraseFinder
from biopassage.vocab.proteins.context import Context
from biopassage.vocab.proteins.doubt import Doubt, doubt_of
from biopassage.vocab.proteins.genes import Gene
from biopassage.vocab.proteins.judge import Candidate, Judge, candidates_at, listed_after
from biopassage.vocab.proteins.keys import SPECIES_PREFIXES, name_key, spellings_of, word_key
from biopassage.vocab.proteins.lexicon import Lexicon, Name, Rank
from biopassage.vocab.proteins.store import GeneStore


class Mention(NamedTuple):
    """Tokens `first` up to `stop` of a paragraph, which are its characters `start` up to `end`."""

    first: int
    stop: int
    start: int
    end: int
    alias: str
    """The name as the tables or the user have it."""
    how: Literal["plain", "variant", "abbreviation"]
    """A variant is Cdc42p, hCdc42, Cdc42G12V or the 4 of Bmp2/4. An abbreviation is one that the article defines."""


class Matcher:
    """Matches these names of a gene, or of a protein that no table knows."""

    def __init__(self, store: GeneStore, gene: Gene | None, names: Iterable[Name]) -> None:
        self._store = store
        self._gene = gene
        self._names: dict[str, list[Name]] = {}
        for name in names:
            if key := name_key(name.text):
                self._names.setdefault(key, []).append(name)
        self._lexicon = Lexicon.of_keys(self._names, store.usage.ordinary.__contains__)

    @cached_property
    def spellings(self) -> set[Phrase]:
        phrases: set[Phrase] = set()
        prefix = SPECIES_PREFIXES.get(self._gene.taxon, "") if self._gene else ""
        for names in self._names.values():
            for name in names:
                phrases |= spellings_of(name.text)
                words = tokens.words(name.text)
                if name.rank <= Rank.SYMBOL and len("".join(words)) > 2:
                    ending = "p" if words[-1][-1].isdecimal() else "s"
                    prefixes = [prefix] if self._gene else SPECIES_PREFIXES.values()
                    phrases |= {(each + words[0], *words[1:]) for each in prefixes}
                    phrases.add((*words[:-1], words[-1] + ending))
        return phrases

    @cached_property
    def _spelled(self) -> PhraseFinder:
        return PhraseFinder(self.spellings)

    @cached_property
    def _beginnings(self) -> set[str]:
        """Keys of the words that begin a name, whole."""
        return {key[:length] for key in self._names for length in range(1, len(key) + 1)}

    @cached_property
    def _parts(self) -> set[str]:
        """What a word holds if it is a name with a prefix or ending, or the head of a list."""
        firsts = {
            word_key(tokens.words(name.text)[0])
            for names in self._names.values()
            for name in names
            if " " not in name.text
        }
        parts = {
            part.rstrip("0123456789") if len(part) > 3 and part[:2].isalpha() else part
            for part in firsts | set(self._names)
        }
        parts = {part for part in parts if 1 < len(part) < 16}
        return {part for part in parts if not any(other in part for other in parts - {part})}

    def mentions(self, article: AnalysedArticle) -> dict[int, list[Mention]]:
        found = self._find(article)
        spelled = (
            any(self._spelled.find(article.by_number[number].words[mention.first : mention.stop]))
            for number, mentions in found.items()
            for mention in mentions
        )
        if not any(spelled) and not (found and any(any(self._spelled.find(each.words)) for each in article.paragraphs)):
            return {}  # an index could not have found this article, and files must give the same rows
        if defined := list(self._defined(article, found)):
            names = [name for names in self._names.values() for name in names]
            return Matcher(self._store, self._gene, names + defined)._find(article)
        return found

    def _find(self, article: AnalysedArticle) -> dict[int, list[Mention]]:
        judge = Judge(article, self._store.usage)
        starts = judge.context.words_keyed(self._beginnings, self._parts)
        found = {}
        for paragraph in article.paragraphs:
            if not starts.isdisjoint(paragraph.words) and (mentions := list(self._in(paragraph, starts, judge))):
                found[paragraph.number] = mentions
        return found

    def _in(self, paragraph: AnalysedParagraph, starts: set[str], judge: Judge) -> Iterator[Mention]:
        free_from = 0
        for first in [first for first, word in enumerate(paragraph.words) if word in starts]:
            for candidate in [*candidates_at(self._lexicon, paragraph, first), *listed_after(paragraph, first)]:
                if candidate.first >= free_from and (mention := self._mention(paragraph, candidate, judge)):
                    free_from = mention.stop
                    yield mention

    def _mention(self, paragraph: AnalysedParagraph, candidate: Candidate, judge: Judge) -> Mention | None:
        for name in self._names.get(candidate.key, ()):
            if (
                name.rank == Rank.DEFINED
                and name.text.isupper()
                and len(name.text) < 4
                and candidate.written != name.text
            ):
                continue
            if judge.bears_out(candidate, name, judge.doubt(paragraph, candidate, name), self._gene):
                if self._names_another(paragraph, candidate):
                    return None
                varied = candidate.prefix or candidate.ending or candidate.listed
                span = paragraph.span_of(candidate.first, candidate.stop)
                if name.rank == Rank.DEFINED:
                    return Mention(candidate.first, candidate.stop, *span, name.text, "abbreviation")
                return Mention(candidate.first, candidate.stop, *span, name.text, "variant" if varied else "plain")
        return None

    def _names_another(self, paragraph: AnalysedParagraph, ours: Candidate) -> bool:
        """Whether these words begin a longer name of another gene: "IL-2 receptor alpha", CDC42EP1, mTOR."""
        for other in candidates_at(self._store.lexicon, paragraph, ours.first):
            if other.key in self._names or (other.stop == ours.stop and len(other.written) <= len(ours.written)):
                continue
            if other.stop < ours.stop or (self._gene is None and other.stop > ours.stop):
                continue
            for name in self._store.names(other.key):
                if self._gene is None:
                    if name.rank == Rank.SYMBOL and not ours.prefix and len(ours.ending) > 1:
                        return True
                elif name.taxon == self._gene.taxon and self._store.gene(name.gene) != self._gene:
                    if doubt_of(other.written, name.text, name.rank, self._store.usage) == Doubt.NONE:
                        return True
        return False

    def _defined(self, article: AnalysedArticle, found: dict[int, list[Mention]]) -> Iterator[Name]:
        """The other side of each "long form (short form)" that has a mention on one side."""
        context = article.derived(Context)
        ends = {(number, mention.end): mention for number, mentions in found.items() for mention in mentions}
        for short, places in context.bracketed.items() if found else ():
            is_ours = any((number, at + 2 + len(short)) in ends for number, at, _ in places)
            if not is_ours and not any((number, at) in ends for number, at, _ in places):
                continue
            for long_form, number, (start, end) in context.definitions(short):
                mention = ends.get((number, end))
                if name_key(short) not in self._names:
                    if mention and mention.start <= start and not short.isdecimal():
                        yield Name(short, Rank.DEFINED)
                elif is_ours and not mention and long_form.lower() not in self._store.usage.ordinary:
                    yield Name(long_form, Rank.DEFINED)
