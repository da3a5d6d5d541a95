"""The labels that open captions."""

import re

_LABEL = re.compile(
    r"(?P<label>(?i:(?:(?:supplementa(?:ry|l)|extended data|appendix|suppl?\.) )?"
    r"(?:(?:fig(?:ure|\.)?|f i g u r e|table|t a b l e|scheme|video|movie) ?(?:(?:s|ev|a)?\d{1,3}|(?-i:[IVX]{1,5}))"
    r"(?:[—–-]figure supplement \d+)?|s\d{1,2} (?:fig(?:ure)?|table|video|movie))))"
    r"(?:$|\s*[.:|](?!\d)\s*|\s+[—–-]\s+|[—–](?=[A-Z])|\s+(?=[A-Z]|\(?[Cc]ontinued|[a-z]+[A-Z0-9-]))"
)


def caption_label(text: str) -> tuple[str, str] | None:
    """The label that opens a caption, and the rest. A sentence that cites a figure has none.

    >>> caption_label("FIG. 2. Abc1 binds."), caption_label("Table S1 | Strains")
    (('Figure 2', 'Abc1 binds.'), ('Table S1', 'Strains'))
    >>> caption_label("Figure 2 shows that"), caption_label("Fig. 2A). We then")
    (None, None)
    """
    if not (match := _LABEL.match(text)):
        return None
    label = re.sub(r"(?i)f ?i ?g(?: ?u ?r ?e|\.)? ?", "Figure ", match["label"], count=1)
    return re.sub(r"(?i)t ?a ?b ?l ?e ?", "Table ", label).strip(), text[match.end() :]
