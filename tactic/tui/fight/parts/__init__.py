"""The parts of the fight screen that lie round the board."""
