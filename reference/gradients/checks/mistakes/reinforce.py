"""Known mistakes about REINFORCE. Each docstring is the hint that the student reads."""

import numpy as np

from grader.judging import mistake

from ...reinforce import (
    Array,
    estimator,
    estimator_variance,
    exact_gradient,
    probability,
    sample_gradients,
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


@mistake("sample_gradients")
def repeats_one_draw(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You draw one action and repeat its estimate. How many actions should be drawn?"""
    return np.tile(sample_gradients(theta, x, 1, rng), (n, 1))


@mistake("sample_gradients")
def draws_per_feature(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Each feature gets an action of its own. How many actions lie behind one row?"""
    return (rng.random((n, len(x))) < probability(theta, x)) * estimator(theta, x, 1)


@mistake("sample_gradients")
def flips_the_coin(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You draw a = 0 with probability μ. Which action should have it?"""
    return (rng.random((n, 1)) > probability(theta, x)) * estimator(theta, x, 1)


@mistake("sample_gradients")
def uses_fair_coin(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your two actions are always equally likely. Which distribution should they come from?"""
    return rng.integers(2, size=(n, 1)) * estimator(theta, x, 1)


@mistake("sample_gradients")
def compares_normal_draw(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You compare μ with a Gaussian draw. Which kind of draw falls below μ with probability μ?"""
    return (rng.normal(size=(n, 1)) < probability(theta, x)) * estimator(theta, x, 1)


@mistake("sample_gradients")
def compares_with_logit(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You use θ·x as the probability of a = 1. What turns it into a probability?"""
    return (rng.random((n, 1)) < theta @ x) * estimator(theta, x, 1)


@mistake("sample_gradients")
def uses_own_seed(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your draws start from the same seed in every call. Where should the randomness come from?"""
    return sample_gradients(theta, x, n, np.random.default_rng(0))


@mistake("sample_gradients")
def fixes_the_count(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You fix how many of the actions are 1, which makes them dependent. Would n real coin flips
    always give the same count?
    """
    rewarded = rng.permutation(n) < round(n * probability(theta, x))
    return np.outer(rewarded, estimator(theta, x, 1))


@mistake("sample_gradients")
def groups_by_action(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You count out the actions and list them one kind after the other. Would n real coin flips
    come out in that order?
    """
    return np.outer(np.arange(n) < rng.binomial(n, probability(theta, x)), estimator(theta, x, 1))


@mistake("sample_gradients")
def acts_greedily(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You always take the likelier action. How does this policy choose?"""
    return np.tile(estimator(theta, x, int(probability(theta, x) > 0.5)), (n, 1))


@mistake("sample_gradients")
def repeats_the_mean(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Every row is the exact gradient. Which values can a single estimate take?"""
    return np.tile(exact_gradient(theta, x), (n, 1))


@mistake("sample_gradients")
def samples_score_alone(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your rows are the gradient of log p(a) alone. What does REINFORCE weight it by?"""
    return np.outer(rng.binomial(1, probability(theta, x), n) - probability(theta, x), x)


@mistake("sample_gradients")
def samples_reward_times_features(
    theta: Array, x: Array, n: int, rng: np.random.Generator
) -> object:
    """Your rows are the reward times x. What is the gradient of log p(a)?"""
    return np.outer(rng.binomial(1, probability(theta, x), n), x)


@mistake("sample_gradients")
def samples_without_logarithm(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your rows use the gradient of p(a). What is applied to p(a) first?"""
    return np.outer(rng.binomial(1, probability(theta, x), n), exact_gradient(theta, x))


@mistake("sample_gradients")
def samples_loss_gradients(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your estimates make a rewarded action less likely. Is J a loss here, or a reward?"""
    return -sample_gradients(theta, x, n, rng)


@mistake("sample_gradients")
def draws_gaussian_rows(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your rows have the right mean and variance, but are Gaussian. How many different values can
    the estimate take?
    """
    mu = probability(theta, x)
    return np.outer(rng.normal(mu, np.sqrt(mu * (1 - mu)), n), estimator(theta, x, 1))


@mistake("sample_gradients")
def draws_gaussian_entries(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You add Gaussian noise to each entry of the exact gradient. How many different values can the
    estimate take?
    """
    spread = np.sqrt(estimator_variance(theta, x, 0))
    return rng.normal(exact_gradient(theta, x), spread, (n, len(x)))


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
def shifts_the_mean(theta: Array, x: Array, baseline: float) -> object:
    """Your mean of the estimate changes with the baseline. What is the mean of the gradient of log
    p(a)?
    """
    mean = exact_gradient(theta, x)
    return estimator_variance(theta, x, baseline) + mean**2 - ((1 - baseline) * mean) ** 2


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
