"""What differs between operating systems: signals, errors, and how a shell quotes a command."""
