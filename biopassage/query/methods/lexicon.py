"""The lexicon of methods: its plain text file, and finding its phrases in a paragraph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from biopassage.errors import InputError
from biopassage.model.folders import Model
from biopassage.query.methods.editable import MethodId, read_editable, under_current_ids
from biopassage.text import tokens
from biopassage.text.analysed import AnalysedParagraph
from biopassage.text.phrases import Phrase, PhraseFinder
from biopassage.vocab.ontology import DETECTION_METHODS, Ontology, psi_mi

PART = "method-lexicon.toml"
FORMAT = 1

MOST_ALTERNATIVES = 1000
_NEARBY = 2
"""How many sentences away a method may be named for another to yield to it."""


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """The bundled file explains each field."""

    names: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    yields_to: tuple[MethodId, ...] = ()
    general: bool = False


class LexiconFile(Struct, frozen=True, forbid_unknown_fields=True):
    methods: dict[MethodId, Entry] = {}
    ignore: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Wording(NamedTuple):
    """One spelling of a name or hint. An ignored phrase has no method."""

    text: str
    method: str
    is_name: bool
    as_written: tuple[str, ...]


class Mention(NamedTuple):
    """Tokens `first` up to `stop` of a sentence speak of this method."""

    sentence: int
    first: int
    stop: int
    method: str
    wording: Wording


def spellings(phrases: Iterable[str]) -> Iterator[str]:
    """
    >>> list(spellings(["gel|band shift"]))
    ['gel shift', 'band shift']
    """
    for phrase in phrases:
        yield from map(" ".join, product(*(word.split("|") for word in phrase.split())))


def _stems(text: str) -> Phrase:
    return tuple(tokens.stems(text))


class Lexicon:
    def __init__(self, file: LexiconFile) -> None:
        self.file = file
        self.entries = file.methods
        self.tags = frozenset(stem for tag in spellings(file.tags) for stem in _stems(tag))
        self.wordings: dict[Phrase, list[Wording]] = defaultdict(list)
        """Where several have the same stems, the first that fits the text counts."""
        self._add(file.ignore, "", True)
        for method, entry in self.entries.items():
            self._add(entry.names, method, True)
        for method, entry in self.entries.items():
            self._add(entry.hints, method, False)
        self._finder = PhraseFinder(self.wordings)
        self._cues: dict[str, PhraseFinder] = {}

    def _add(self, phrases: Iterable[str], method: str, is_name: bool) -> None:
        for text in spellings(phrases):
            as_written = () if text.islower() else tuple(word for word in text.split() if word != word.lower())
            if stems := _stems(text):
                self.wordings[stems].append(Wording(text, method, is_name, as_written))

    def cues(self, method: str, stems: Sequence[str]) -> list[tuple[int, Phrase]]:
        """The method's cues among these stems, with their positions."""
        if method not in self._cues:
            self._cues[method] = PhraseFinder(map(_stems, spellings(self.entries[method].cues)))
        return list(self._cues[method].find_longest(stems))

    def mentions(self, paragraph: AnalysedParagraph) -> list[Mention]:
        """In order. A hint is no mention without a cue in its sentence."""
        found = []
        for sentence, stems in enumerate(paragraph.sentence_stems):
            free_from = 0
            for first, phrase in self._finder.find(stems):
                if first >= free_from and (wording := self._fitting(phrase, paragraph, sentence)):
                    free_from = first + len(phrase)
                    # "By pull down (MI:0096)" is a database's record, which some journals append to the abstract.
                    if wording.method and stems[free_from : free_from + 1] != ["mi"]:
                        found.append(Mention(sentence, first, free_from, wording.method, wording))
        hinted = {(each.method, each.sentence) for each in found if not each.wording.is_name}
        cued = {(method, at) for method, at in hinted if self.cues(method, paragraph.sentence_stems[at])}
        named = {(each.method, each.sentence) for each in found if each.wording.is_name}
        return [
            self._yielded(each, named) for each in found if each.wording.is_name or (each.method, each.sentence) in cued
        ]

    def method_called(self, text: str) -> str | None:
        """The one method that a user's words name, whatever their case."""
        found = self._finder.find_longest(_stems(text))
        methods = {wording.method for _, phrase in found for wording in self.wordings[phrase]}
        return methods.pop() or None if len(methods) == 1 else None

    def _fitting(self, phrase: Phrase, paragraph: AnalysedParagraph, sentence: int) -> Wording | None:
        start, end = paragraph.sentences[sentence]
        for wording in self.wordings[phrase]:
            if all(paragraph.text.find(word, start, end) >= 0 for word in wording.as_written):
                return wording
        return None

    def _yielded(self, mention: Mention, named: set[tuple[str, int]]) -> Mention:
        nearby = range(mention.sentence - _NEARBY, mention.sentence + _NEARBY + 1)
        for method in self.entries[mention.method].yields_to:
            if any((method, sentence) in named for sentence in nearby):
                return mention._replace(method=method)
        return mention


def read_lexicon(path: Path, ontology: Ontology) -> Lexicon:
    """The file's lexicon, and for every other detection method its PSI-MI name, if that is more than one word."""
    file = read_editable(path, FORMAT, LexiconFile)
    lists = [file.ignore, file.tags, *(entry.names + entry.hints + entry.cues for entry in file.methods.values())]
    for phrase in (phrase for phrases in lists for phrase in phrases if "|" in phrase):
        if prod(word.count("|") + 1 for word in phrase.split()) > MOST_ALTERNATIVES:
            raise InputError(path, f"{phrase[:60]!r} stands for more than {MOST_ALTERNATIVES} phrases")
    methods = ontology.descendants(DETECTION_METHODS)
    entries = under_current_ids(file.methods, methods, ontology, path)
    for method in methods:
        if method not in entries and " " in (name := ontology[method].name):
            entries[method] = Entry((name.lower(),), general=True)
    return Lexicon(LexiconFile(entries, file.ignore, file.tags))


def method_lexicon(model: Model) -> Lexicon:
    return read_lexicon(model.path(PART), model.load(psi_mi))
