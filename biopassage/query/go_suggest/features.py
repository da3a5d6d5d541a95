"""What is measured for each shortlisted term, sentence by sentence. Training and querying both call this."""

import numpy as np

from biopassage.query.go_suggest.case import Case, Features
from biopassage.query.go_suggest.frames import Frame
from biopassage.query.go_suggest.ragged import Numbers, Ragged, Values
from biopassage.query.go_suggest.reading import pair_codes
from biopassage.vocab.word_vectors import unit


class Shortlist:
    def __init__(self, case: Case, terms: Numbers) -> None:
        self.case, self.terms = case, terms
        table, reading = case.table, case.reading
        places = table.names.places(terms)
        numbers, inverse = np.unique(table.names.items[places], return_inverse=True)
        self.names = Ragged(table.names.lengths[terms], inverse)
        self.trust = table.trust[places]
        self.wordings = wordings = table.wordings.take(numbers)
        self.weights = table.wording_weights[numbers]
        self.shares = table.idf[wordings.items] / self.weights[wordings.owners]
        self.covered = wordings.reduce(np.add, reading.holds[reading.local[wordings.items]] * self.shares[:, None])
        self.own_name = inverse[self.names.starts]
        self.vectors = self.embedded(wordings)[self.own_name]

    def embedded(self, rows: Ragged) -> Values:
        table = self.case.table
        found, inverse = np.unique(rows.items, return_inverse=True)
        return unit(
            Ragged(rows.lengths, inverse).sums(table.words.vectors(table.root_rows[found]) * table.idf[found, None])
        )

    def by_term(self, per_wording: Values) -> Values:
        rows = per_wording[self.names.items]
        return self.names.reduce(np.maximum, rows * (self.trust if rows.ndim == 1 else self.trust[:, None]))

    def adjacent(self) -> Values:
        reading = self.case.reading
        codes, owners = pair_codes(self.wordings, len(reading.local))
        wanted, inverse = np.unique(codes, return_inverse=True)
        found, sentences = reading.pairs()
        hit = np.isin(found, wanted)
        holds = np.zeros((len(wanted), len(reading)), np.float32)
        holds[np.searchsorted(wanted, found[hit]), sentences[hit]] = 1
        pairs = Ragged(np.bincount(owners, minlength=len(self.wordings)), inverse)
        shares = pairs.sums(holds) / np.maximum(pairs.lengths, 1)[:, None].astype(np.float32)
        return np.where(pairs.lengths[:, None] > 0, shares, self.covered)


def term_features(case: Case, terms: Numbers) -> Features:
    table, reading, knowledge = case.table, case.reading, case.knowledge
    short = Shortlist(case, terms)
    f = {name: values[terms] for name, values in case.signs.items()}
    cover = short.by_term(short.covered)
    sharp = np.square(np.square(cover))
    phrase = short.by_term(np.square(short.adjacent() * short.covered))
    name = np.square(np.square(short.covered[short.own_name]))
    named, near, w = case.named, case.near, case.weights
    own = ~reading.cites
    summary = reading.title | reading.abstract
    views = {
        "weighted": w,
        "named": named * ~reading.methods,
        "all": np.ones(len(reading)),
        "title": reading.title,
        "abstract": reading.abstract,
        "summary named": summary * named,
        "headline": reading.headline,
        "headline named": reading.headline * named,
        "results": reading.results,
        "results near": reading.results * near * own,
        "shows": reading.shows * near,
        "claims": reading.claims * near * own,
        "cites": reading.cites,
        "introduction": reading.introduction,
        "discussion": reading.discussion * near,
        "methods": reading.methods,
    }
    matrix = np.array(list(views.values()), np.float32).T
    for view, column in zip(views, np.log1p(sharp @ matrix).T):
        f[f"sentences {view}"] = column
    for view in ("named", "title", "abstract", "summary named", "headline named", "results near"):
        rows = np.flatnonzero(views[view] > 0.55)
        f[f"sentences best {view}"] = cover[:, rows].max(axis=1, initial=0)
    f["sentences share named"] = (sharp @ named + 0.5 * named.mean()) / (sharp.sum(1) + 0.5)
    f["sentences lift"] = np.log(f["sentences share named"] + 0.02) - np.log(named.mean() + 0.02)
    f["sentences relative"] = np.log(sharp @ w / (w.sum() + 1) + 1e-3)
    f["sentences share results"] = (sharp @ reading.results + 0.25) / (sharp.sum(1) + 0.5)
    f["sentences name"] = np.log1p(name @ w)
    f["sentences name summary"] = np.log1p(name @ summary)
    f["phrase weighted"] = np.log1p(phrase @ w)
    f["phrase summary"] = np.log1p(phrase @ summary)
    f["phrase headline"] = np.log1p(phrase @ (reading.headline * (0.3 + named)))
    f["phrase best"] = (phrase * near).max(axis=1)
    mass = np.log1p(np.square(np.square(short.covered)) @ w)
    f["sentences specific"] = short.by_term(mass * np.sqrt(short.weights))
    f["sentences specific summary"] = short.by_term(
        (short.covered[:, summary] ** 4).max(axis=1, initial=0) * short.weights
    )

    frames = table.frames[terms]
    cued = (sharp * w) @ reading.cues.T
    mine = cued[np.arange(len(terms)), frames]
    f["cues mass"] = np.log1p(mine)
    f["cues share"] = (mine + 0.2) / (sharp @ w + 1)
    f["cues article"] = (reading.cues @ w / (w.sum() + 1))[frames]
    f["cues summary"] = np.log1p(((sharp * summary) @ reading.cues.T)[np.arange(len(terms)), frames])
    sign = (frames == Frame.RAISING) * 1.0 - (frames == Frame.LOWERING)
    f["cues direction"] = sign * np.log((cued[:, Frame.RAISING] + 1) / (cued[:, Frame.LOWERING] + 1))
    for frame in Frame:
        f[f"term {frame.name.lower()}"] = (frames == frame) * 1.0
    f["term depth"] = np.log1p(table.ancestors.lengths[terms])
    f["term children"] = np.log1p(np.bincount(table.parents.items, minlength=len(table))[terms])
    f["term length"] = short.wordings.lengths[short.own_name] * 1.0

    definitions = table.definitions.take(terms)
    defined = short.embedded(definitions)
    centre = unit(w @ reading.vectors)
    for label, vectors in ("name", short.vectors), ("definition", defined):
        like = vectors @ reading.vectors.T
        f[f"vectors {label} centre"] = vectors @ centre
        f[f"vectors {label} best"] = (like * (0.7 + 0.3 * near)).max(axis=1)
        f[f"vectors {label} summary"] = like[:, summary].max(axis=1, initial=0)
        f[f"vectors {label} soft"] = np.log(np.exp(10 * like) @ w / (w.sum() + 1e-3) + 1e-3) / 10
    counts = reading.counts(w)[reading.present]
    salience = np.log1p(counts) / np.log1p(max(counts.max(initial=0), 1))
    found, inverse = np.unique(short.wordings.items, return_inverse=True)
    like = table.words.vectors(table.root_rows[found]) @ reading.root_vectors.T
    soft = (np.square(like.clip(0)) * salience).max(axis=1, initial=0)[inverse]
    f["vectors soft cover"] = short.by_term(short.wordings.reduce(np.add, soft * short.shares))
    f["vectors weakest"] = short.by_term(1 - short.wordings.reduce(np.maximum, 1 - soft))
    held = definitions.reduce(
        np.add, reading.holds[reading.local[definitions.items]] * table.idf[definitions.items, None]
    )
    held /= np.sqrt(definitions.sums(table.idf) + 10)[:, None]
    f["definition best"] = (held * (0.5 + 0.5 * near)).max(axis=1)
    f["definition mass"] = np.log(np.square(held) @ w / (w.sum() + 1e-3) + 1e-2)

    votes = knowledge.votes(case.others)
    f["prior below"] = np.log1p(table.ancestors.spread(votes, len(table))[terms])
    f["prior topic"] = np.log(np.bincount(table.topics, votes, len(table))[table.topics[terms]] + 0.3)
    f["prior gold species"] = np.log1p(
        knowledge.votes(case.others * knowledge.complete * knowledge.of_species(case.taxon))[terms]
    )
    style = np.bincount(table.frames, knowledge.votes(case.others * knowledge.kinship(case.taxon)), len(Frame))
    f["prior frame"] = np.log((style + 1) / (style.sum() + 10))[frames]
    style2 = np.bincount(
        table.frames,
        knowledge.votes(case.others * knowledge.complete * (0.1 + knowledge.of_species(case.taxon))),
        len(Frame),
    )
    f["prior gold frame"] = np.log((style2 + 1) / (style2.sum() + 10))[frames]
    known = np.expm1(case.signs["known namesakes"])
    f["known below"] = np.log1p(table.ancestors.spread(known, len(table))[terms])
    f["known topic"] = np.log1p(np.bincount(table.topics, known, len(table))[table.topics[terms]])
    f["known companions"] = np.log(
        knowledge.companions(np.sqrt(known) / (np.sqrt(known).sum() + 1), case.others)[terms] + 1e-3
    )
    ones = np.ones(len(terms))
    f["known size"] = ones * np.log1p(known.sum())
    f["protein sentences"] = ones * np.log1p(named.sum())
    f["protein share"] = ones * named.mean()
    f["protein title"] = ones * (named @ reading.title > 0)
    f["protein abstract"] = ones * np.log1p(named @ reading.abstract)
    f["protein headline"] = ones * np.log1p(named @ reading.headline)
    return f
