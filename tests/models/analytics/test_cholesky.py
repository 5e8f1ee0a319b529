import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from models.analytics.cholesky import LeastSquares, minimum_degree_order


@given(st.integers(0, 10_000), st.integers(1, 25), st.floats(0, 0.5))
def test_agrees_with_dense_algebra(seed, size, density):
    random = np.random.default_rng(seed)
    ties = random.normal(size=(30, size)) * (random.random((30, size)) < density)
    design = np.vstack([np.eye(size), ties])
    target, weight = random.normal(size=len(design)), random.uniform(0.1, 5, len(design))
    weight[-5:] = 0

    solved = LeastSquares(sparse.csr_array(design)).solve(target, weight)

    precision = design.T * weight @ design
    covariance = design @ np.linalg.inv(precision) @ design.T
    assert solved.fitted == pytest.approx(covariance @ (weight * target), abs=1e-9)
    assert solved.variance == pytest.approx(np.diag(covariance), abs=1e-9)
    assert solved.log_determinant == pytest.approx(np.linalg.slogdet(precision)[1])


def test_weights_that_leave_no_solution_give_no_likelihood():
    system = LeastSquares(sparse.csr_array(np.ones((1, 2))))
    assert np.isnan(system.solve(np.ones(1), np.ones(1)).log_determinant)


def test_a_tree_is_eliminated_without_new_ties():
    child = np.arange(1, 1000)
    nodes = sparse.eye_array(1000, format="csr")
    order = minimum_degree_order(nodes[child] - nodes[(child - 1) // 10])
    assert len(order) == 1000
    assert max(map(len, order.values())) == 1


def test_elimination_stops_at_a_dense_core():
    design = sparse.block_diag(
        [sparse.coo_array(np.ones((1, size))) for size in (10, 2)], format="csr"
    )
    assert set(minimum_degree_order(sparse.csr_array(design), max_degree=5)) == {10, 11}
