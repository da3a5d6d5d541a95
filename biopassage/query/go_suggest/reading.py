"""An article's sentences as arrays of roots, and which of them are about a protein."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import chain

import numpy as np

from biopassage.query.go_suggest.frames import Frame, cue_roots
from biopassage.query.go_suggest.ragged import Numbers, Ragged, Values
from biopassage.query.go_suggest.terms import TermTable
from biopassage.text import tokens
from biopassage.text.analysed import AnalysedArticle
from biopassage.text.article import Article
from biopassage.vocab.proteins import Mention
from biopassage.vocab.word_roots import roots
from biopassage.vocab.word_vectors import unit

LONGEST_SENTENCE = 60
"""In roots. A longer one, such as a table's, names too much to say anything."""
MOST_SENTENCES = 2000

_CITES = re.compile(r"et al|\[\d|\(\d+(?:[,–-] ?\d+)*\)|\b(?:19|20)\d\d[a-z]?[);,]|previous")
_SHOWS = re.compile(r"\b(?:[Ff]ig|Table)")
_CLAIMS = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]hese (?:results|data|findings)|[Tt]ogether|[Hh]ere|Thus|Therefore)\b")


def paper_number(article_id: str) -> int:
    """What the model knows a paper by: its PMID, else a larger number made from its id."""
    pmid = article_id.removeprefix("PMID:")
    if pmid != article_id and len(pmid) < 10:
        return int(pmid)
    return 2**31 + int.from_bytes(sha256(article_id.encode()).digest()[:4]) // 2


def summary_roots(article: Article) -> set[str]:
    texts = (each.text for each in article.paragraphs if each.kind in ("title", "abstract"))
    return set(roots(tokens.stems(" ".join(texts))))


class Reading:
    """Arrays go by sentence. Roots that no GO term has are left out; the others are renumbered from 1."""

    def __init__(self, article: AnalysedArticle, table: TermTable) -> None:
        self.article = article
        prose = [each for each in article.paragraphs if each.kind != "table"] or article.paragraphs
        places = [(each, number) for each in prose for number in range(len(each.sentences))][:MOST_SENTENCES]
        self.rows = {(each.number, number): row for row, (each, number) in enumerate(places)}
        self.paragraphs = np.array([each.number for each, _ in places], np.intp)
        texts = [each.text[slice(*each.sentences[number])] for each, number in places]
        stems = [each.sentence_stems[number] for each, number in places]
        sentences = [roots(each)[:LONGEST_SENTENCE] for each in stems]

        kinds = np.array([each.kind for each, _ in places])
        sections = np.array([each.section for each, _ in places])
        first = np.array([number == 0 for _, number in places], bool)
        self.title, self.abstract = kinds == "title", kinds == "abstract"
        self.headline = ((kinds == "heading") & (sections != "methods")) | ((kinds == "caption") & first)
        self.introduction, self.discussion = sections == "introduction", sections == "discussion"
        self.methods = sections == "methods"
        self.results = ~(self.title | self.abstract | self.introduction | self.discussion | self.methods)
        self.cites, self.shows, self.claims = (
            np.array([bool(pattern.search(text)) for text in texts], bool) for pattern in (_CITES, _SHOWS, _CLAIMS)
        )
        self.shows |= kinds == "caption"
        self.cues = np.array(
            [[not cue_roots(frame).isdisjoint(each) for each in sentences] for frame in Frame], np.float32
        )
        """By frame and sentence."""

        numbers = table.root_numbers
        self.sentences = Ragged.of([numbers[root] for root in each if root in numbers] for each in sentences)
        self.present = np.unique(self.sentences.items)
        self.local = np.zeros(len(numbers), np.intp)
        """The article's own number for each of the table's roots; 0 if it lacks the root."""
        self.local[self.present] = np.arange(1, len(self.present) + 1)
        self.holds = np.zeros((len(self.present) + 1, len(places)), np.float32)
        """By the article's root number and sentence."""
        self.holds[self.local[self.sentences.items], self.sentences.owners] = 1

        self.root_vectors = table.words.vectors(table.root_rows[self.present])
        self.vectors = unit((self.holds[1:].T * table.idf[self.present]) @ self.root_vectors)
        self.summary_words = set(
            chain.from_iterable(each.words for each in prose if each.kind in ("title", "abstract"))
        )

    def __len__(self) -> int:
        return len(self.paragraphs)

    def counts(self, weights: Values) -> Values:
        """For each of the table's roots, the summed weights of the sentences that hold it."""
        counts = np.zeros(len(self.local), np.float32)
        counts[self.present] = self.holds[1:] @ weights.astype(np.float32)
        return counts

    def naming(self, mentions: Mapping[int, Sequence[Mention]]) -> Values:
        """1 for each sentence that has one of the mentions."""
        named = np.zeros(len(self), np.float32)
        for number, found in mentions.items():
            paragraph = self.article.by_number[number]
            rows = (self.rows.get((number, paragraph.sentence_at(mention.start))) for mention in found)
            named[[row for row in rows if row is not None]] = 1
        return named

    def nearness(self, named: Values) -> Values:
        """1 for those sentences, and less for the others of their paragraphs, the farther the less."""
        near = named.copy()
        together = self.paragraphs[1:] == self.paragraphs[:-1]
        for _ in range(4):
            near[1:] = np.maximum(near[1:], 0.6 * near[:-1] * together)
            near[:-1] = np.maximum(near[:-1], 0.5 * near[1:] * together)
        return near

    def pairs(self) -> tuple[Numbers, Numbers]:
        """A code for each two roots that stand side by side in either order, and the sentence of each."""
        return pair_codes(self.sentences, len(self.local))


def pair_codes(rows: Ragged, size: int) -> tuple[Numbers, Numbers]:
    together = rows.owners[1:] == rows.owners[:-1]
    left, right = rows.items[:-1][together], rows.items[1:][together]
    return np.minimum(left, right) * size + np.maximum(left, right), rows.owners[1:][together]
