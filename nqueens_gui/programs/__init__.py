"""Runs a user's program in a confined child process, whatever it solves. No Qt."""

CHILD_FLAG = "--child-process"
