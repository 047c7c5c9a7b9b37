"""Known mistakes in sampling the REINFORCE estimator."""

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
    """You make the same draws in every call, as a fixed seed would. Where should the randomness
    come from?
    """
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
def reuses_draws(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Some of your actions are copies or mirror images of others. How many separate draws do n
    independent actions need?
    """
    return sample_gradients(theta, x, n, rng)[np.arange(n) // 2]


@mistake("sample_gradients")
def skips_a_row(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """One row is never drawn. Does your loop run n times?"""
    estimates = sample_gradients(theta, x, n, rng)
    estimates[-1] = 0
    return estimates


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
def samples_without_features(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Every weight gets the derivative with respect to θ·x. How does θ·x change with each
    weight?
    """
    return np.outer(
        rng.binomial(1, probability(theta, x), n), np.full(len(x), probability(-theta, x))
    )


@mistake("sample_gradients")
def samples_gradients_by_x(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your rows are gradients with respect to x. Which vector is being learned?"""
    return sample_gradients(x, theta, n, rng)


@mistake("sample_gradients")
def uses_uniform_draw_as_action(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You use a uniform draw as the action itself. Which values can an action take?"""
    actions = rng.random(n)
    return np.outer(actions * (actions - probability(theta, x)), x)


@mistake("sample_gradients")
def divides_by_sample_size(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your rows shrink as n grows. Should one estimate depend on how many others are drawn?"""
    return sample_gradients(theta, x, n, rng) / n


@mistake("sample_gradients")
def returns_one_vector(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """You return a single vector, such as the mean. How many estimates were asked for?"""
    return sample_gradients(theta, x, n, rng).mean(axis=0)


@mistake("sample_gradients")
def puts_draws_in_columns(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    """Your result has a column for each draw. Which axis should run over the draws?"""
    return sample_gradients(theta, x, n, rng).T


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
