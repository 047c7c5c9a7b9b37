"""Known mistakes in the block's determinant."""

import torch
from torch import Tensor

from grader.judging import mistake

from ...coupling import Network, log_det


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
def sums_both_terms_over_batch(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You return a total for each entry, taken over the batch. Which axis should survive?"""
    return (G(x2) + s).sum(0)


@mistake("log_det")
def averages_the_batch(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You return the average over the batch. How many Jacobians are there?"""
    return log_det(x1, x2, F, G, s).mean()


@mistake("log_det")
def takes_log_of_result(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You take a logarithm of something that can be negative. Was that the determinant, or its
    logarithm already?
    """
    return log_det(x1, x2, F, G, s).log()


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


@mistake("log_det")
def pads_the_determinant(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """You add a small constant before the logarithm, which distorts a small determinant. Can this
    determinant ever be 0?
    """
    return (log_det(x1, x2, F, G, s).exp() + 1e-6).log()


@mistake("log_det")
def uses_base_ten(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    """Your logarithm is to base 10. Which one was asked for?"""
    return log_det(x1, x2, F, G, s).exp().log10()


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
