from typing import Any

import numpy as np
import torch
from numpy import ndarray
from torch import Tensor

from grader.judging import mistake

from ...ppo import clip_bound, clipped_objective, ppo_loss, probability_ratio, surrogate_gain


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


@mistake("surrogate_gain")
def undiscounted_gain(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """All steps count in full. Where does γ come in?"""
    return surrogate_gain(state_probs, old_policy, new_policy, advantages, 1.0)


@mistake("surrogate_gain")
def discount_starts_at_one(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The first step is already discounted. Which power of γ does t = 0 get?"""
    return gamma * surrogate_gain(state_probs, old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def discounts_backwards(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The last step is discounted least. Which step should count in full?"""
    return surrogate_gain(state_probs[::-1], old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def omits_ratio(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """This is the gain of the old policy itself. Where does the new one come in?"""
    return surrogate_gain(state_probs, old_policy, old_policy, advantages, gamma)


@mistake("surrogate_gain")
def ratio_upside_down(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The ratio is upside down. Which policy is in its numerator?"""
    with np.errstate(all="ignore"):
        return surrogate_gain(
            state_probs, old_policy, old_policy**2 / new_policy, advantages, gamma
        )


@mistake("surrogate_gain")
def corrects_twice(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The ratio is weighted by the new policy. Which policy drew the actions?"""
    return surrogate_gain(state_probs, old_policy, new_policy**2 / old_policy, advantages, gamma)


@mistake("surrogate_gain")
def unweighted_ratios(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The ratios are summed over actions with no weights. How often was each action drawn?"""
    return surrogate_gain(state_probs, old_policy, new_policy / old_policy, advantages, gamma)


@mistake("surrogate_gain")
def product_for_ratio(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The two policies are multiplied. What is r?"""
    return surrogate_gain(state_probs, old_policy, new_policy * old_policy, advantages, gamma)


@mistake("surrogate_gain")
def subtracts_old_gain(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The old policy's own gain is subtracted. Does the sum have r or r − 1?"""
    return surrogate_gain(state_probs, old_policy, new_policy - old_policy, advantages, gamma)


@mistake("surrogate_gain")
def clips_gain(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The ratios are clipped. Is anything clipped in this sum?"""
    clipped = old_policy * np.clip(new_policy / old_policy, 0.8, 1.2)
    return surrogate_gain(state_probs, old_policy, clipped, advantages, gamma)


@mistake("surrogate_gain")
def averages_steps(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The steps are averaged. Is there a 1/T in the sum?"""
    return surrogate_gain(state_probs / len(state_probs), old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def averages_actions(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The actions are weighted and then averaged too. What do a policy's probabilities sum to?"""
    return (
        surrogate_gain(state_probs, old_policy, new_policy, advantages, gamma) / advantages.shape[1]
    )


@mistake("surrogate_gain")
def averages_states(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The states are weighted and then averaged too. What does p_t sum to?"""
    return surrogate_gain(state_probs, old_policy, new_policy, advantages, gamma) / len(advantages)


@mistake("surrogate_gain")
def states_count_equally(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """All states count equally. How likely is each at step t?"""
    uniform = np.full(state_probs.shape, 1 / len(advantages))
    return surrogate_gain(uniform, old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def states_unweighted(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The states are added up with no weights. How likely is each at step t?"""
    return surrogate_gain(np.ones_like(state_probs), old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def first_step_only(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """Only step 0 is counted. Over which t does the sum run?"""
    return surrogate_gain(state_probs[:1], old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def first_distribution_throughout(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """Every step uses p_0. Does the agent stay where it starts?"""
    repeated = np.tile(state_probs[0], (len(state_probs), 1))
    return surrogate_gain(repeated, old_policy, new_policy, advantages, gamma)


@mistake("surrogate_gain")
def discounts_states(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """The discount runs over the states. Which axis of state_probs is time?"""
    weighted = state_probs * gamma ** np.arange(len(advantages))
    return surrogate_gain(weighted, old_policy, new_policy, advantages, 1.0)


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
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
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
    """The minus sign has moved inside the min. Is −min(a, b) the same as min(−a, −b)?"""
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


@mistake("positive_formula")
def flat_on_both_sides() -> str:
    """Your curve is flat for small r too. Which of the two terms is smaller there?"""
    return "A*min(max(r, 1 - epsilon), 1 + epsilon)"


@mistake("positive_formula")
def straight_line() -> str:
    """Your curve rises for ever. Which of the two terms is smaller for large r?"""
    return "A*r"


@mistake("positive_formula")
def flat_on_the_left() -> str:
    """Your curve is flat for small r and not for large. Which way does a good action push r, and
    where should that stop?
    """
    return "A*max(r, 1 - epsilon)"


@mistake("positive_formula")
def flattens_too_soon() -> str:
    """Your curve is already flat at r = 1. Is anything clipped there?"""
    return "A*min(r, 1 - epsilon)"


@mistake("positive_formula")
def plateau_without_advantage() -> str:
    """The flat part does not depend on A. If A is doubled, what happens to ℓ?"""
    return "min(r*A, 1 + epsilon)"


@mistake("negative_formula")
def same_as_positive() -> str:
    """This is the curve for A > 0. What does a negative factor do to a min?"""
    return "A*min(r, 1 + epsilon)"


@mistake("negative_formula")
def keeps_the_min() -> str:
    """A was taken out of the min unchanged. What does a negative factor do to an inequality?"""
    return "A*min(r, 1 - epsilon)"


@mistake("negative_formula")
def flat_at_both_ends() -> str:
    """Your curve is flat for large r too. Which of the two terms is smaller there?"""
    return "A*min(max(r, 1 - epsilon), 1 + epsilon)"


@mistake("negative_formula")
def wrong_edge() -> str:
    """Your curve is flat at r = 1. Is anything clipped there?"""
    return "A*max(r, 1 + epsilon)"


@mistake("negative_formula")
def never_flat() -> str:
    """Your curve has no flat part. Which of the two terms is smaller near r = 0?"""
    return "A*r"


@mistake("clipping_choice")
def good_action_abandoned() -> str:
    """Here a good action has become less likely. Which of the two terms is the smaller?"""
    return "A"


@mistake("clipping_choice")
def bad_action_abandoned() -> str:
    """Here a bad action has become more likely. Which of the two terms is the smaller?"""
    return "D"


@mistake("clipping_choice")
def clipping_is_a_constraint() -> str:
    """A zero gradient for one sample does not hold its ratio still. What else moves the shared
    parameters?
    """
    return "E"
