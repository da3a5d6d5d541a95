from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from biopassage.text import tokens
from biopassage.vocab.proteins.keys import joined, name_key, word_key
from biopassage.vocab.proteins.spellings import spellings_of

NAMES = st.lists(st.sampled_from([*"aB12-_ ./()αβΔé²'", "beta", "Kappa", "Cdc"]), max_size=10).map("".join)


def key_of(words):
    return reduce(joined, map(word_key, words), "")


@given(NAMES)
def test_a_name_has_the_key_of_its_tokens(name):
    assert name_key(name) == key_of(tokens.words(name))


@given(NAMES.filter(name_key))
def test_spellings_include_the_name_itself_and_spell_nothing_else(name):
    spellings = spellings_of(name)
    assert tuple(tokens.words(name)) in spellings
    assert {key_of(phrase) for phrase in spellings} == {name_key(name)}
