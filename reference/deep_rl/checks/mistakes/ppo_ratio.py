from typing import Any

import torch
from torch import Tensor

from grader.judging import mistake

from ...ppo import probability_ratio


@mistake("probability_ratio")
def inverts_ratio(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The ratio is upside down. Should r be above or below 1 for an action that has become
    likelier?
    """
    return 1 / probability_ratio(log_probs, old_log_probs)


@mistake("probability_ratio")
def divides_logs(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The logarithms are divided. What does a quotient become under the logarithm?"""
    return log_probs / old_log_probs.detach()


@mistake("probability_ratio")
def exp_of_quotient(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The logarithms are divided before the exponential. What does a quotient become under the
    logarithm?
    """
    return torch.exp(log_probs / old_log_probs.detach())


@mistake("probability_ratio")
def log_ratio(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """This is the logarithm of the ratio. What should r be when the policies agree?"""
    return log_probs - old_log_probs.detach()


@mistake("probability_ratio")
def subtracts_probabilities(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The probabilities are subtracted. What should r be when the policies agree?"""
    return log_probs.exp() - old_log_probs.detach().exp()


@mistake("probability_ratio")
def multiplies_probabilities(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The logarithms are added. Which operation on probabilities is that?"""
    return probability_ratio(log_probs, -old_log_probs)


@mistake("probability_ratio")
def base_two(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The logarithms are taken to be in base 2. Which logarithm does the network report?"""
    return 2 ** (log_probs - old_log_probs.detach())


@mistake("probability_ratio")
def old_policy_gets_gradient(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The gradient reaches old_log_probs too. Should training change the record of the
    old policy?
    """
    return torch.exp(log_probs - old_log_probs)


@mistake("probability_ratio")
def ratio_is_detached(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """No gradient leaves the ratio. Through what else could the policy learn?"""
    return probability_ratio(log_probs, old_log_probs).detach()


@mistake("probability_ratio")
def detaches_new_policy(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The gradient reaches the old policy instead of the new. Which one is being trained?"""
    return torch.exp(log_probs.detach() - old_log_probs)


@mistake("probability_ratio")
def old_is_current(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The ratio is always 1. Which policy collected the batch?"""
    return probability_ratio(log_probs, log_probs)


@mistake("probability_ratio")
def pads_old_probability(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """A small constant is added to the old probability. What if that probability is
    smaller still?
    """
    return log_probs.exp() / (old_log_probs.detach().exp() + 1e-8)


@mistake("probability_ratio")
def clips_ratio(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The ratio is clipped already. Does the objective not need the unclipped one too?"""
    return probability_ratio(log_probs, old_log_probs).clamp(0.8, 1.2)


@mistake("probability_ratio")
def clamps_log_ratio(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """Extreme ratios are cut off. What does the exercise ask for when the policies are
    far apart?
    """
    return (log_probs - old_log_probs.detach()).clamp(-20, 20).exp()


@mistake("probability_ratio")
def averages_ratios(log_probs: Tensor, old_log_probs: Tensor) -> Any:
    """The batch is reduced to its mean. How many ratios do B samples have?"""
    return probability_ratio(log_probs, old_log_probs).mean()
