"""The convention demo, without its screens: the guided fight, and its plain words."""
