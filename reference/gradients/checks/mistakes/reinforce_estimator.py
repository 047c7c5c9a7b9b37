"""Known mistakes in the REINFORCE estimator and its mean."""

import numpy as np

from grader.judging import mistake

from ...reinforce import (
    Array,
    estimator,
    exact_gradient,
    probability,
)


@mistake("probability")
def returns_logit(theta: Array, x: Array) -> object:
    """You return θ·x itself. What turns it into a probability?"""
    return theta @ x


@mistake("probability")
def flips_the_sigmoid(theta: Array, x: Array) -> object:
    """Your probability falls as θ·x grows. Which sign does the exponent have?"""
    return probability(-theta, x)


@mistake("probability")
def squashes_each_feature(theta: Array, x: Array) -> object:
    """You return a probability for each feature. Is θ·x a vector or a number?"""
    return 1 / (1 + np.exp(-theta * x))


@mistake("probability")
def sums_after_squashing(theta: Array, x: Array) -> object:
    """You apply the sigmoid to each feature and then add. Which comes first?"""
    return np.sum(1 / (1 + np.exp(-theta * x)))


@mistake("probability")
def averages_features(theta: Array, x: Array) -> object:
    """You average over the features. What does a dot product do with its terms?"""
    return probability(theta / len(x), x)


@mistake("probability")
def multiplies_the_sums(theta: Array, x: Array) -> object:
    """Every weight meets every feature. Which pairs does a dot product multiply?"""
    return probability(theta.sum(keepdims=True), x.sum(keepdims=True))


@mistake("probability")
def omits_brackets(theta: Array, x: Array) -> object:
    """Your result is always above 1. What exactly is in the sigmoid's denominator?"""
    return 1 + np.exp(-theta @ x)


@mistake("probability")
def subtracts_in_denominator(theta: Array, x: Array) -> object:
    """Your denominator can be 0 or negative. Which sign joins its two terms?"""
    return 1 / (1 - np.exp(-theta @ x))


@mistake("probability")
def uses_tanh(theta: Array, x: Array) -> object:
    """tanh runs from -1 to 1. Which range does a probability need?"""
    return np.tanh(theta @ x)


@mistake("probability")
def clips_the_logit(theta: Array, x: Array) -> object:
    """Your probability stops changing at |θ·x| = 10. How large may θ·x be here?"""
    return 1 / (1 + np.exp(-np.clip(theta @ x, -10, 10)))


@mistake("probability", masks=["exact_gradient", "sample_gradients", "estimator_variance"])
def returns_likelier_action(theta: Array, x: Array) -> object:
    """You return 0 or 1, which is an action. Was the action asked for, or its probability?"""
    return float(theta @ x > 0)


@mistake("probability")
def clips_the_probability(theta: Array, x: Array) -> object:
    """Your probability never comes closer than 0.001 to 0 or 1. Does the sigmoid stop there?"""
    return np.clip(probability(theta, x), 0.001, 0.999)


@mistake("estimator")
def omits_reward(theta: Array, x: Array, a: int) -> object:
    """This is the gradient of log p(a) alone. What does REINFORCE weight it by?"""
    return (a - probability(theta, x)) * x


@mistake("estimator")
def ignores_action(theta: Array, x: Array, a: int) -> object:
    """You return the same estimate for both actions. What is the reward when a = 0?"""
    return estimator(theta, x, 1)


@mistake("estimator")
def stops_at_logit(theta: Array, x: Array, a: int) -> object:
    """You differentiate with respect to θ·x and stop. How does θ·x change with each weight?"""
    return a * (a - probability(theta, x))


@mistake("estimator")
def repeats_logit_slope(theta: Array, x: Array, a: int) -> object:
    """Every weight gets the derivative with respect to θ·x. How does θ·x change with each
    weight?
    """
    return np.full(len(x), a * (a - probability(theta, x)))


@mistake("estimator")
def stops_at_mu(theta: Array, x: Array, a: int) -> object:
    """You differentiate with respect to μ and stop. How does μ change with each weight?"""
    return a / probability(theta, x)


@mistake("estimator")
def repeats_slope_by_mu(theta: Array, x: Array, a: int) -> object:
    """Every weight gets the derivative with respect to μ. How does μ change with each weight?"""
    return np.full(len(x), a / probability(theta, x))


@mistake("estimator")
def skips_sigmoid_slope(theta: Array, x: Array, a: int) -> object:
    """Your chain rule treats μ as if it were θ·x. Which function lies between them?"""
    return a / probability(theta, x) * x


@mistake("estimator")
def omits_logarithm(theta: Array, x: Array, a: int) -> object:
    """You differentiate the probability of the action. What is applied to it first?"""
    return a * exact_gradient(theta, x)


@mistake("estimator")
def descends(theta: Array, x: Array, a: int) -> object:
    """Your estimate makes a rewarded action less likely. Is J a loss here, or a reward?"""
    return -estimator(theta, x, a)


@mistake("estimator")
def confuses_mu_with_complement(theta: Array, x: Array, a: int) -> object:
    """Your estimate is largest when the rewarded action is already certain. How much can log p(1)
    still grow there?
    """
    return a * probability(theta, x) * x


@mistake("estimator")
def differentiates_by_x(theta: Array, x: Array, a: int) -> object:
    """You differentiate with respect to x. Which vector is being learned?"""
    return estimator(x, theta, a)


@mistake("estimator")
def returns_expected_estimate(theta: Array, x: Array, a: int) -> object:
    """Your result is the average over both actions. What does the one sampled action give?"""
    return exact_gradient(theta, x)


@mistake("estimator")
def punishes_zero(theta: Array, x: Array, a: int) -> object:
    """You give a = 0 a reward of -1. What is f(0)?"""
    return (2 * a - 1) * (a - probability(theta, x)) * x


@mistake("estimator")
def rewards_zero(theta: Array, x: Array, a: int) -> object:
    """You reward a = 0 instead of a = 1. What is f(a)?"""
    return (1 - a) * (a - probability(theta, x)) * x


@mistake("estimator")
def rewards_with_mu(theta: Array, x: Array, a: int) -> object:
    """You weight by the expected reward. Which reward did this action earn?"""
    return probability(theta, x) * (a - probability(theta, x)) * x


@mistake("estimator")
def leaves_log_undifferentiated(theta: Array, x: Array, a: int) -> object:
    """log p(a) itself appears in your result. What is its derivative?"""
    return a * np.log(probability(theta, x)) * x


@mistake("estimator")
def returns_scalar_zero(theta: Array, x: Array, a: int) -> object:
    """When a = 0 you return a single number. How many entries does g have, whatever the action?"""
    return estimator(theta, x, a) if a else 0


@mistake("estimator_formula")
def estimate_without_reward() -> str:
    """This is the derivative of log p(a) alone. What does REINFORCE weight it by?"""
    return "(a - mu)*x"


@mistake("estimator_formula")
def estimate_for_one_action() -> str:
    """This is the same for both actions. What is the reward when a = 0?"""
    return "(1 - mu)*x"


@mistake("estimator_formula")
def estimate_without_feature() -> str:
    """This differentiates with respect to θ·x. How does θ·x change with the weight?"""
    return "a*(a - mu)"


@mistake("estimator_formula")
def estimate_by_mu() -> str:
    """This differentiates with respect to μ. How does μ change with the weight?"""
    return "a/mu"


@mistake("estimator_formula")
def estimate_without_sigmoid() -> str:
    """This chain rule treats μ as if it were θ·x. Which function lies between them?"""
    return "a*x/mu"


@mistake("estimator_formula")
def estimate_without_log() -> str:
    """This differentiates the probability of the action. What is applied to it first?"""
    return "a*mu*(1 - mu)*x"


@mistake("estimator_formula")
def estimate_of_loss() -> str:
    """This makes a rewarded action less likely. Is J a loss here, or a reward?"""
    return "a*(mu - a)*x"


@mistake("estimator_formula")
def estimate_with_complement() -> str:
    """This is largest when the rewarded action is already certain. How much can log p(1) still grow
    there?
    """
    return "a*mu*x"


@mistake("estimator_formula")
def estimate_in_expectation() -> str:
    """This is the average over both actions. What does the one sampled action give?"""
    return "mu*(1 - mu)*x"


@mistake("exact_gradient")
def assumes_rewarded_action(theta: Array, x: Array) -> object:
    """This is the estimate when a = 1. How often does that action occur?"""
    return estimator(theta, x, 1)


@mistake("exact_gradient")
def averages_actions_evenly(theta: Array, x: Array) -> object:
    """You give the two actions equal weight. Are they equally likely?"""
    return estimator(theta, x, 1) / 2


@mistake("exact_gradient")
def swaps_action_probabilities(theta: Array, x: Array) -> object:
    """You weight each action's estimate by the other action's probability. Which action has
    probability μ?
    """
    return (1 - probability(theta, x)) * estimator(theta, x, 1)


@mistake("exact_gradient")
def weights_twice(theta: Array, x: Array) -> object:
    """The probability of the action is counted twice. Does the gradient of p(a) need weighting, as
    that of log p(a) does?
    """
    return probability(theta, x) * exact_gradient(theta, x)


@mistake("exact_gradient")
def takes_mu_as_slope(theta: Array, x: Array) -> object:
    """You use the sigmoid as its own derivative. What should the slope be when μ is close to 1?"""
    return probability(theta, x) * x


@mistake("exact_gradient")
def multiplies_by_features_twice(theta: Array, x: Array) -> object:
    """x enters your gradient twice. How many times does the chain rule bring it down?"""
    return exact_gradient(theta, x) * x


@mistake("exact_gradient")
def squashes_twice(theta: Array, x: Array) -> object:
    """You evaluate the sigmoid's derivative at μ. What is the sigmoid's input?"""
    slope = np.exp(-probability(theta, x))
    return slope / (1 + slope) ** 2 * x


@mistake("exact_gradient")
def omits_features(theta: Array, x: Array) -> object:
    """You differentiate with respect to θ·x and stop. How does θ·x change with each weight?"""
    return probability(theta, x) * probability(-theta, x)


@mistake("exact_gradient")
def repeats_sigmoid_slope(theta: Array, x: Array) -> object:
    """Every weight gets the derivative with respect to θ·x. How does θ·x change with each
    weight?
    """
    return np.full(len(x), probability(theta, x) * probability(-theta, x))


@mistake("exact_gradient")
def takes_gradient_by_x(theta: Array, x: Array) -> object:
    """You differentiate with respect to x. Which vector is being learned?"""
    return exact_gradient(x, theta)


@mistake("exact_gradient")
def takes_gradient_of_loss(theta: Array, x: Array) -> object:
    """Your gradient points towards less reward. Is J a loss here, or a reward?"""
    return -exact_gradient(theta, x)


@mistake("exact_gradient")
def averages_score_alone(theta: Array, x: Array) -> object:
    """Your gradient is always 0, as the mean of ∇ log p(a) is. What should weight each action's
    term?
    """
    return np.zeros_like(x)


@mistake("exact_gradient")
def returns_objective(theta: Array, x: Array) -> object:
    """This is J itself. What was to be done with it?"""
    return probability(theta, x)
