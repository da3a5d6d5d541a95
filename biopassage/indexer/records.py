"""An article's record, and the article made ready for one engine."""

import hashlib

import msgspec
from msgspec.structs import replace

from biopassage.engines.base import Packer, Prepared, Record
from biopassage.text.article import NEVER_EVIDENCE, Article
from biopassage.text.identifiers import name_key
from biopassage.vocab.species import species_of


def prepare(article: Article, pack: Packer) -> Prepared:
    indexed = [paragraph for paragraph in article.paragraphs if paragraph.kind not in NEVER_EVIDENCE]
    record = Record(
        id=article.id,
        # Without the path, so that moving or unpacking a corpus does not change its articles.
        digest=hashlib.sha256(msgspec.json.encode(replace(article, source=""))).hexdigest()[:32],
        public_ids=tuple(article.public_ids),
        keys=_keys(article),
        name=article.name,
        source=article.source,
        title=article.title,
        journal=article.journal,
        year=article.year,
        species=species_of(article),
        full_text=article.full_text,
        structured=all(paragraph.page is None for paragraph in indexed),
        paragraphs=len(indexed),
        sentences=sum(len(paragraph.sentences) for paragraph in indexed),
    )
    return Prepared(record, msgspec.json.encode(article), pack(article, record))


def renamed(article: Article, record: Record, others: list[Record], pack: Packer) -> Prepared:
    """The article of `record`, given the ids that it lacks and its other versions have.

    Its digest stays, so that reading its file again still finds it unchanged.
    """
    ids = [identifier for other in others for identifier in other.public_ids]
    pmid, pmcid, doi = (next((each for each in ids if each.startswith(kind)), "") for kind in ("PMID", "PMC", "doi"))
    article = replace(article, pmid=article.pmid or pmid, pmcid=article.pmcid or pmcid, doi=article.doi or doi)
    keys = dict.fromkeys([*_keys(article), *record.keys, *(key for other in others for key in other.keys)])
    record = replace(record, id=article.id, public_ids=tuple(article.public_ids), keys=tuple(keys))
    return Prepared(record, msgspec.json.encode(article), pack(article, record))


def _keys(article: Article) -> tuple[str, ...]:
    names = article.name, article.name.partition("#")[0]
    return tuple(dict.fromkeys([article.id, *article.public_ids, *map(name_key, names)]))
