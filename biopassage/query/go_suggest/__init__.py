"""GO terms for a protein in an article: a shortlist from all of GO, then learned scores."""
