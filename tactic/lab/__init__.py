"""The playtest lab: a sandbox for rules, and many fights between bots."""
