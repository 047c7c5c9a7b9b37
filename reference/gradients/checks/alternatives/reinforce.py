"""Right answers about REINFORCE, written in other ways."""

import math
import random

import numpy as np

from grader.judging import alternative

from ...reinforce import Array, estimator, probability


@alternative("probability")
def probability_by_tanh_in_float32(theta: Array, x: Array) -> object:
    return 0.5 * (1 + np.tanh(theta.astype(np.float32) @ x.astype(np.float32) / 2))


@alternative("probability")
def probability_by_loops(theta: Array, x: Array) -> object:
    logit = sum(weight * feature for weight, feature in zip(theta, x, strict=True))
    return 1 / (1 + math.exp(-logit)) if logit >= 0 else math.exp(logit) / (1 + math.exp(logit))


@alternative("estimator")
def estimator_by_chain_rule_in_float32(theta: Array, x: Array, a: int) -> object:
    mu = np.float32(probability(theta, x))
    return a * (a / mu - (1 - a) / (1 - mu)) * mu * (1 - mu) * x.astype(np.float32)


@alternative("estimator")
def estimator_by_cases(theta: Array, x: Array, a: int) -> object:
    mu = probability(theta, x)
    return [(1 - mu) * feature if a == 1 else 0 for feature in x]


@alternative("estimator_formula")
def estimator_plain() -> str:
    return "a * (a/mu - (1 - a)/(1 - mu)) * mu * (1 - mu) * x"


@alternative("estimator_formula")
def estimator_unicode() -> str:
    return "a(1−μ)x"


@alternative("estimator_formula")
def estimator_latex() -> str:
    return r"g_d = \tilde{a} (\tilde{a} - \mu) x_d"


@alternative("exact_gradient")
def gradient_by_enumeration(theta: Array, x: Array) -> object:
    mu = probability(theta, x)
    outcomes = zip(estimator(theta, x, 0), estimator(theta, x, 1), strict=True)
    return [(1 - mu) * unrewarded + mu * rewarded for unrewarded, rewarded in outcomes]


@alternative("exact_gradient")
def gradient_in_float32(theta: Array, x: Array) -> object:
    mu = 1 / (1 + np.exp(-theta.astype(np.float32) @ x.astype(np.float32)))
    return (mu - mu**2) * x.astype(np.float32)


@alternative("exact_gradient")
def gradient_by_differences(theta: Array, x: Array) -> object:
    ahead, behind = (1 / (1 + np.exp(-(theta + h * np.eye(len(x))) @ x)) for h in (1e-5, -1e-5))
    return (ahead - behind) / 2e-5


@alternative("sample_gradients")
def samples_in_float32(theta: Array, x: Array, n: int, rng: np.random.Generator) -> object:
    mu = np.float32(probability(theta, x))
    actions = rng.binomial(1, mu, n).astype(np.float32)
    return np.outer(actions * (actions - mu), x.astype(np.float32))


@alternative("sample_gradients")
def samples_by_loop_and_standard_library(
    theta: Array, x: Array, n: int, rng: np.random.Generator
) -> object:
    mu = probability(theta, x)
    return [estimator(theta, x, int(random.random() < mu)) for _ in range(n)]


@alternative("sample_gradients")
def samples_by_gumbel_and_own_generator(
    theta: Array, x: Array, n: int, rng: np.random.Generator
) -> object:
    actions = np.argmax(
        np.random.default_rng().gumbel(size=(n, 2)) + np.array([0, theta @ x]), axis=1
    )
    return np.array([estimator(theta, x, 0), estimator(theta, x, 1)])[actions]


@alternative("sample_gradients")
def samples_by_shuffling_a_random_count(
    theta: Array, x: Array, n: int, rng: np.random.Generator
) -> object:
    rewarded = np.arange(n) < np.random.binomial(n, probability(theta, x))
    return np.outer(np.random.permutation(rewarded), estimator(theta, x, 1))


@alternative("variance_formula")
def variance_plain() -> str:
    return "mu*(1-mu)**2*x**2 - (mu*(1-mu)*x)**2"


@alternative("variance_formula")
def variance_unicode() -> str:
    return "μ(1−μ)³x²"


@alternative("variance_formula")
def variance_latex() -> str:
    return r"x_d^2 \, \mu \left(1 - \mu\right)^{3}"


@alternative("estimator_variance")
def variance_by_moments_in_float32(theta: Array, x: Array, baseline: float) -> object:
    mu, x32 = np.float32(probability(theta, x)), x.astype(np.float32)
    rewarded, unrewarded = (1 - baseline) * (1 - mu) * x32, baseline * mu * x32
    return mu * rewarded**2 + (1 - mu) * unrewarded**2 - (mu * (1 - mu) * x32) ** 2


@alternative("estimator_variance")
def variance_by_loops(theta: Array, x: Array, baseline: float) -> object:
    mu = probability(theta, x)
    variances = []
    for feature in x:
        outcomes = [(p, (a - baseline) * (a - mu) * feature) for a, p in enumerate([1 - mu, mu])]
        mean = sum(p * g for p, g in outcomes)
        variances.append(sum(p * (g - mean) ** 2 for p, g in outcomes))
    return variances


@alternative("noisiest_mu_answer")
def noisiest_mu_by_search() -> float:
    return 0.2503


@alternative("best_baseline_formula")
def baseline_plain() -> str:
    return "mu*(1 - mu)^2*x^2 / (mu*(1 - mu)*x^2)"


@alternative("best_baseline_formula")
def baseline_unicode() -> str:
    return "b = 1 − μ"


@alternative("best_baseline_formula")
def baseline_latex() -> str:
    return r"-\mu + 1"


@alternative("slow_learning_choice")
def slow_learning_in_another_order() -> str:
    return "f, d, b"
