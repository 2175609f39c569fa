"""The command line. Heavy imports wait for the command that needs them."""
