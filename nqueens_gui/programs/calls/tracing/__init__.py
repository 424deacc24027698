"""The part of the call tree that runs in the child process, beside the user's program."""
