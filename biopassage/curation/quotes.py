"""Quotes and their place in an article, which may have been read anew since they were taken."""

from biopassage.curation.annotation import Quote
from biopassage.text.article import Article


def quote_of(article: Article, number: int, start: int, end: int) -> Quote:
    paragraph = article.paragraphs[number]
    text = paragraph.text[start:end]
    return Quote(paragraph=number, start=start, end=end, text=text, section=paragraph.section, label=paragraph.label)


def placed(quote: Quote, article: Article) -> Quote | None:
    """The quote where this version of the article has its text, nearest to where it was; None if it has none."""
    if not quote.text.strip():
        return None
    for number in sorted(range(len(article.paragraphs)), key=lambda number: abs(number - quote.paragraph)):
        text = article.paragraphs[number].text
        in_place = 0 <= quote.start <= len(text) and text.startswith(quote.text, quote.start)
        if (start := quote.start if in_place else text.find(quote.text)) >= 0:
            return quote_of(article, number, start, start + len(quote.text))
    return None


def joined(quotes: list[Quote], article: Article) -> tuple[Quote, ...]:
    """In reading order, with those that touch or overlap made one."""
    runs: list[Quote] = []
    for quote in sorted(quotes, key=lambda quote: (quote.paragraph, quote.start)):
        last = runs[-1] if runs and runs[-1].paragraph == quote.paragraph else None
        if last and not article.paragraphs[quote.paragraph].text[last.end : quote.start].strip():
            runs[-1] = quote_of(article, quote.paragraph, last.start, max(last.end, quote.end))
        else:
            runs.append(quote)
    return tuple(runs)
