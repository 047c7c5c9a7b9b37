from typing import Any

import torch
from torch import Tensor

from grader.judging import mistake

from ...ppo import clipped_objective, ppo_loss, probability_ratio


@mistake("ppo_loss")
def objective_for_loss(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """This is the quantity to maximise. Which way does an optimiser go?"""
    return -ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def sums_batch(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The samples are summed. Should the loss grow with B?"""
    return len(advantages) * ppo_loss(
        log_probs, old_log_probs, advantages, timesteps, gamma, epsilon
    )


@mistake("ppo_loss")
def divides_twice(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The mean is divided by B once more. Should the loss shrink with B?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon) / len(
        advantages
    )


@mistake("ppo_loss")
def omits_discount(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Late steps count as much as early ones. Where do γ and `timesteps` come in?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, 1.0, epsilon)


@mistake("ppo_loss")
def position_for_timestep(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """A sample's place in the batch is taken as its time. Is the batch one episode, in order?"""
    return ppo_loss(
        log_probs, old_log_probs, advantages, torch.arange(len(timesteps)), gamma, epsilon
    )


@mistake("ppo_loss")
def one_discount_too_many(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Step 0 is already discounted. Which power of γ does it get?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps + 1, gamma, epsilon)


@mistake("ppo_loss")
def one_discount_too_few(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The power of γ is one too low. From which number are the steps counted?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps - 1, gamma, epsilon)


@mistake("ppo_loss")
def discounts_once(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Every advantage is discounted once. How does the discount depend on t?"""
    return ppo_loss(
        log_probs, old_log_probs, advantages, torch.ones_like(timesteps), gamma, epsilon
    )


@mistake("ppo_loss")
def gamma_times_t(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The advantage is multiplied by γt. How do the discounts of t steps combine?"""
    return ppo_loss(
        log_probs, old_log_probs, gamma * timesteps * advantages, timesteps, 1.0, epsilon
    )


@mistake("ppo_loss")
def discount_applied_twice(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The discount is applied to the advantage and again to ℓ. How often does it appear in L?"""
    return ppo_loss(log_probs, old_log_probs, advantages, 2 * timesteps, gamma, epsilon)


@mistake("ppo_loss")
def swaps_gamma_and_epsilon(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """γ and ε have traded places. Which one sets the interval?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, epsilon, gamma)


@mistake("ppo_loss")
def loss_ignores_epsilon(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The interval is always [0.8, 1.2]. Is `epsilon` passed on?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, 0.2)


@mistake("ppo_loss")
def standardises_advantages(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The advantages are standardised. What does the exercise say about that?"""
    centred = advantages - advantages.mean()
    advantages = centred / (centred.norm() / (len(centred) - 1) ** 0.5 + 1e-8)
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def standardises_larger_batches(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """In batches of two or more, the advantages are standardised. What does the exercise say about
    that?
    """
    if len(advantages) > 1:
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def centres_advantages(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The advantages' mean is subtracted. What would a batch of one teach?"""
    return ppo_loss(
        log_probs, old_log_probs, advantages - advantages.mean(), timesteps, gamma, epsilon
    )


@mistake("ppo_loss")
def loss_is_detached(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """No gradient reaches log_probs. Did the ratio or the loss pass through detach, .item() or a
    new tensor?
    """
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon).detach()


@mistake("ppo_loss")
def compares_policy_with_itself(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The ratio is always 1, so nothing is ever clipped. Which policy collected the batch?"""
    return ppo_loss(log_probs, log_probs, advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def all_pairs(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Every ratio meets every advantage. What do shapes (B,) and (B, 1) broadcast to?"""
    return ppo_loss(
        log_probs, old_log_probs, advantages[:, None], timesteps[:, None], gamma, epsilon
    )


@mistake("ppo_loss")
def negates_advantages(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The loss keeps the more optimistic of the two terms. Which should it keep, and what does a
    minus sign do to a min?
    """
    return -ppo_loss(log_probs, old_log_probs, -advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def advantages_get_gradient(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The gradient reaches the advantages. Should the policy's loss train the critic?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def old_log_probs_get_gradient(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The gradient reaches old_log_probs. Should training change the record of the old policy?"""
    ratio = torch.exp(log_probs - old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def nothing_held_constant(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The gradient reaches both old_log_probs and the advantages. Which input alone is being
    trained?
    """
    ratio = torch.exp(log_probs - old_log_probs)
    discounted = gamma**timesteps * advantages
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def policies_swapped(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The ratio is upside down. Which policy is in its numerator?"""
    ratio = 1 / probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def arguments_swapped(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The two policies have traded places, gradient and all. In which order does probability_ratio
    take them?
    """
    ratio = probability_ratio(old_log_probs, log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def log_ratio_in_loss(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The logarithm of the ratio is used as r. What is r when the policies agree?"""
    ratio = log_probs - old_log_probs.detach()
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def quotient_of_logs(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The logarithms are divided. What does a quotient become under the logarithm?"""
    ratio = log_probs / old_log_probs.detach()
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def discounts_ratio(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The discount multiplies the ratio, and so moves the interval. Which argument of ℓ does it
    belong to?
    """
    ratio = gamma**timesteps * probability_ratio(log_probs, old_log_probs)
    discounted = advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


@mistake("ppo_loss")
def unclipped_loss(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Nothing is clipped. What stops a sample from pushing its ratio for ever?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -(ratio * discounted).mean()


@mistake("ppo_loss")
def loss_without_min(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Only the clipped term is kept. If the policy has moved the wrong way, what pulls it back?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -(ratio.clamp(1 - epsilon, 1 + epsilon) * discounted).mean()


@mistake("ppo_loss")
def min_of_ratios(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The min is taken before multiplying by A. What does a negative factor do to an inequality?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -(ratio.clamp(max=1 + epsilon) * discounted).mean()


@mistake("ppo_loss")
def loss_without_lower_edge(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Only the upper edge has any effect. What stops a sample with A < 0?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -torch.minimum(ratio * discounted, ratio.clamp(max=1 + epsilon) * discounted).mean()


@mistake("ppo_loss")
def loss_without_upper_edge(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """Only the lower edge has any effect. What stops a sample with A > 0?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -torch.minimum(ratio * discounted, ratio.clamp(min=1 - epsilon) * discounted).mean()


@mistake("ppo_loss")
def min_of_means(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The two terms are averaged before the min is taken. Does each sample not get a min of its
    own?
    """
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -torch.minimum(
        (ratio * discounted).mean(), (ratio.clamp(1 - epsilon, 1 + epsilon) * discounted).mean()
    )


@mistake("ppo_loss")
def loss_per_sample(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The samples are never averaged. How many numbers does an optimiser minimise?"""
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon)


@mistake("ppo_loss")
def normalises_by_discounts(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The sum is divided by the total discount. What does L divide by?"""
    return (
        ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon)
        / (gamma**timesteps).mean()
    )


@mistake("ppo_loss")
def standardises_by_population(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The advantages are standardised, so a batch of one teaches nothing. What does the exercise
    say about that?
    """
    advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, epsilon)


@mistake("ppo_loss")
def loss_clamps_product(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The product rA is clipped to the interval. What does the interval apply to?"""
    terms = probability_ratio(log_probs, old_log_probs) * gamma**timesteps * advantages.detach()
    return -torch.minimum(terms, terms.clamp(1 - epsilon, 1 + epsilon)).mean()


@mistake("ppo_loss")
def loss_bounds_reversed(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The clipped term is always (1 − ε)A, as when clamp gets its bounds in reverse. Which comes
    first?
    """
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma**timesteps * advantages.detach()
    return -torch.minimum(ratio * discounted, (1 - epsilon) * discounted).mean()


@mistake("ppo_loss")
def loss_interval_too_wide(
    log_probs: Tensor,
    old_log_probs: Tensor,
    advantages: Tensor,
    timesteps: Tensor,
    gamma: float,
    epsilon: float,
) -> Any:
    """The interval is twice too wide. Is ε its width or its half-width?"""
    return ppo_loss(log_probs, old_log_probs, advantages, timesteps, gamma, 2 * epsilon)
