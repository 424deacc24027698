"""Compiles any problem's counting loops with Numba, in the background and through a disk cache."""
