"""Known mistakes in the coupling block. Each docstring is the hint that the student reads."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...coupling import Network, forward, inverse, jacobian, log_det


def _slopes(network: Network, x: Tensor) -> Tensor:
    """The Jacobian of one network."""
    matrix: Tensor = torch.autograd.functional.jacobian(network, x)  # type: ignore[no-untyped-call]
    return matrix


def _with_corner(corner: Tensor, G_x2: Tensor, s: Tensor) -> Tensor:
    """The right Jacobian, but for its block ∂y1/∂x2."""
    matrix = torch.cat([G_x2, s]).exp().diag()
    matrix[: len(s), len(s) :] = corner
    return matrix


@mistake("forward")
def scales_by_shift_network(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F is doing both jobs here. Which network sets the scale of x1?"""
    return forward(x1, x2, F, F, s)


@mistake("forward")
def swaps_networks(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F and G have changed places. Which of them scales, and which shifts?"""
    return forward(x1, x2, G, F, s)


@mistake("forward")
def shifts_before_scaling(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your shift is scaled along with x1. Which of the two operations comes first?"""
    return G(x2).exp() * (x1 + F(x2)), s.exp() * x2


@mistake("forward")
def uses_G_as_scale(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You multiply x1 by G's raw output, which can be 0. What keeps the scale positive?"""
    return G(x2) * x1 + F(x2), s.exp() * x2


@mistake("forward")
def uses_s_as_scale(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You multiply x2 by s itself. What should happen to x2 when s is 0?"""
    return G(x2).exp() * x1 + F(x2), s * x2


@mistake("forward")
def omits_both_exponentials(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You treat G(x2) and s as the scales. What is applied to them first?"""
    return G(x2) * x1 + F(x2), s * x2


@mistake("forward")
def networks_see_scaled_half(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F and G receive the second half after it was scaled. Which version of it do they take?"""
    return forward(x1, s.exp() * x2, F, G, s)[0], s.exp() * x2


@mistake("forward")
def networks_see_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F and G receive the half that they transform. Could that be undone?"""
    return G(x1).exp() * x1 + F(x1), s.exp() * x2


@mistake("forward")
def passes_x2_through(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your second half comes out unchanged. Where does s enter this block?"""
    return forward(x1, x2, F, G, 0 * s)


@mistake("forward")
def only_shifts_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your first half is shifted but never scaled. Where does G enter this block?"""
    return x1 + F(x2), s.exp() * x2


@mistake("forward")
def only_scales_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your first half is scaled but never shifted. Where does F enter this block?"""
    return G(x2).exp() * x1, s.exp() * x2


@mistake("forward")
def builds_y2_from_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your y2 is made from the first half. Which half does s scale?"""
    return forward(x1, x2, F, G, s)[0], s.exp() * x1


@mistake("forward")
def exponentiates_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """x1 has ended up inside the exponential. Where does that bracket close?"""
    return (G(x2) * x1).exp() + F(x2), s.exp() * x2


@mistake("forward")
def exponentiates_x2(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """x2 has ended up inside the exponential of s. Where does that bracket close?"""
    return forward(x1, x2, F, G, s)[0], (s * x2).exp()


@mistake("forward")
def returns_its_inputs(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The inputs come back unchanged. Which variables do you return?"""
    return x1, x2


@mistake("inverse")
def networks_see_y2(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You evaluate F and G at y2. What did they receive in the forward pass, and can you recover
    that first?
    """
    return inverse(y1, y2, F, G, 0 * s)[0], y2 / s.exp()


@mistake("inverse")
def scale_network_sees_y2(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F gets the recovered half, but G gets y2. What did G receive in the forward pass?"""
    x2 = y2 / s.exp()
    return (y1 - F(x2)) / G(y2).exp(), x2


@mistake("inverse")
def shift_network_sees_y2(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """G gets the recovered half, but F gets y2. What did F receive in the forward pass?"""
    x2 = y2 / s.exp()
    return (y1 - F(y2)) / G(x2).exp(), x2


@mistake("inverse")
def networks_see_y1(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You evaluate F and G at y1. Which half did they receive in the forward pass?"""
    return (y1 - F(y1)) / G(y1).exp(), y2 / s.exp()


@mistake("inverse")
def unscales_before_unshifting(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You undo the two operations in the order in which they were done. Which one was done last?"""
    x2 = y2 / s.exp()
    return y1 / G(x2).exp() - F(x2), x2


@mistake("inverse")
def unscales_only_the_shift(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Only the shift gets unscaled, and y1 does not. Is a pair of brackets missing?"""
    x2 = y2 / s.exp()
    return y1 - F(x2) / G(x2).exp(), x2


@mistake("inverse")
def shifts_again(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The shift is applied a second time. What undoes an addition?"""
    return inverse(y1, y2, lambda x: -F(x), G, s)


@mistake("inverse")
def scales_x1_again(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The first half is scaled a second time. What undoes a multiplication?"""
    return inverse(y1, y2, F, lambda x: -G(x), s)


@mistake("inverse")
def scales_x2_again(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The second half is scaled a second time. What undoes a multiplication?"""
    return inverse(y1, y2, F, G, -s)


@mistake("inverse")
def scales_both_again(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Both halves are scaled a second time. What undoes a multiplication?"""
    return inverse(y1, y2, F, lambda x: -G(x), -s)


@mistake("inverse")
def divides_by_G(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You treat G's raw output as the scale. What did the forward pass multiply x1 by?"""
    x2 = y2 / s.exp()
    return (y1 - F(x2)) / G(x2), x2


@mistake("inverse")
def divides_by_s(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You treat s itself as the scale. What did the forward pass multiply x2 by?"""
    return inverse(y1, y2 / s, F, G, 0 * s)


@mistake("inverse")
def inverts_swapped_networks(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F and G have changed places. Which of them scaled, and which shifted?"""
    return inverse(y1, y2, G, F, s)


@mistake("inverse")
def unscales_by_shift_network(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F is doing both jobs here. Which network set the scale of x1?"""
    return inverse(y1, y2, F, F, s)


@mistake("inverse")
def leaves_x1_scaled(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You undo the shift and stop. What else was done to x1?"""
    return inverse(y1, y2, F, torch.zeros_like, s)


@mistake("inverse")
def leaves_x1_shifted(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You undo the scaling and stop. What else was done to x1?"""
    return inverse(y1, y2, torch.zeros_like, G, s)


@mistake("inverse")
def leaves_x2_scaled(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You take x2 to be y2. What did this block do to its second half?"""
    return inverse(y1, y2, F, G, 0 * s)


@mistake("inverse")
def negates_and_reapplies(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You run the block with F, G and s negated, which keeps the order of its operations. In which
    order must they be undone?
    """
    return forward(y1, y2, lambda x: -F(x), lambda x: -G(x), -s)


@mistake("x2_formula")
def x2_scaled_again() -> str:
    """This scales the half a second time. What undoes a multiplication?"""
    return "y2*exp(s)"


@mistake("x2_formula")
def x2_divided_by_s() -> str:
    """This treats s itself as the scale. What was x2 multiplied by?"""
    return "y2/s"


@mistake("x2_formula")
def x2_by_subtraction() -> str:
    """This undoes a shift. Was x2 shifted or scaled?"""
    return "y2 - exp(s)"


@mistake("x1_formula")
def x1_in_forward_order() -> str:
    """This undoes the operations in the order in which they were done. Which one was done last?"""
    return "y1/exp(G) - F"


@mistake("x1_formula")
def x1_without_brackets() -> str:
    """Only the shift gets unscaled here. Is a pair of brackets missing?"""
    return "y1 - F/exp(G)"


@mistake("x1_formula")
def x1_scaled_again() -> str:
    """This scales a second time. What undoes a multiplication?"""
    return "(y1 - F)*exp(G)"


@mistake("x1_formula")
def x1_shifted_again() -> str:
    """This shifts a second time. What undoes an addition?"""
    return "(y1 + F)/exp(G)"


@mistake("x1_formula")
def x1_divided_by_G() -> str:
    """This treats G itself as the scale. What was x1 multiplied by?"""
    return "(y1 - F)/G"


@mistake("x1_formula")
def x1_with_swapped_networks() -> str:
    """F and G have changed places. Which of them scaled, and which shifted?"""
    return "(y1 - G)/exp(F)"


@mistake("x1_formula")
def x1_scaled_by_F() -> str:
    """F is doing both jobs here. Which network set the scale?"""
    return "(y1 - F)/exp(F)"


@mistake("x1_formula")
def x1_left_scaled() -> str:
    """This undoes the shift and stops. What else was done to x1?"""
    return "y1 - F"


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


@mistake("log_det")
def omits_s(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You account for the first half only. Does the second half keep its volume?"""
    return log_det(x1, x2, F, G, 0 * s)


@mistake("log_det")
def omits_G(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You account for the second half only. Does the first half keep its volume?"""
    return log_det(x1, x2, F, torch.zeros_like, s)


@mistake("log_det")
def has_sign_of_inverse(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """This is the log-determinant of the inverse. If the block stretches space, which sign should
    the result have?
    """
    return -log_det(x1, x2, F, G, s)


@mistake("log_det")
def subtracts_s(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The two halves enter with opposite signs. Does a larger s stretch or shrink the
    second half?
    """
    return log_det(x1, x2, F, G, -s)


@mistake("log_det")
def returns_determinant(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """This is the determinant itself. What was to be applied to it?"""
    return log_det(x1, x2, F, G, s).exp()


@mistake("log_det")
def sums_the_scales(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You add up the diagonal, which gives the trace. How does the diagonal give the determinant,
    and what does a logarithm do to that?
    """
    return G(x2).exp().sum(-1) + s.exp().sum()


@mistake("log_det")
def takes_log_of_trace(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You take the logarithm of the trace. How does the diagonal give the determinant?"""
    return (G(x2).exp().sum(-1) + s.exp().sum()).log()


@mistake("log_det")
def takes_log_of_block_traces(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Within each block you add the scales before taking the logarithm. What is the determinant of
    a diagonal matrix?
    """
    return G(x2).logsumexp(-1) + s.logsumexp(-1)


@mistake("log_det")
def adds_block_determinants(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You add the determinants of the diagonal blocks. How do they combine?"""
    return torch.logaddexp(G(x2).sum(-1), s.sum())


@mistake("log_det")
def exponentiates_s_only(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """One half contributes its scales, and the other their logarithms. Which belongs in a
    log-determinant?
    """
    return log_det(x1, x2, F, G, s.exp())


@mistake("log_det")
def takes_log_twice(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You take logarithms of G(x2) and s. Are those the diagonal entries of the Jacobian?"""
    return G(x2).abs().log().sum(-1) + s.abs().log().sum()


@mistake("log_det")
def multiplies_the_logs(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You multiply the two halves' logarithms. What does a logarithm do to a product?"""
    return G(x2).sum(-1) * s.sum()


@mistake("log_det")
def totals_the_batch(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You return one number for the whole batch. How many Jacobians are there?"""
    return log_det(x1, x2, F, G, s).sum()


@mistake("log_det")
def sums_G_over_everything(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You sum G's output over the batch as well, leaving one number. Which axis should survive?"""
    return G(x2).sum() + s.sum()


@mistake("log_det")
def shares_batch_total(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Every row gets a total taken over the whole batch. Should one row's result depend on another
    row?
    """
    return (G(x2).sum() + s.sum()).repeat(len(x2))


@mistake("log_det")
def sums_wrong_axis(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You sum over the batch rather than within each point. Which axis should survive?"""
    return G(x2).sum(0) + s.sum()


@mistake("log_det")
def leaves_entries_unsummed(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You return a term for each entry. How many determinants does one point have?"""
    return G(x2) + s


@mistake("log_det")
def keeps_summed_axis(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The values are right, but they form a column. Which shape was asked for?"""
    return log_det(x1, x2, F, G, s)[:, None]


@mistake("log_det")
def squeezes_single_row(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """A batch of one row loses its batch axis. Which axes does squeeze remove?"""
    return log_det(x1, x2, F, G, s).squeeze()


@mistake("log_det")
def averages_entries(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You average over the entries. What should happen to the volume when another stretched entry
    is added?
    """
    return log_det(x1, x2, F, G, s) / len(s)


@mistake("log_det")
def averages_s(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You average the entries of s. How many diagonal entries does the second half contribute?"""
    return log_det(x1, x2, F, G, s / len(s))


@mistake("log_det")
def counts_s_per_entry(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The second half is counted h times over. Is a total being broadcast before you sum?"""
    return log_det(x1, x2, F, G, s * len(s))


@mistake("log_det")
def counts_s_per_row(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The second half is counted once for every row of the batch. Should a row's result depend on
    B?
    """
    return log_det(x1, x2, F, G, s * len(x2))


@mistake("log_det")
def uses_shift_network(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You use F's output. Does a shift change volumes?"""
    return log_det(x1, x2, F, F, s)


@mistake("log_det")
def includes_the_shift(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F contributes to your result. Does a shift change volumes?"""
    return log_det(x1, x2, F, lambda x: F(x) + G(x), s)


@mistake("log_det")
def evaluates_G_at_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You evaluate G at x1. Which half does it receive?"""
    return log_det(x2, x1, F, G, s)


@mistake("log_det")
def evaluates_G_at_y2(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You evaluate G after scaling the second half. Which version of it does G receive?"""
    return log_det(x1, s.exp() * x2, F, G, s)


@mistake("log_det")
def takes_abs_of_log(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your result is never negative. What is the log-determinant of a block that shrinks space?"""
    return log_det(x1, x2, F, G, s).abs()


@mistake("determinant_formula")
def determinant_as_log() -> str:
    """This is the logarithm of the determinant. Which of the two was asked for?"""
    return "sum_G + sum_s"


@mistake("determinant_formula")
def determinant_without_s() -> str:
    """This accounts for the first half only. Does the second half keep its volume?"""
    return "exp(sum_G)"


@mistake("determinant_formula")
def determinant_without_G() -> str:
    """This accounts for the second half only. Does the first half keep its volume?"""
    return "exp(sum_s)"


@mistake("determinant_formula")
def determinant_adds_blocks() -> str:
    """This adds the determinants of the diagonal blocks. How do they combine?"""
    return "exp(sum_G) + exp(sum_s)"


@mistake("determinant_formula")
def determinant_multiplies_exponents() -> str:
    """The exponents are multiplied here. What is exp(a) times exp(b)?"""
    return "exp(sum_G*sum_s)"


@mistake("determinant_formula")
def determinant_of_inverse() -> str:
    """This is the determinant of the inverse. Does a larger s stretch or shrink space?"""
    return "exp(-sum_G - sum_s)"


@mistake("determinant_formula")
def determinant_from_F() -> str:
    """This uses F's output. Does a shift change volumes?"""
    return "exp(sum_F + sum_s)"


@mistake("determinant_formula")
def determinant_counts_s_h_times() -> str:
    """The second half is counted h times over. How many entries does sum_s already cover?"""
    return "exp(sum_G + h*sum_s)"


@mistake("determinant_formula")
def determinant_is_one() -> str:
    """Only a block that does nothing but shift keeps every volume. What else does this one do?"""
    return "1"
