"""Procedures that more than one ruleset uses."""
