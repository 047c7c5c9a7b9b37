"""Known mistakes in applying the block."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...coupling import Network, forward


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
def joins_the_halves(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You join the halves into one tensor. How many results were asked for?"""
    return torch.cat(forward(x1, x2, F, G, s), dim=-1)


@mistake("forward", masks=["jacobian"])
def returns_its_inputs(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """The inputs come back unchanged. Which variables do you return?"""
    return x1, x2


@mistake("forward")
def shift_network_sees_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """G receives the second half, but F receives the first. Which half does F take?"""
    return G(x2).exp() * x1 + F(x1), s.exp() * x2


@mistake("forward")
def scale_network_sees_x1(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """F receives the second half, but G receives the first. Which half does G take?"""
    return G(x1).exp() * x1 + F(x2), s.exp() * x2


@mistake("forward")
def squeezes_outputs(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """An axis disappears when B or h is 1. Which axes does squeeze remove?"""
    return [half.squeeze() for half in forward(x1, x2, F, G, s)]


@mistake("forward")
def scale_network_sees_scaled_half(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    """G receives the second half after it was scaled. Which version of it does G take?"""
    return G(s.exp() * x2).exp() * x1 + F(x2), s.exp() * x2


@mistake("forward")
def returns_y1_only(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You return the first half alone. How many results were asked for?"""
    return forward(x1, x2, F, G, s)[0]
