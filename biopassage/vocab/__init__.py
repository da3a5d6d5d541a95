"""What things are called: GO, PSI-MI, MeSH, species and proteins."""
