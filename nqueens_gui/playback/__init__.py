"""When: the worker thread, its signals, and the player that owns the run. QtCore only."""
