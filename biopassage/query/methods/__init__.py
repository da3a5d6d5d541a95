"""Passages that describe how an interaction was detected, each with its PSI-MI method."""
