from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from biopassage.text.sentences import row_spans, sentence_spans
from biopassage.text.tokens import words

FRAGMENTS = [*'.?!()[],"”\n\t\u00a0\u00ad\u0301Aaα1', " ", " ", ". ", "Fig", "et al", "We ", "kinase", "\t \t", "12"]


@pytest.mark.parametrize(
    "marked",
    [
        "It is activated by protein kinase A.¦We then saw (Fig. 2), as Li et al. [2004] did in E. coli, 3 +/- 1 spots.",
        "It was a gift of R. W. Davis and Dr. Smith.¦Others came from J. Jones.",
        "Both bound, e.g. Cdc42 and Rac1, i.e. GTPases.¦Rho did not.",
        "The level fell.¦p53 rose.¦mRNA did not.",
        "Cells grew for 2 h.¦Lysates were kept at 4°C.¦Beads were added.",
        "This was shown before.12,14¦We repeated it.",
        "This was shown before. [3, 4]¦We repeated it.",
        "Does it bind?¦It does (see above).¦(A) A blot.¦(B). A gel.",
        "It was shown by Li et al.¦However, S. cerevisiae and Bacillus sp. strain 3 differ.",
        "We used 0.5 M salt (Sigma Co.) Tris and approx. 3 ml of water.",
        'They said "it binds."¦We agree.',
        "A line\n    break ends\nNothing.¦But a stop does.",
    ],
)
@pytest.mark.parametrize("space", [" ", "\n    ", "\u00a0"])
def test_sentences_end_where_marked(marked, space):
    text = marked.replace("¦", space)
    assert [text[start:end] for start, end in sentence_spans(text)] == marked.split("¦")


@given(st.one_of(st.text(), st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)))
@pytest.mark.parametrize("split", [sentence_spans, row_spans])
def test_spans_are_ordered_and_trimmed_and_hold_every_token_whole(split, text):
    spans = split(text)
    sentences = [text[start:end] for start, end in spans]
    assert list(chain(*spans)) == sorted(chain(*spans))
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert list(chain(*map(words, sentences))) == words(text)


@pytest.mark.parametrize("tail", ["[" + "12, " * 50_000 + "]", "." * 100_000, ")" * 100_000, " " * 100_000 + ","])
def test_long_runs_after_a_stop_finish(tail):
    text = f"It was shown. {tail}"
    assert sentence_spans(text)[-1][1] == len(text)
