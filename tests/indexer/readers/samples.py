"""Small articles in each format, all made up, and ways to pack and read them."""

import io
import json
import tarfile
import zipfile

from biopassage.errors import InputError
from biopassage.indexer.sources import Notice, Piece, parse, pieces
from biopassage.text.article import Article


def jats(body="<p>Cdc42 bound Ste20.</p>", *, meta="", rest="", pmid=1):
    return (
        f'<article><front><article-meta><article-id pub-id-type="pmid">{pmid}</article-id>'
        f"<title-group><article-title>Made up</article-title></title-group>{meta}</article-meta></front>"
        f"<body>{body}</body>{rest}</article>"
    )


def pubmed_record(pmid, abstract="<AbstractText>Cdc42 bound Ste20.</AbstractText>"):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>Made up {pmid}.</ArticleTitle>"
        f"<Abstract>{abstract}</Abstract></Article></MedlineCitation></PubmedArticle>\n"
    )


def bioc_document(pmid, text="Cdc42 bound Ste20."):
    return (
        f'<document><id>d{pmid}</id><passage><infon key="type">front</infon><infon key="article-id_pmid">{pmid}</infon>'
        f'<offset>0</offset><text>Made up</text></passage><passage><infon key="type">paragraph</infon>'
        f'<offset>8</offset><text>{text}</text><annotation id="0"><infon key="type">Gene</infon>'
        '<location offset="8" length="5"/><text>Cdc42</text></annotation></passage></document>\n'
    )


def json_document(pmid, text='Cdc42 bound {"passages": Ste20\\'):
    passages = [{"offset": 0, "infons": {"type": "paragraph", "article-id_pmid": str(pmid)}, "text": text}]
    return {"id": f"d{pmid}", "passages": passages}


def many(form, pmids):
    """A file that holds an article for each of these PMIDs."""
    documents = [json_document(pmid) for pmid in pmids]
    return {
        "jats": f"<pmc-articleset>{''.join(jats(pmid=pmid) for pmid in pmids)}</pmc-articleset>",
        "pubmed": f'<?xml version="1.0"?>\n<PubmedArticleSet>{"".join(map(pubmed_record, pmids))}</PubmedArticleSet>',
        "bioc": f"<collection><source>Ours</source><date/><key/>{''.join(map(bioc_document, pmids))}</collection>",
        "json collection": json.dumps({"source": "Ours", "documents": documents}, indent=1),
        "json collections": json.dumps([{"source": "Ours", "documents": [document]} for document in documents]),
        "json list": json.dumps(documents),
        "json lines": "\n".join(map(json.dumps, documents)),
        "json pubtator": json.dumps({"PubTator3": documents}),
        "medline": "".join(f"PMID- {pmid}\nTI  - Made up.\nAB  - Cdc42 bound\n      Ste20α.\n\n" for pmid in pmids),
        "pubtator": "".join(f"{n}|t|Made up.\n{n}|a|Cdc42 bound Ste20α.\n{n}\t9\t14\tCdc42\tGene\n\n" for n in pmids),
    }[form]


FORMS = [
    *("jats", "pubmed", "bioc", "medline", "pubtator"),
    *("json collection", "json collections", "json list", "json lines", "json pubtator"),
]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def tarred(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()


class Reading:
    """All that came of reading one file."""

    def __init__(self, path, **options):
        found = list(pieces(path, **options))
        self.pieces = [each for each in found if isinstance(each, Piece)]
        outcomes = [outcome for each in found for outcome in (parse(each) if isinstance(each, Piece) else [each])]
        self.articles = [each for each in outcomes if isinstance(each, Article)]
        self.errors = [str(each) for each in outcomes if isinstance(each, InputError)]
        self.notices = [str(each) for each in outcomes if isinstance(each, Notice)]
        self.pmids = [int(article.pmid.removeprefix("PMID:") or 0) for article in self.articles]

    @property
    def article(self):
        assert not self.errors
        (article,) = self.articles
        return article

    @property
    def error(self):
        (error,) = self.errors
        return error

    def of_kind(self, *kinds):
        return [paragraph for paragraph in self.article.paragraphs if paragraph.kind in kinds]

    def texts(self, *kinds):
        return [paragraph.text for paragraph in self.of_kind(*kinds)]


def reader_in(folder):
    """A function that saves content under a name in this folder and reads it."""

    def read(content, name="paper.xml", **options):
        (folder / name).write_bytes(as_bytes(content))
        return Reading(folder / name, **options)

    return read
