"""English function words, which say nothing about what a text is about."""

from biopassage.text import tokens

_WORDS = """
a about above after again against all also although am among an and another any are as at be because been before being
below between both but by can could did do does doing done due during e each eg either et etc for from further g had has
have having he her here his how however i ie if in into is it its itself may might more most much must neither no nor
not of on once one only onto or other others our over own per s same several shall she should since so some such than
that the their them themselves then there thereby therefore these they this those though through thus to too under until
upon us very via was we were what when where whereas whereby whether which while who whom whose why will with within
without would yet you
"""
STOP_WORDS = frozenset(_WORDS.split())
STOP_STEMS = frozenset(map(tokens.stem, STOP_WORDS))
