"""The two calls of Europe PMC's REST API that we use: `searchPOST` and `fullTextXML`."""

from collections.abc import Iterator, Sequence

import msgspec
from lxml import etree
from msgspec import Struct

from biopassage.network.addresses import address
from biopassage.network.client import Client, NetworkError, TransientError
from biopassage.text.identifiers import normal_doi, normal_pmcid, normal_pmid

IDS_PER_QUERY = 100
PAGE_SIZE = 1000
"""The most that the service allows."""
MAX_PAGES = 10
MAX_REPLY_BYTES = 100_000_000


class _Journal(Struct):
    title: str = ""


class _Issue(Struct):
    journal: _Journal = msgspec.field(default_factory=_Journal)


class Record(Struct, rename="camel", omit_defaults=True):
    """What we keep of a `core` search result. The title and abstract hold some HTML."""

    id: str
    source: str
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    title: str = ""
    abstract_text: str = ""
    pub_year: str = ""
    journal_info: _Issue = msgspec.field(default_factory=_Issue)
    is_open_access: str = "N"

    @property
    def ids(self) -> list[str]:
        return list(filter(None, (normal_pmid(self.pmid), normal_pmcid(self.pmcid), normal_doi(self.doi))))

    @property
    def full_text_id(self) -> str:
        """What to ask `fullTextXML` for: a PMCID, or a preprint's own id. Empty unless the text is open."""
        if self.is_open_access != "Y":
            return ""
        preprint = self.id.startswith("PPR") and self.id.isascii() and self.id.isalnum()
        return normal_pmcid(self.pmcid) or (self.id if preprint else "")


class _Results(Struct):
    result: list[Record] = []


class _Page(Struct, rename="camel"):
    hit_count: int = 0
    next_cursor_mark: str = ""
    result_list: _Results | None = None
    err_msg: str = ""


def look_up(client: Client, ids: Sequence[str]) -> dict[str, Record]:
    """The records of up to `IDS_PER_QUERY` ids in normal form, by id. Unknown ids are left out."""
    # A DOI may have several records; PubMed's has the most ids, so it goes last and wins.
    records = sorted(_search(client, " OR ".join(map(clause, ids))), key=lambda record: record.source == "MED")
    wanted = set(ids)
    return {identifier: record for record in records for identifier in record.ids if identifier in wanted}


def clause(identifier: str) -> str:
    r"""The query for one id in normal form. Only a DOI can hold query syntax, and it is quoted.

    >>> print(clause("PMID:12"), clause("PMC34"), clause('doi:10.1000/a"b(c)'))
    (EXT_ID:12 AND SRC:MED) PMCID:PMC34 DOI:"10.1000/a\"b(c)"
    """
    kind, _, value = identifier.partition(":")
    if kind == "doi":
        return 'DOI:"{}"'.format(value.replace("\\", "\\\\").replace('"', '\\"'))
    return f"(EXT_ID:{value} AND SRC:MED)" if kind == "PMID" else f"PMCID:{identifier}"


def full_text(client: Client, record: Record) -> etree._Element | None:
    """The article's JATS, or None where the service has no open text with a body."""
    if not record.full_text_id:
        return None
    try:
        article = client.read(address("EUROPE_PMC", f"{record.full_text_id}/fullTextXML"), _jats, MAX_REPLY_BYTES)
    except NetworkError as error:
        if error.status == 404:
            return None
        raise
    return article if article.find("body//p") is not None else None


def _search(client: Client, query: str) -> Iterator[Record]:
    url = address("EUROPE_PMC", "searchPOST")
    form = {"query": query, "resultType": "core", "format": "json", "synonym": "false", "pageSize": str(PAGE_SIZE)}
    cursor, seen = "*", 0
    for _ in range(MAX_PAGES):
        page, records = client.read(url, _page, MAX_REPLY_BYTES, {**form, "cursorMark": cursor})
        yield from records
        seen += len(records)
        if seen >= page.hit_count:
            return
        if not records or page.next_cursor_mark in ("", cursor):
            break
        cursor = page.next_cursor_mark
    raise NetworkError(f"Europe PMC sent only {seen} of the {page.hit_count} records that it found; try again later")


def _page(body: bytes) -> tuple[_Page, list[Record]]:
    try:
        page = msgspec.json.decode(body, type=_Page)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise TransientError("the reply is not a search result") from error
    if page.result_list is None:  # the service reports its own failures with status 200
        raise TransientError(page.err_msg[:200] or "the reply holds no results")
    return page, page.result_list.result


def _jats(body: bytes) -> etree._Element:
    try:
        article = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise TransientError("the reply is not whole XML", status=200) from error
    if article.find("front/article-meta") is None:
        raise TransientError("the reply is not an article", status=200)
    return article
