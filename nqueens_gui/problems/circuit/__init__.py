"""Hamiltonian circuits: a round trip that visits every vertex once."""
