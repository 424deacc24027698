from hypothesis import strategies as st

from nqueens_gui.problems.subset_sum.problem import SubsetSum

INSTANCES = st.builds(
    SubsetSum,
    st.lists(st.integers(1, 9), min_size=1, max_size=8).map(sorted).map(tuple),
    st.integers(1, 24),
)
