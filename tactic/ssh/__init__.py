"""The SSH server: one app a connection, all in one process."""

import warnings

# What asyncssh's own dependencies have deprecated is nothing that a Storyteller can act on.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
