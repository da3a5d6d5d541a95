"""Training `evidence --system best` on gold annotations."""
