"""Boards as people write them down: a module for each form.

`reading` takes a text that is one board, and `printed` finds the boards in a program's output.
"""
