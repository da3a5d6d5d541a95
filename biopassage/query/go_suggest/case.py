"""One protein in one article, and the signs that can be read off for every GO term at once."""

from functools import cached_property

import numpy as np

from biopassage.query.go_suggest.knowledge import Knowledge
from biopassage.query.go_suggest.ragged import Values
from biopassage.query.go_suggest.reading import Reading, paper_number, summary_roots
from biopassage.query.go_suggest.terms import TermTable
from biopassage.text import tokens
from biopassage.vocab.proteins import Protein
from biopassage.vocab.proteins.protein import studied_species
from biopassage.vocab.word_roots import roots

Features = dict[str, Values]
"""Columns by name. A name's first word is its group."""


class Case:
    def __init__(
        self, table: TermTable, knowledge: Knowledge, reading: Reading, protein: Protein, taxon: int | None = None
    ) -> None:
        self.table, self.knowledge, self.reading = table, knowledge, reading
        article = reading.article
        self.gene = gene = protein.gene_in(article)
        self.taxon = gene.taxon if gene else taxon or next(iter(article.derived(studied_species)), None)
        self.symbols = [gene.symbol if gene else protein.label, protein.label]
        self.others = knowledge.others(paper_number(article.article.id))
        self.named = reading.naming(protein.mentions(article))
        self.near = reading.nearness(self.named)
        self.weights = (
            (0.1 + self.near)
            * (
                reading.results
                + 3 * reading.abstract
                + 8 * reading.title
                + 2 * reading.headline
                + 0.5 * reading.discussion
                + 0.3 * reading.introduction
                + 0.1 * reading.methods
            )
            * (1 - 0.6 * reading.cites)
        ).astype(np.float32)
        """How much each sentence says about the protein's own results."""

    def coverage(self, presence: Values) -> Values:
        """For each term, how much of its best wording is there, given how far each root is."""
        table = self.table
        shares = table.wordings.sums((presence * table.idf).astype(np.float32)) / table.wording_weights
        return table.names.reduce(np.maximum, shares[table.names.items] * table.trust)

    @cached_property
    def signs(self) -> Features:
        table, reading, knowledge, others = self.table, self.reading, self.knowledge, self.others
        counts = reading.counts(self.weights)
        salience = np.log1p(counts) / np.log1p(max(counts.max(initial=0), 1))
        name = np.zeros(len(table.roots), np.float32)
        name[
            [
                table.root_numbers[r]
                for r in roots(tokens.stems(self.gene.name if self.gene else ""))
                if r in table.root_numbers
            ]
        ] = 1
        kin = knowledge.kinship(self.taxon) * others
        namesakes = knowledge.namesakes(self.symbols)
        own = knowledge.gene_terms(knowledge.in_species(namesakes, self.taxon), others)
        alike = knowledge.gene_terms(namesakes, others)
        family = knowledge.gene_terms(knowledge.family(self.symbols[0]), others)
        neighbours = knowledge.neighbours(summary_roots(reading.article.article), others)
        named = knowledge.gene_terms(
            knowledge.namesakes(w for w in reading.summary_words if not w.isalpha() and w[0].isalpha()), others
        )
        wording = table.names.items[table.names.starts]
        return {
            "bag salience": self.coverage(salience),
            "bag present": self.coverage(counts / (counts + 0.5)),
            "bag summary": self.coverage(np.minimum(reading.counts((reading.title | reading.abstract) * 1.0), 1)),
            "bag name": (table.wordings.sums(salience * table.idf) / table.wording_weights)[wording],
            "bag gene name": self.coverage(name),
            "definition salience": table.definitions.sums(salience * table.idf)
            / (table.definitions.sums(table.idf) + 10),
            "term weight": np.log1p(table.wording_weights[wording]),
            "prior all": np.log(knowledge.votes(others) + 0.3),
            "prior kin": np.log(knowledge.votes(kin) / (kin.sum() + 1) * 1e4 + 0.2),
            "prior gold": np.log1p(knowledge.votes(others * knowledge.complete)),
            "known own": np.log1p(own),
            "known namesakes": np.log1p(alike),
            "known family": np.log1p(30 * family / (family.sum() + 10)),
            "known named": np.log1p(30 * named / (named.sum() + 10)),
            "neighbours votes": np.log1p(30 * knowledge.votes(neighbours) / (neighbours.sum() + 0.05)),
        }
