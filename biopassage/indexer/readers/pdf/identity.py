"""Which article a PDF is: its title, DOI and year."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from biopassage.indexer.readers.pdf.blocks import Type
from biopassage.indexer.readers.pdf.lines import Line
from biopassage.indexer.readers.pdf.pieces import Piece
from biopassage.text.identifiers import normal_doi

_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_OF_ANOTHER_WORK = re.compile(
    r"\b(?:see|commentary|comment on|related|companion|original|correction|erratum|retraction|refers? to|reply to|"
    r"response to|data|dataset|code|deposited|preprint version)\b[^|]{0,200}$",
    re.I,
)
_REPOSITORY = re.compile(r"dryad|zenodo|figshare|protocols\.io|osf\.io|/pdb")
_OWN_CITATION = re.compile(r"\b(?:citation|cite this (?:article|paper)|to link to this article)\b", re.I)
_SUPPLEMENT = re.compile(r"(?:supplementa(?:ry|l)|supporting) (?:information|materials?|data|figures|methods)", re.I)
_BANNER = re.compile(
    r"^(?:the )?(?:\w+ ){0,2}(?:journal|proceedings|annals) of\b|(?:public|open) access|author manuscript|"
    r"accepted manuscript|article in press|^(?:original|research|review) (?:article|paper|research)$",
    re.I,
)
_YEAR = r"(?<![\d./:–-])((?:19|20)\d\d)(?![\d/–]|\.\d)"
_DATED = [
    re.compile(rf"{cue}[^;]{{0,40}}?{_YEAR}", re.I) for cue in (r"\b(?:published|posted)\b", r"(?:©|\bcopyright\b)")
]


def title_of(first_page: Sequence[Piece], stated: str, type_: Type) -> Piece | None:
    """The piece that the file's metadata names, else the largest that is no journal's banner."""
    candidates = [piece for piece in first_page if 2 < len(piece.words) <= 60 and not _BANNER.search(piece.text)]
    named = [piece for piece in candidates if len(piece.words) > 3 and _letters(piece.text) == _letters(stated)]
    larger = [piece for piece in candidates if piece.size > 1.08 * type_.size]
    if larger := [piece for piece in larger if len(piece.words) > 3] or larger:
        return max(named or larger, key=lambda piece: piece.size)
    # A manuscript may set its title like any other line.
    opening = [piece for piece in candidates[:1] if len(piece.lines) <= 3 and not piece.finished]
    return next(iter(named or opening), None)


def doi_of(front: Sequence[str], margins: Sequence[Line], ending: Sequence[str], metadata: dict[str, str]) -> str:
    """The article's own DOI, or "" when in doubt: a wrong one would replace another article in the index.

    `front` is the first page's text apart from its prose and references, and `ending` the last page's.
    """
    running = Counter(doi for doi, _ in {(doi, line.page) for line in margins for doi in _dois([line.text])})
    cited_as = [index for index, text in enumerate(ending) if _OWN_CITATION.match(text)]
    for found in (
        {doi for doi, pages in running.items() if pages > 1},
        _dois([metadata["doi"], metadata["Subject"], metadata["Title"]]),
        _dois(text for text in front if _OWN_CITATION.match(text)),
        _dois([*front, *(line.text for line in margins if line.page == 1)]),
        _dois(ending[index] for index in cited_as)
        or {normal_doi(ending[index - 1]) for index in cited_as if index} - {""},
    ):
        # A figure's or an abstract's DOI extends the article's.
        if found and all(doi.startswith((min(found) + ".", min(found) + "/")) for doi in found - {min(found)}):
            return min(found)
    return ""


def is_supplement(first_page: Sequence[Piece]) -> bool:
    """A supplement prints its article's DOI, but must not take the article's place."""
    return any(
        _SUPPLEMENT.match(piece.text) and len(piece.words) < 40
        for piece in sorted(first_page, key=lambda piece: piece.top)[:2]
    )


def year_of(front: Sequence[str], margins: Sequence[Line]) -> int | None:
    heads = [line.text for line in margins if not re.search(r"(?i)download|guest|accessed|available in", line.text)]
    for pattern, texts in (
        *((pattern, [*front, *heads]) for pattern in _DATED),
        (re.compile(_YEAR), heads),
        (re.compile(rf"\baccepted\b[^;]{{0,40}}?{_YEAR}", re.I), front),
    ):
        if years := Counter(match[1] for text in texts if (match := pattern.search(text))):
            return int(years.most_common(1)[0][0])
    return None


def _dois(texts: Iterable[str]) -> set[str]:
    found = set()
    for text in texts:
        for match in _DOI.finditer(text):
            doi = re.sub(r"/-/.*|[.,;:]+$", "", match[0])
            doi = doi[:-1] if doi.count(")") + doi.count("]") > doi.count("(") + doi.count("[") else doi
            another = _OF_ANOTHER_WORK.search(text[max(0, match.start() - 220) : match.start()])
            if (
                not _REPOSITORY.search(doi)
                and not doi.endswith(("-", "/"))
                and (not another or _OWN_CITATION.match(text))
            ):
                found.add(normal_doi(doi))
    return found - {""}


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).lower()
