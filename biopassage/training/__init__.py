"""Learning the model's parts from labelled text."""
