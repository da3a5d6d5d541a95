from hypothesis import given
from hypothesis import strategies as st

from biopassage.text import tokens

AWKWARD = st.text(st.one_of(st.sampled_from("ab s-_.1²αΔµİéﬁ\u0301\u00ad\n\x1c\u2028ς"), st.characters()), max_size=40)


@given(AWKWARD)
def test_words_stems_and_spans_run_in_parallel(text):
    words = tokens.words(text)
    assert [tokens.stem(word) for word in words] == tokens.stems(text)
    assert [tokens.words(text[start:end]) for start, end in tokens.word_spans(text)] == [[word] for word in words]


@given(AWKWARD)
def test_tokens_need_no_escaping(text):
    assert not set(tokens.spaced_words(text)) & {'"', "\\", *map(chr, range(32)), "\x85", "\u2028", "\u2029"}


def test_decomposed_accents_and_soft_hyphens_stay_inside_a_word():
    assert tokens.words("Fo\u0308rster phospho\u00adrylation") == ["forster", "phosphorylation"]


def test_a_sequence_is_cut_to_the_longest_word():
    assert tokens.words("ACGT" * 20_000) == ["acgt" * 2000]
