"""Prints the scale table of docs/speed.md: indexing and the hardest queries, on the usual corpus and ten times that."""

import argparse
import csv
import os
import random
import tempfile
import uuid
from pathlib import Path

from corpora import Corpora
from speed import ours
from timing import row

from biopassage import Corpus

BATCH_ROWS = 10_000
HARDEST = {
    "`evidence`, p53 and a term": ["evidence", "--protein", "TP53", "--go", "apoptotic process"],
    "`evidence`, actin alone": ["evidence", "--protein", "actin"],
    "`evidence`, a term near the root": ["evidence", "--go", "cellular process"],
    "`methods`, p53": ["methods", "--protein", "TP53"],
    "`methods`, every row": ["methods"],
    "`search`, a word in most paragraphs": ["search", "the"],
}


def write_batch(corpus, path):
    """Evidence queries as a curator's list has them: a few for each of many articles."""
    rng = random.Random(0)
    articles = rng.sample([record.id for record in corpus.records()], min(corpus.status().articles, BATCH_ROWS // 10))
    proteins = ["actin", "TP53", "MTOR", "CDC42", "tubulin"]
    terms = ["nucleus", "protein phosphorylation", "cell migration", "mitotic cell cycle", "autophagy"]
    with path.open("w", newline="") as file:
        rows = sorted((rng.choice(articles), rng.choice(proteins), rng.choice(terms)) for _ in range(BATCH_ROWS))
        csv.writer(file).writerows([("article", "protein", "go"), *rows])


def measure(location, archives, scratch):
    """One run of each command, by its name."""
    found = {"`index`": ours("index", *archives, "--index", location)()}
    totals = Corpus(location).status()
    found["size"] = f"{totals.articles:,} articles, {totals.sentences:,} sentences, {totals.size / 1e6:,.0f} MB"
    write_batch(Corpus(location), scratch / "batch.csv")
    commands = HARDEST | {f"`evidence`, a batch of {BATCH_ROWS:,}": ["evidence", "--batch", scratch / "batch.csv"]}
    return found | {name: ours(*words, "--index", location, "--format", "jsonl")() for name, words in commands.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--server", metavar="URL", help="use this server, not the embedded engine")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        copies = Corpora(options.data, scratch).large
        columns = []
        for archives in (copies[:1], copies):
            location = f"{options.server or scratch}/biopassage-benchmark-{uuid.uuid4().hex}"
            try:
                columns.append(measure(location, archives, scratch))
            finally:
                if options.server:
                    Corpus(location).engine.connection.request("DELETE", "")
    row("work", "usual", "large")
    row(*["---"] * 3)
    for name in columns[0]:
        row(name, *(column[name] for column in columns))


if __name__ == "__main__":
    main()
