"""Training Ray and Craven's system: Informative Terms, their thresholds, and Naive Bayes."""
