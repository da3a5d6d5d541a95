"""Learning both method finders from articles whose method passages are labelled."""
