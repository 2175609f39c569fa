"""The screen. It shows views and sends commands, and holds no rules."""
