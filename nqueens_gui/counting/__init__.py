"""How big: subtree sizes, seeking, estimates and the compiled kernels. No Qt."""
