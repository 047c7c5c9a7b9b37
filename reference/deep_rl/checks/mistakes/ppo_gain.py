from typing import Any

import numpy as np
from numpy import ndarray

from grader.judging import mistake

from ...ppo import surrogate_gain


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


@mistake("surrogate_gain")
def pads_old_policy(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """Actions that the old policy almost never takes are lost. Do you add a constant to its
    probabilities, or clip them?
    """
    reweighted = old_policy * new_policy / (old_policy + 1e-8)
    return surrogate_gain(state_probs, old_policy, reweighted, advantages, gamma)


@mistake("surrogate_gain")
def same_discount_throughout(
    state_probs: ndarray,
    old_policy: ndarray,
    new_policy: ndarray,
    advantages: ndarray,
    gamma: float,
) -> Any:
    """Every step is discounted once. How does the discount depend on t?"""
    return gamma * surrogate_gain(state_probs, old_policy, new_policy, advantages, 1.0)
