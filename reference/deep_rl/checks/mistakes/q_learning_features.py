from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...q_learning import exact_weights


@mistake("exact_weights")
def weights_transposed(features: ndarray, q: ndarray) -> Any:
    """The weights have one row per feature. What does a row of w belong to?"""
    return exact_weights(features, q).T


@mistake("exact_weights")
def transpose_as_inverse(features: ndarray, q: ndarray) -> Any:
    """Multiplying by the features does not undo them. Which equations must the weights solve?"""
    return q.T @ features


@mistake("exact_weights")
def fits_each_state_alone(features: ndarray, q: ndarray) -> Any:
    """Each state is fitted as if it were alone. What do the other states' weights add to its
    prediction?
    """
    return q.T @ (features / np.sum(features**2, axis=1, keepdims=True))


@mistake("exact_weights")
def copies_the_table(features: ndarray, q: ndarray) -> Any:
    """The table is copied into the weights. For which features would that be right?"""
    return q.T @ np.eye(*features.shape)


@mistake("exact_weights")
def first_columns_only(features: ndarray, q: ndarray) -> Any:
    """Only the first S features are used. Must those alone tell the states apart?"""
    return q.T @ np.linalg.pinv(features[:, : len(q)]).T @ np.eye(*features.shape)


@mistake("exact_weights")
def inverts_wrong_side(features: ndarray, q: ndarray) -> Any:
    """For square features, the system solved is that of their transpose. Is a state a row or a
    column?
    """
    return exact_weights(features.T if features.shape[0] == features.shape[1] else features, q)


@mistake("exact_weights")
def reshapes_for_transpose(features: ndarray, q: ndarray) -> Any:
    """The solution is reshaped rather than transposed. Does reshaping keep each action's weights
    together?
    """
    return exact_weights(features, q).T.reshape(q.shape[1], -1)


@mistake("exact_weights")
def inverts_the_features(features: ndarray, q: ndarray) -> Any:
    """The features are treated as a square matrix. What if there are more features than states?"""
    return np.linalg.solve(features, q).T


@mistake("exact_weights")
def solves_first_columns(features: ndarray, q: ndarray) -> Any:
    """The system is cut down to the first S features. Must those alone tell the states apart?"""
    return np.linalg.solve(features[:, : len(q)], q).T @ np.eye(*features.shape)


@mistake("tabular_features")
def always_two_states(n_states: int) -> Any:
    """The features are for two states, as in our problem. Where does `n_states` come in?"""
    return np.eye(2)


@mistake("tabular_features")
def constant_features(n_states: int) -> Any:
    """All states look alike. How could an update change one of them only?"""
    return np.ones((n_states, n_states))


@mistake("tabular_features")
def zero_features(n_states: int) -> Any:
    """All features are 0. Could any weight affect a Q-value?"""
    return np.zeros((n_states, n_states))


@mistake("tabular_features")
def thermometer_code(n_states: int) -> Any:
    """These features can represent any table, but they overlap. What does an update in one state do
    to the others?
    """
    return np.tri(n_states)


@mistake("tabular_features")
def reversed_thermometer_code(n_states: int) -> Any:
    """These rows are independent, but they overlap. What does an update in one state do to the
    others?
    """
    return np.tri(n_states).T


@mistake("tabular_features")
def complement_code(n_states: int) -> Any:
    """Each state switches on the features of all others. What does an update in one state do to
    them?
    """
    return 1 - np.eye(n_states)


@mistake("tabular_features")
def binary_code(n_states: int) -> Any:
    """Binary numbers share digits. What does an update in one state do to those that share one?"""
    return (np.arange(n_states)[:, None] >> np.arange(n_states)) & 1


@mistake("tabular_features")
def overlapping_neighbours(n_states: int) -> Any:
    """Neighbouring states share a feature. What does an update in one do to the other?"""
    return np.eye(n_states) + np.eye(n_states, k=1)


@mistake("tabular_features")
def doubled_features(n_states: int) -> Any:
    """The states are kept apart, but each update moves its value too far. How does the step depend
    on the length of x?
    """
    return 2 * np.eye(n_states)


@mistake("tabular_features")
def shrunken_features(n_states: int) -> Any:
    """The states are kept apart, but each update moves its value too little. How does the step
    depend on the length of x?
    """
    return np.eye(n_states) / n_states


@mistake("tabular_features")
def state_number_as_feature(n_states: int) -> Any:
    """The states are kept apart, but they learn at different speeds. How does the step depend on
    the length of x?
    """
    return np.diag(np.arange(1, n_states + 1))
