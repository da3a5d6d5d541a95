"""`evidence --system best`: a learned ranking of the sentences that show a GO term for a protein."""
