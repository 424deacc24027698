from hypothesis import strategies as st

from nqueens_gui.problems.circuit.problem import Circuit
from tests.problems.graphs.small import graphs

INSTANCES = st.builds(Circuit, graphs(3, 7))
