"""The parts of the window that only queens have."""
