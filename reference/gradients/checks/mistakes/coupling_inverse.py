"""Known mistakes in inverting the block."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...coupling import Network, forward, inverse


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
def leaves_both_exponentials_out(
    y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """You treat G(x2) and s as the scales. What did the forward pass apply to them first?"""
    return (y1 - F(y2 / s)) / G(y2 / s), y2 / s


@mistake("inverse")
def negates_and_reapplies(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You run the block with F, G and s negated, which keeps the order of its operations. In which
    order must they be undone?
    """
    return forward(y1, y2, lambda x: -F(x), lambda x: -G(x), -s)


@mistake("inverse")
def squeezes_inputs(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """An axis disappears when B or h is 1. Which axes does squeeze remove?"""
    return [half.squeeze() for half in inverse(y1, y2, F, G, s)]


@mistake("inverse")
def joins_recovered_halves(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You join the halves into one tensor. How many results were asked for?"""
    return torch.cat(inverse(y1, y2, F, G, s), dim=-1)


@mistake("inverse")
def takes_log_of_y2(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You take the logarithm of y2, which can be negative. Was x2 inside the exponential, or
    multiplied by it?
    """
    return inverse(y1, y2.log() - s, F, G, 0 * s)


@mistake("inverse")
def subtracts_the_scale(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You subtract exp(s) from y2. Was x2 shifted or scaled?"""
    return inverse(y1, y2 - s.exp(), F, G, 0 * s)


@mistake("inverse")
def negates_scale_of_x1(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You multiply by the negative of the first half's scale. Is that its reciprocal?"""
    x2 = y2 / s.exp()
    return (y1 - F(x2)) * -G(x2).exp(), x2


@mistake("inverse")
def negates_scale_of_x2(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You multiply y2 by the negative of its scale. Is that the same as its reciprocal?"""
    return inverse(y1, y2 * -s.exp(), F, G, 0 * s)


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


@mistake("x2_formula")
def x2_by_log_and_subtraction() -> str:
    """This takes the logarithm of y2, which can be negative. Was x2 inside the exponential, or
    multiplied by it?
    """
    return "log(y2) - s"


@mistake("x2_formula")
def x2_by_log_and_division() -> str:
    """This takes the logarithm of y2, which can be negative. Was x2 inside the exponential, or
    multiplied by it?
    """
    return "log(y2)/s"


@mistake("x2_formula")
def x2_upside_down() -> str:
    """This shrinks as y2 grows. Which of the two is divided by the other?"""
    return "exp(s)/y2"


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
