from itertools import combinations

from hypothesis import strategies as st

from nqueens_gui.problems.graphs.graph import graph_of


@st.composite
def graphs(draw, fewest, most):
    names = "abcdefghij"[: draw(st.integers(fewest, most))]
    return graph_of(names, [pair for pair in combinations(names, 2) if draw(st.booleans())])
