"""Making the variants of a fight that a study compares."""
