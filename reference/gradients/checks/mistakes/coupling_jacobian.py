"""Known mistakes in the block's Jacobian."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...coupling import Network, forward, jacobian


def _slopes(network: Network, x: Tensor) -> Tensor:
    """The Jacobian of one network."""
    matrix: Tensor = torch.autograd.functional.jacobian(network, x)  # type: ignore[no-untyped-call]
    return matrix


def _with_corner(corner: Tensor, G_x2: Tensor, s: Tensor) -> Tensor:
    """The right Jacobian, but for its block ∂y1/∂x2."""
    matrix = torch.cat([G_x2, s]).exp().diag()
    matrix[: len(s), len(s) :] = corner
    return matrix


def _differences(step: float, x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> Tensor:
    """The Jacobian by one-sided finite differences."""
    x = torch.cat([x1, x2])
    points = torch.cat([x[None], x + step * torch.eye(len(x), dtype=x.dtype)])
    y = torch.cat(forward(points[:, : len(s)], points[:, len(s) :], F, G, s), dim=1)
    return (y[1:] - y[0]).T / step


@mistake("jacobian")
def rows_are_inputs(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your matrix has a row for each input and a column for each output. Which index does the
    question give to y?
    """
    return jacobian(x1, x2, F, G, s).T


@mistake("jacobian")
def corner_omits_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """In ∂y1/∂x2, the derivative of the scale stands alone. What does the scale multiply?"""
    return jacobian(torch.ones_like(x1), x2, F, G, s)


@mistake("jacobian")
def corner_omits_exponential(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """In ∂y1/∂x2 you differentiate G, but not the function around it. What does the chain
    rule add?
    """
    return jacobian(x1 / G(x2).exp(), x2, F, G, s)


@mistake("jacobian")
def corner_omits_both_factors(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """In ∂y1/∂x2 you add the two networks' Jacobians as they are. Is G simply added to
    y1, as F is?
    """
    return jacobian(1 / G(x2).exp(), x2, F, G, s)


@mistake("jacobian")
def corner_omits_slope_of_G(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """In ∂y1/∂x2 you differentiate the exponential, but not what is inside it. What does the chain
    rule add?
    """
    return _with_corner((G(x2).exp() * x1).diag() + _slopes(F, x2), G(x2), s)


@mistake("jacobian")
def corner_omits_shift(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y1/∂x2 treats the shift as a constant. In how many places does x2 enter y1?"""
    return jacobian(x1, x2, lambda x: F(x).detach(), G, s)


@mistake("jacobian")
def corner_omits_scale(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y1/∂x2 treats the scale as a constant. In how many places does x2 enter y1?"""
    return jacobian(0 * x1, x2, F, G, s)


@mistake("jacobian")
def corner_is_zero(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your matrix says that y1 does not depend on x2. What do F and G take as input?"""
    return _with_corner(torch.zeros(1), G(x2), s)


@mistake("jacobian")
def corner_scales_columns(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """In ∂y1/∂x2, a vector multiplies the columns of G's Jacobian. Does its entry i belong to
    output i or to input i, and which way does it broadcast?
    """
    return _with_corner(G(x2).exp() * x1 * _slopes(G, x2) + _slopes(F, x2), G(x2), s)


@mistake("jacobian")
def corner_multiplies_entrywise(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """In ∂y1/∂x2, only the diagonal of G's Jacobian survives. Did you want an entrywise product
    there, or a matrix product?
    """
    return _with_corner((G(x2).exp() * x1).diag() * _slopes(G, x2) + _slopes(F, x2), G(x2), s)


@mistake("jacobian")
def corner_is_diagonal(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You treat F and G as if they acted entry by entry. Can entry 0 of F(x2) depend on entry 1 of
    x2?
    """
    return _with_corner(jacobian(x1, x2, F, G, s).diag(len(s)).diag(), G(x2), s)


@mistake("jacobian")
def differentiates_summed_networks(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """One backward pass through the sum of a network's outputs gives a vector, not its Jacobian.
    How do you keep the outputs apart?
    """
    dF, dG = _slopes(F, x2).sum(0), _slopes(G, x2).sum(0)
    return _with_corner((G(x2).exp() * x1 * dG + dF).diag(), G(x2), s)


@mistake("jacobian")
def corner_is_transposed(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your block ∂y1/∂x2 is transposed. Within a block, do the rows belong to outputs or
    to inputs?
    """
    return _with_corner(jacobian(x1, x2, F, G, s)[: len(s), len(s) :].T, G(x2), s)


@mistake("jacobian")
def network_slopes_are_transposed(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """The Jacobians of F and G enter transposed. Do their rows belong to outputs or to inputs?"""
    corner = (G(x2).exp() * x1).diag() @ _slopes(G, x2).T + _slopes(F, x2).T
    return _with_corner(corner, G(x2), s)


@mistake("jacobian")
def corner_is_misplaced(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The two off-diagonal blocks have changed places. Which rows belong to y1, and which columns
    to x2?
    """
    corner = jacobian(x1, x2, F, G, s)[: len(s), len(s) :]
    return _with_corner(corner.T, G(x2), s).T


@mistake("jacobian")
def x2_block_is_identity(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y2/∂x2 says that x2 passes through unchanged. Where does s enter?"""
    return jacobian(x1, x2, F, G, 0 * s)


@mistake("jacobian")
def x2_block_omits_exponential(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y2/∂x2 holds s itself. What is x2 multiplied by?"""
    matrix = jacobian(x1, x2, F, G, s)
    matrix[len(s) :, len(s) :] = s.diag()
    return matrix


@mistake("jacobian")
def x2_block_keeps_x2(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y2/∂x2 holds y2 itself. Are you differentiating with respect to s or to x2?"""
    matrix = jacobian(x1, x2, F, G, s)
    matrix[len(s) :, len(s) :] *= x2
    return matrix


@mistake("jacobian")
def x1_block_is_identity(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y1/∂x1 says that x1 is only shifted. What else is done to it?"""
    matrix = jacobian(x1, x2, F, G, s)
    matrix[: len(s), : len(s)] = torch.eye(len(s))
    return matrix


@mistake("jacobian")
def x1_block_omits_exponential(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your ∂y1/∂x1 holds G's raw output. What is x1 multiplied by?"""
    matrix = jacobian(x1, x2, F, G, s)
    matrix[: len(s), : len(s)] = G(x2).diag()
    return matrix


@mistake("jacobian")
def diagonal_omits_exponentials(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """Your diagonal holds G(x2) and s themselves. What are x1 and x2 multiplied by?"""
    return jacobian(x1, x2, F, G, s).triu(1) + torch.cat([G(x2), s]).diag()


@mistake("jacobian")
def broadcasts_the_scales(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """A vector of scales has been copied into every row of its block. Does entry 0 of y2 depend on
    entry 1 of x2?
    """
    matrix = jacobian(x1, x2, F, G, s)
    matrix[: len(s), : len(s)] = G(x2).exp()
    matrix[len(s) :, len(s) :] = s.exp()
    return matrix


@mistake("jacobian")
def exponentiates_diagonal_matrices(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """You exponentiate after building a diagonal matrix. What becomes of its zeros?"""
    matrix = jacobian(x1, x2, F, G, s)
    return matrix + torch.block_diag(*2 * [1 - torch.eye(len(s))])  # type: ignore[no-untyped-call]


@mistake("jacobian")
def differentiates_swapped_networks(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """F and G have changed places. Which of them scales, and which shifts?"""
    return jacobian(x1, x2, G, F, s)


@mistake("jacobian")
def differentiates_the_inverse(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """This is the Jacobian of x with respect to y. Which direction was asked for?"""
    return jacobian(x1, x2, F, G, s).inverse()


@mistake("jacobian")
def accumulates_gradients(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Each row also holds all the rows before it. What does backward() do with a gradient that is
    already stored?
    """
    return jacobian(x1, x2, F, G, s).cumsum(0)


@mistake("jacobian")
def differs_by_a_tenth(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your one-sided differences take a step of 0.1. How many digits can a step of that size get
    right?
    """
    return _differences(0.1, x1, x2, F, G, s)


@mistake("jacobian")
def differs_by_a_hundredth(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your one-sided differences take a step of 0.01. How many digits can a step of that size get
    right?
    """
    return _differences(0.01, x1, x2, F, G, s)


@mistake("corner_formula")
def corner_without_x1() -> str:
    """The derivative of the scale stands alone here. What does the scale multiply?"""
    return "exp(G)*dG + dF"


@mistake("corner_formula")
def corner_without_exponential() -> str:
    """This differentiates G, but not the function around it. What does the chain rule add?"""
    return "x1*dG + dF"


@mistake("corner_formula")
def corner_without_dG() -> str:
    """This differentiates the exponential, but not what is inside it. What does the chain
    rule add?
    """
    return "exp(G)*x1 + dF"


@mistake("corner_formula")
def corner_without_shift() -> str:
    """This treats the shift as a constant. In how many places does x2 enter y1?"""
    return "exp(G)*x1*dG"


@mistake("corner_formula")
def corner_without_scale() -> str:
    """This treats the scale as a constant. In how many places does x2 enter y1?"""
    return "dF"


@mistake("corner_formula")
def corner_with_derivative_in_exponent() -> str:
    """The derivative has moved into the exponent. What is the derivative of exp(u(x))?"""
    return "exp(dG)*x1 + dF"


@mistake("corner_formula")
def corner_with_undifferentiated_shift() -> str:
    """The shift is copied rather than differentiated. Does it depend on x2?"""
    return "exp(G)*x1*dG + F"


@mistake("corner_formula")
def corner_with_swapped_networks() -> str:
    """F and G have changed places. Which of them scales, and which shifts?"""
    return "exp(F)*x1*dF + dG"


@mistake("corner_formula")
def corner_for_x1() -> str:
    """This is the derivative with respect to x1. Which entry was asked for?"""
    return "exp(G)"


@mistake("corner_formula")
def corner_by_power_rule() -> str:
    """G has come down from the exponent, as in the power rule. Is exp(u) a power of u?"""
    return "G*exp(G)*x1*dG + dF"


@mistake("corner_formula")
def corner_with_G_for_dG() -> str:
    """G itself stands where the chain rule puts something else. What is the derivative of
    exp(u(x))?
    """
    return "G*exp(G)*x1 + dF"


@mistake("corner_formula")
def corner_with_dependent_x1() -> str:
    """This treats x1 as if it moved with x2. What does a partial derivative hold fixed?"""
    return "exp(G)*x1*dG + exp(G) + dF"
