from hypothesis import given
from hypothesis import strategies as st

from biopassage.text import tokens
from biopassage.text.analysed import AnalysedParagraph
from tests.made_up import paragraph

PIECES = ["Cdc42 binds. ", "NF-κB", " ", "Förster", "Ca²⁺", ". ", "(…). ", "The kinases", "\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=15).map("".join)


@given(TEXTS, st.booleans())
def test_tokens_agree_with_the_whole_text_whichever_is_asked_first(text, words_first):
    analysed = AnalysedParagraph(0, paragraph(text))
    if words_first:
        assert analysed.words == tokens.words(text)
    assert analysed.stems == tokens.stems(text)
    assert [analysed.token_span(at) for at in range(len(analysed.words))] == tokens.word_spans(text)


def test_an_excerpt_counts_from_its_own_start():
    whole = AnalysedParagraph(3, paragraph("One is here. Two binds. Three binds too. Four ends."))
    excerpt = whole.excerpt(whole.sentences[1][0], whole.sentences[2][1])
    assert (excerpt.text, excerpt.sentences) == ("Two binds. Three binds too.", ((0, 10), (11, 27)))
    assert excerpt.span_of(2, 4) == (11, 22)
