"""Known mistakes in the variance of the REINFORCE estimator."""

import numpy as np

from grader.judging import mistake

from ...reinforce import (
    Array,
    estimator,
    estimator_variance,
    exact_gradient,
    probability,
)


@mistake("variance_formula")
def takes_variance_for_second_moment() -> str:
    """This uses the variance of a where its second moment belongs, and can be negative. What is a²
    when a is 0 or 1?
    """
    return "mu*(1 - mu)^2*(1 - 2*mu)*x^2"


@mistake("variance_formula")
def second_moment_only() -> str:
    """This is the second moment. What must be subtracted from it?"""
    return "mu*(1 - mu)^2*x^2"


@mistake("variance_formula")
def variance_of_score() -> str:
    """This is the variance of the derivative of log p(a) alone. What else is in g?"""
    return "mu*(1 - mu)*x^2"


@mistake("variance_formula")
def variance_of_action() -> str:
    """This is the variance of the action. What multiplies the action in g?"""
    return "mu*(1 - mu)"


@mistake("variance_formula")
def variance_with_unsquared_x() -> str:
    """This changes sign with x. What does a constant factor do to a variance?"""
    return "mu*(1 - mu)^3*x"


@mistake("variance_formula")
def variance_without_x() -> str:
    """This does not depend on the feature. What happens to g when x doubles?"""
    return "mu*(1 - mu)^3"


@mistake("variance_formula")
def variance_with_unsquared_factor() -> str:
    """The constant that multiplies a comes out unchanged. What does a constant factor do to a
    variance?
    """
    return "mu*(1 - mu)^2*x"


@mistake("variance_formula")
def variance_with_unsquared_mean() -> str:
    """This subtracts the mean itself. Do the two terms have the same units?"""
    return "mu*(1 - mu)^2*x^2 - mu*(1 - mu)*x"


@mistake("variance_formula")
def variance_with_complement() -> str:
    """The roles of μ and 1 - μ are exchanged here. What is g when a = 1, and how likely is that?"""
    return "mu^3*(1 - mu)*x^2"


@mistake("variance_formula")
def squared_mean_only() -> str:
    """This is the square of the mean. What is it to be subtracted from?"""
    return "mu^2*(1 - mu)^2*x^2"


@mistake("estimator_variance")
def ignores_baseline(theta: Array, x: Array, baseline: float) -> object:
    """Your variance is the same for every baseline. A baseline leaves the mean alone, but does it
    leave each estimate alone?
    """
    return estimator_variance(theta, x, 0)


@mistake("estimator_variance")
def adds_baseline(theta: Array, x: Array, baseline: float) -> object:
    """Your baseline is added to the reward. Which sign does it have in the estimate?"""
    return estimator_variance(theta, x, -baseline)


@mistake("estimator_variance")
def returns_second_moment(theta: Array, x: Array, baseline: float) -> object:
    """This is the second moment. What must be subtracted from it?"""
    return estimator_variance(theta, x, baseline) + exact_gradient(theta, x) ** 2


@mistake("estimator_variance")
def adds_squared_mean(theta: Array, x: Array, baseline: float) -> object:
    """You add the squared mean to the second moment. Which sign should it have?"""
    return estimator_variance(theta, x, baseline) + 2 * exact_gradient(theta, x) ** 2


@mistake("estimator_variance")
def subtracts_unsquared_mean(theta: Array, x: Array, baseline: float) -> object:
    """You subtract the mean itself from the second moment. Do the two have the same units?"""
    mean = exact_gradient(theta, x)
    return estimator_variance(theta, x, baseline) + mean**2 - mean


@mistake("estimator_variance")
def returns_standard_deviation(theta: Array, x: Array, baseline: float) -> object:
    """This is the standard deviation. How is the variance related to it?"""
    return np.sqrt(estimator_variance(theta, x, baseline))


@mistake("estimator_variance")
def sums_variances(theta: Array, x: Array, baseline: float) -> object:
    """You return one total. How many entries does the estimate have?"""
    return estimator_variance(theta, x, baseline).sum()


@mistake("estimator_variance")
def leaves_x_unsquared(theta: Array, x: Array, baseline: float) -> object:
    """Your variance changes sign with x. What does a constant factor do to a variance?"""
    mu = probability(theta, x)
    return mu * (1 - mu) * (1 - mu - baseline) ** 2 * x


@mistake("estimator_variance")
def leaves_x_out(theta: Array, x: Array, baseline: float) -> object:
    """Every entry gets the same variance. What happens to an entry of the estimate when its feature
    doubles?
    """
    mu = probability(theta, x)
    return np.full(len(x), mu * (1 - mu) * (1 - mu - baseline) ** 2)


@mistake("estimator_variance")
def leaves_gap_unsquared(theta: Array, x: Array, baseline: float) -> object:
    """Your variance is linear in the baseline, so it can be negative. What does a constant factor
    do to a variance?
    """
    mu = probability(theta, x)
    return mu * (1 - mu) * (1 - mu - baseline) * x**2


@mistake("estimator_variance")
def forgets_unrewarded_action(theta: Array, x: Array, baseline: float) -> object:
    """You take the estimate to be 0 when a = 0. Is that still so with a baseline?"""
    return (1 - baseline) ** 2 * estimator_variance(theta, x, 0)


@mistake("estimator_variance")
def second_moment_skips_unrewarded_action(theta: Array, x: Array, baseline: float) -> object:
    """Your second moment has a term for a = 1 only. With a baseline, what is the estimate when a =
    0?
    """
    mu = probability(theta, x)
    return estimator_variance(theta, x, baseline) - (1 - mu) * (baseline * mu * x) ** 2


@mistake("estimator_variance")
def flips_score_of_zero(theta: Array, x: Array, baseline: float) -> object:
    """Your gradient of log p(0) has the same sign as that of log p(1). Can both probabilities rise
    together?
    """
    mu = probability(theta, x)
    return mu * (1 - mu) * (((1 - baseline) * (1 - mu) + baseline * mu) * x) ** 2


@mistake("estimator_variance")
def centres_on_mean_reward(theta: Array, x: Array, baseline: float) -> object:
    """Your variance vanishes when the baseline is the mean reward. Write out the estimate for each
    action: when are the two equal?
    """
    return estimator_variance(-theta, x, baseline)


@mistake("estimator_variance")
def weights_actions_evenly(theta: Array, x: Array, baseline: float) -> object:
    """You take the variance of the two possible estimates as if each had probability 1/2. How
    likely is each?
    """
    return ((1 - probability(theta, x) - baseline) * x / 2) ** 2


@mistake("estimator_variance")
def returns_variance_of_score(theta: Array, x: Array, baseline: float) -> object:
    """This is the variance of the gradient of log p(a) alone. What multiplies it in the
    estimate?
    """
    return exact_gradient(theta, x) * x


@mistake("estimator_variance")
def misstates_second_moment(theta: Array, x: Array, baseline: float) -> object:
    """You use the variance of a where its second moment belongs. What is a² when a is 0 or 1?"""
    mu = probability(theta, x)
    return mu * (1 - 2 * mu) * ((1 - mu - baseline) * x) ** 2


@mistake("estimator_variance")
def misstates_moment_without_baseline(theta: Array, x: Array, baseline: float) -> object:
    """Your variance ignores the baseline and can be negative. Where does b enter, and what is a²
    when a is 0 or 1?
    """
    mu = probability(theta, x)
    return mu * (1 - 2 * mu) * ((1 - mu) * x) ** 2


@mistake("estimator_variance")
def treats_reward_as_constant(theta: Array, x: Array, baseline: float) -> object:
    """You pull f(a) - b out of the variance as if it were fixed. Does it depend on the action?"""
    return (1 - baseline) ** 2 * exact_gradient(theta, x) * x


@mistake("estimator_variance")
def keeps_rewarded_term_only(theta: Array, x: Array, baseline: float) -> object:
    """This is one action's share of the second moment. What do the other action and the mean
    contribute?
    """
    return probability(theta, x) * ((1 - baseline) * estimator(theta, x, 1)) ** 2


@mistake("estimator_variance")
def shifts_the_mean(theta: Array, x: Array, baseline: float) -> object:
    """Your mean of the estimate changes with the baseline. What is the mean of the gradient of log
    p(a)?
    """
    mean = exact_gradient(theta, x)
    return estimator_variance(theta, x, baseline) + mean**2 - ((1 - baseline) * mean) ** 2


@mistake("estimator_variance")
def swaps_weights_of_moments(theta: Array, x: Array, baseline: float) -> object:
    """In the second moment, each action's estimate has the other action's probability. Which action
    has probability μ?
    """
    mu = probability(theta, x)
    moment = (1 - mu) * ((1 - baseline) * (1 - mu)) ** 2 + mu * (baseline * mu) ** 2
    return moment * x**2 - exact_gradient(theta, x) ** 2


@mistake("estimator_variance")
def shares_total_variance(theta: Array, x: Array, baseline: float) -> object:
    """Every entry gets the total of all the variances. Which features does one entry of the
    estimate depend on?
    """
    return np.full(len(x), estimator_variance(theta, x, baseline).sum())


@mistake("noisiest_mu_answer")
def noisiest_action() -> float:
    """The action is noisiest there. Does the factor that multiplies it in g depend on μ too?"""
    return 0.5


@mistake("noisiest_mu_answer")
def peak_of_second_moment() -> float:
    """The second moment peaks there. What else is in the variance?"""
    return 1 / 3


@mistake("noisiest_mu_answer")
def mirrored_peak() -> float:
    """This exchanges μ and 1 - μ. Is the rewarded estimate larger when its action is likely or
    unlikely?
    """
    return 0.75


@mistake("noisiest_mu_answer")
def worst_relative_noise() -> float:
    """The noise is worst there compared with the mean. What is the variance itself when a = 1 never
    occurs?
    """
    return 0.0


@mistake("noisiest_mu_answer")
def peak_of_misstated_variance() -> float:
    """This follows from using the variance of a as its second moment. What is a² when a
    is 0 or 1?
    """
    return 0.1798


@mistake("best_baseline_formula")
def mean_reward_baseline() -> str:
    """The mean reward is the usual baseline, but not the best one. Write out the estimate for each
    action: which b makes the two equal?
    """
    return "mu"


@mistake("best_baseline_formula")
def midpoint_baseline() -> str:
    """Halfway between the rewards suits only a fair coin. Is the gradient of log p(a) the same size
    for both actions?
    """
    return "1/2"


@mistake("best_baseline_formula")
def no_baseline() -> str:
    """A baseline leaves the mean alone, but not the variance. How does each of the two possible
    estimates change with b?
    """
    return "0"


@mistake("best_baseline_formula")
def added_baseline() -> str:
    """This would be best if the baseline were added. Which sign does it have in the estimate?"""
    return "mu - 1"


@mistake("best_baseline_formula")
def baseline_in_gradient_units() -> str:
    """This depends on the feature. Is the baseline subtracted from the estimate, or from the
    reward?
    """
    return "(1 - mu)*x"


@mistake("best_baseline_formula")
def reward_variance_baseline() -> str:
    """This is the variance of the reward. Write out the estimate for each action: which b makes the
    two equal?
    """
    return "mu*(1 - mu)"


@mistake("best_baseline_formula")
def mean_gradient_baseline() -> str:
    """This is the mean of the estimate. Is the baseline subtracted from the estimate, or from the
    reward?
    """
    return "mu*(1 - mu)*x"


@mistake("slow_learning_choice")
def confuses_action_with_estimate() -> str:
    """The action is noisiest there, but g is the action times a factor. Does that factor depend on
    μ?
    """
    return "A"


@mistake("slow_learning_choice")
def confuses_absolute_with_relative_noise() -> str:
    """A rare action need not give a large estimate. How large can |g| ever be?"""
    return "C"


@mistake("slow_learning_choice")
def ignores_the_signal() -> str:
    """Little noise is no help without a signal. What is the mean of g where its variance is
    smallest?
    """
    return "E"
