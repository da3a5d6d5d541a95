"""Training the GO suggester."""
