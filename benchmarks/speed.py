"""Prints the speed table of docs/speed.md: biopassage and its peers, in one run on one machine."""

import argparse
import os
import platform
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from corpora import Corpora
from server_speed import server_rows
from timing import faster, medians, row, time_call, time_process, within

from biopassage import Corpus

PEERS = Path(__file__).parent / "peers"
PROGRAMS = Path(sys.executable).parent
BARE_IMPORTS = [sys.executable, "-c", "import numpy, lxml.etree, typer, tantivy"]
SEARCH = "kinase phosphorylation in mitosis"
PROTEIN, TERM = "TP53", "apoptotic process"


def ours(*arguments):
    return partial(time_process, [PROGRAMS / "biopassage", *arguments])


def peer(script, *arguments):
    return partial(time_process, [sys.executable, PEERS / script, *arguments])


def afresh(folder, measure):
    def run():
        shutil.rmtree(folder, ignore_errors=True)
        return measure()

    return run


class Benchmark:
    def __init__(self, data, scratch, runs):
        self.corpora = Corpora(data, scratch)
        self.scratch = scratch
        self.medians = partial(medians, runs)
        self.usual_index = scratch / "usual"
        self.indexing = None

    def index(self):
        first, theirs = self._index_both("usual", [self.corpora.usual], self.medians)
        self.indexing = first
        [again] = self.medians(ours("index", self.corpora.usual, "--index", self.usual_index))
        faster("`index`, embedded", first, "pubmed_parser + blingfire + bm25s", theirs, 3)
        faster("`index` again", again, "the first run", first, 10)

    def queries(self):
        self._search("usual")
        on_index = ["--index", self.usual_index]
        one = ["--article", "elife00003", *on_index]
        cold = {
            "`search`": (["search", SEARCH, *on_index], 3),
            "`evidence`, whole index": (["evidence", "--protein", PROTEIN, "--go", TERM, *on_index], 3),
            "`evidence`, one article": (["evidence", "--protein", "Jabba", "--go", "lipid droplet", *one], 3),
            "`suggest`, one article": (["suggest", "--protein", "Jabba", *one], 5),
            "`methods`, one file": (["methods", self.corpora.small], None),
            "`index`, one file": (["index", self.corpora.small, "--index", self.scratch / "small"], None),
            "`status`": (["status", *on_index], None),
        }
        commands = [afresh(self.scratch / "small", ours(*arguments)) for arguments, _ in cold.values()]
        for command in commands:
            command()  # the first query ever builds the protein look-up table
        bare, *timings = self.medians(partial(time_process, BARE_IMPORTS), *commands)
        for (work, (_, target)), timing in zip(cold.items(), timings, strict=True):
            within(f"{work}, cold shell", timing, "bare imports", bare, target)

    def methods(self):
        folder, terms = self.corpora.folder, self.corpora.method_names
        oger = [PROGRAMS / "oger", "run", "-q", "-j", os.cpu_count(), "-t", "glob", "*.xml", "-i", folder, "-f", "nxml"]
        oger += ["-o", self.scratch / "oger", "-c", "termlist_path", terms, "-c", "termlist_field_format", "4"]
        mine, theirs = self.medians(ours("methods", folder, "--format", "tsv"), partial(time_process, oger))
        faster("`methods` over the files", mine, "OGER on every core", theirs, 3)

    def large(self):
        """Indexing is timed once: the peer alone takes minutes."""
        mine, theirs = self._index_both("large", self.corpora.large, partial(medians, 1))
        faster("`index`, embedded, large", mine, "the same peer", theirs, 3)
        memory = f"{mine.megabytes / self.indexing.megabytes:.1f}x the memory"
        row("`index` memory, large", mine, f"usual: {self.indexing}", memory, "within 1.5x and 1.5 GB")
        self._search("large")
        queries = [partial(Corpus(self.scratch / size).evidence, PROTEIN, TERM) for size in ("large", "usual")]
        for query in queries:
            query()
        large, usual = self.medians(*(partial(time_call, query) for query in queries))
        within("`evidence`, warm, large", large, "usual", usual, 2)

    def _index_both(self, size, archives, medians_of):
        mine, theirs = self.scratch / size, self.scratch / f"{size}-bm25s"
        return medians_of(
            afresh(mine, ours("index", *archives, "--index", mine)),
            afresh(theirs, peer("bm25s_index.py", theirs, *archives)),
        )

    def _search(self, size):
        mine, theirs = self.medians(
            ours("search", SEARCH, "--index", self.scratch / size),
            peer("bm25s_search.py", self.scratch / f"{size}-bm25s", SEARCH),
        )
        faster(f"`search`, cold shell, {size}", mine, "loading and querying bm25s", theirs, 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is given")
    parser.add_argument("--server", metavar="URL", help="also time this server, which must ask for no password")
    parser.add_argument("--large", action="store_true", help="also time ten copies of the corpus (10 GB of disk)")
    options = parser.parse_args()
    # As after an ordinary install, modules are compiled once.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

    print(
        f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, median of {options.runs}\n"
    )
    row("work", "biopassage", "against", "ratio", "target")
    row(*["---"] * 5)
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options.data, Path(scratch), options.runs)
        benchmark.index()
        benchmark.queries()
        benchmark.methods()
        if options.large:
            benchmark.large()
        if options.server:
            archive = benchmark.corpora.usual
            queries = {"search": {"text": SEARCH}, "evidence": {"protein": PROTEIN, "go": TERM}}
            server_rows(options.server, archive, options.runs, ours, peer, queries)


if __name__ == "__main__":
    main()
