"""Gold readers, accuracy measures and plots."""
