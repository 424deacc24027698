from hypothesis import strategies as st

from nqueens_gui.problems.colouring.problem import Colouring
from tests.problems.graphs.small import graphs

INSTANCES = st.builds(Colouring, graphs(1, 6), st.integers(1, 4), st.booleans())
