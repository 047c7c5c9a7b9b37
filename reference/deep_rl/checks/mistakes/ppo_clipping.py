from typing import Any

import torch
from torch import Tensor

from grader.judging import mistake

from ...ppo import clip_bound, clipped_objective


@mistake("clip_bound")
def upper_edge_always(advantages: Tensor, epsilon: float) -> Any:
    """The upper edge of the interval is used for both signs. Which way does r move when A < 0?"""
    return (1 + epsilon) * advantages


@mistake("clip_bound")
def lower_edge_always(advantages: Tensor, epsilon: float) -> Any:
    """The lower edge of the interval is used for both signs. Which way does r move when A > 0?"""
    return (1 - epsilon) * advantages


@mistake("clip_bound")
def swaps_edges(advantages: Tensor, epsilon: float) -> Any:
    """Each sign gets the other's edge of the interval. Does your g leave ℓ(1, A) equal to A?"""
    return clip_bound(advantages, -epsilon)


@mistake("clip_bound")
def edge_without_advantage(advantages: Tensor, epsilon: float) -> Any:
    """This bounds the ratio. What is g compared with inside the min?"""
    return torch.where(advantages >= 0, 1 + epsilon, 1 - epsilon)


@mistake("clip_bound")
def loses_sign(advantages: Tensor, epsilon: float) -> Any:
    """The bound is never negative. What sign does ℓ have when A < 0?"""
    return clip_bound(advantages, epsilon).abs()


@mistake("clip_bound")
def grows_magnitude(advantages: Tensor, epsilon: float) -> Any:
    """The bound is (1 + ε) times the size of A. What sign does ℓ have when A < 0?"""
    return (1 + epsilon) * advantages.abs()


@mistake("clip_bound")
def absolute_margin(advantages: Tensor, epsilon: float) -> Any:
    """The margin is ε whatever the advantage. If A is doubled, what happens to ℓ?"""
    return advantages + epsilon


@mistake("clip_bound")
def signed_absolute_margin(advantages: Tensor, epsilon: float) -> Any:
    """The advantage is shifted by ±ε. If A is doubled, what happens to ℓ?"""
    return advantages + epsilon * advantages.sign()


@mistake("clip_bound")
def clamps_advantage(advantages: Tensor, epsilon: float) -> Any:
    """The advantage itself is clipped. What does the interval apply to?"""
    return advantages.clamp(1 - epsilon, 1 + epsilon)


@mistake("clip_bound")
def fixed_epsilon(advantages: Tensor, epsilon: float) -> Any:
    """The bound always uses ε = 0.2. Where does `epsilon` come in?"""
    return clip_bound(advantages, 0.2)


@mistake("clip_bound")
def doubles_epsilon(advantages: Tensor, epsilon: float) -> Any:
    """The margin is twice too wide. Is ε the interval's width or its half-width?"""
    return clip_bound(advantages, 2 * epsilon)


@mistake("clip_bound")
def one_sign_for_batch(advantages: Tensor, epsilon: float) -> Any:
    """The first sample's sign decides for the whole batch. Can a batch hold both signs?"""
    return advantages * (1 + epsilon if advantages[0] >= 0 else 1 - epsilon)


@mistake("clipped_objective")
def never_clips(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Nothing is clipped. What stops a sample from pushing its ratio for ever?"""
    return ratio * advantages


@mistake("clipped_objective")
def clipped_term_only(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Only the clipped term is kept. If the policy has moved the wrong way, what pulls it back?"""
    return ratio.clamp(1 - epsilon, 1 + epsilon) * advantages


@mistake("clipped_objective")
def min_before_advantage(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The min is taken before multiplying by A. What does a negative factor do to an inequality?"""
    return ratio.clamp(max=1 + epsilon) * advantages


@mistake("clipped_objective")
def lower_clip_only(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Only the lower edge has any effect. What stops a sample with A > 0?"""
    return torch.minimum(ratio * advantages, ratio.clamp(min=1 - epsilon) * advantages)


@mistake("clipped_objective")
def upper_clip_only(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Only the upper edge has any effect. What stops a sample with A < 0?"""
    return torch.minimum(ratio * advantages, ratio.clamp(max=1 + epsilon) * advantages)


@mistake("clipped_objective")
def optimistic_max(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The larger of the two terms is kept. Should the objective be optimistic or pessimistic?"""
    return -clipped_objective(ratio, -advantages, epsilon)


@mistake("clipped_objective")
def max_with_bound(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The bound acts as a floor. Should the objective be optimistic or pessimistic?"""
    return torch.maximum(ratio * advantages, clip_bound(advantages, epsilon))


@mistake("clipped_objective")
def clamps_product(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The product rA is clipped to the interval. What does the interval apply to?"""
    return torch.minimum(ratio * advantages, (ratio * advantages).clamp(1 - epsilon, 1 + epsilon))


@mistake("clipped_objective")
def clamped_product_only(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The result is rA clipped to the interval. What does the interval apply to, and what is the
    min for?
    """
    return (ratio * advantages).clamp(1 - epsilon, 1 + epsilon)


@mistake("clipped_objective")
def bounds_reversed(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The clipped term is always (1 − ε)A, as when clamp gets its bounds in reverse. Which comes
    first?
    """
    return torch.minimum(ratio * advantages, (1 - epsilon) * advantages)


@mistake("clipped_objective")
def interval_around_zero(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The ratio is clipped to [−ε, ε]. What is r before the policy has moved?"""
    return torch.minimum(ratio * advantages, ratio.clamp(-epsilon, epsilon) * advantages)


@mistake("clipped_objective")
def reciprocal_lower_edge(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The lower edge is 1/(1 + ε). Where does the exercise put it?"""
    return torch.minimum(
        ratio * advantages, ratio.clamp(1 / (1 + epsilon), 1 + epsilon) * advantages
    )


@mistake("clipped_objective")
def clipped_term_without_advantage(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The clipped ratio is compared with rA as it is. Do both terms have the same units?"""
    return torch.minimum(ratio * advantages, ratio.clamp(1 - epsilon, 1 + epsilon))


@mistake("clipped_objective")
def interval_fixed(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The interval is always [0.8, 1.2]. Where does `epsilon` come in?"""
    return clipped_objective(ratio, advantages, 0.2)


@mistake("clipped_objective")
def interval_too_wide(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The interval is twice too wide. Is ε its width or its half-width?"""
    return clipped_objective(ratio, advantages, 2 * epsilon)


@mistake("clipped_objective")
def interval_too_narrow(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The interval is half as wide as it should be. Is ε its width or its half-width?"""
    return clipped_objective(ratio, advantages, epsilon / 2)


@mistake("clipped_objective")
def loss_for_objective(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """This is a loss. Is ℓ maximised or minimised?"""
    return -clipped_objective(ratio, advantages, epsilon)


@mistake("clipped_objective")
def averages_objective(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The batch is reduced to its mean. How many values does the docstring ask for?"""
    return clipped_objective(ratio, advantages, epsilon).mean()


@mistake("clipped_objective")
def objective_is_detached(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """No gradient reaches the ratio. Did it pass through .item(), numpy or a new tensor?"""
    return clipped_objective(ratio.detach(), advantages, epsilon)


@mistake("clipped_objective")
def gradient_ignores_clipping(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The value is clipped but the gradient is not. What is the slope where ℓ is flat?"""
    unclipped = ratio * advantages
    return unclipped + (clipped_objective(ratio, advantages, epsilon) - unclipped).detach()


@mistake("clipped_objective")
def clipped_term_detached(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Inside the interval, half the gradient is lost. The two terms tie there: does
    each carry one?
    """
    clipped = ratio.detach().clamp(1 - epsilon, 1 + epsilon)
    return torch.minimum(ratio * advantages, clipped * advantages)


@mistake("clipped_objective")
def no_gradient_outside(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """The gradient is zero on both sides of the interval. If the policy has moved the wrong way,
    what pulls it back?
    """
    inside = (ratio - 1).abs() <= epsilon
    return clipped_objective(torch.where(inside, ratio, ratio.detach()), advantages, epsilon)


@mistake("clipped_objective")
def every_ratio_with_every_advantage(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Every ratio meets every advantage. What do shapes (B,) and (B, 1) broadcast to?"""
    return clipped_objective(ratio, advantages[:, None], epsilon)


@mistake("clipped_objective")
def min_of_negated_terms(ratio: Tensor, advantages: Tensor, epsilon: float) -> Any:
    """Both terms are negated before the min is taken. Is ℓ a loss, and is min(−a, −b) the same as
    −min(a, b)?
    """
    return clipped_objective(ratio, -advantages, epsilon)
