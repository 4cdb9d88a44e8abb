"""The arguments of the `keygames` command, a file a command. The work is done in `jobs`."""
