"""The solutions of `gradients`, against computations that share no code with them."""

import itertools
from collections import Counter

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from scipy import optimize, special, stats

from grader.assignment import load_assignment
from grader.judging.formulas import read_formula
from reference.gradients import coupling, policy_evaluation, reinforce
from reference.gradients.checks import cases

SIZES = [1, 2, 5]
GRID = np.linspace(0.02, 0.98, 13)


@pytest.fixture
def rng():
    torch.manual_seed(0)
    return np.random.default_rng(0)


def value_of(text, matrices=False, **point):
    return read_formula(text, point, matrices=matrices).evaluate(point)


def test_seven_parts_are_worth_ten_points_each():
    points = Counter()
    for question in load_assignment("gradients").questions:
        points[question.part] += question.points
    graded = ["1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1"]
    assert dict(points) == dict.fromkeys(graded, 10) | {"3.2": 0}


def block(h, *batch):
    """x1, x2, F, G and s, with networks unlike those of the checks."""
    F, G = (
        torch.nn.Sequential(torch.nn.Linear(h, 7), torch.nn.SiLU(), torch.nn.Linear(7, h))
        .double()
        .requires_grad_(False)
        for _ in range(2)
    )
    x1, x2 = torch.randn(2, *batch, h, dtype=torch.float64)
    return x1, x2, F, G, torch.randn(h, dtype=torch.float64)


@pytest.mark.parametrize("h", SIZES)
def test_block_is_torchs_affine_transform(rng, h):
    x1, x2, F, G, s = block(h, 3)
    first = torch.distributions.AffineTransform(F(x2), G(x2).exp(), event_dim=1)
    second = torch.distributions.AffineTransform(0, s.exp(), event_dim=1)
    y1, y2 = first(x1), second(x2)
    log_det = first.log_abs_det_jacobian(x1, y1) + second.log_abs_det_jacobian(x2, y2)
    torch.testing.assert_close(coupling.forward(x1, x2, F, G, s), (y1, y2))
    torch.testing.assert_close(coupling.inverse(y1, y2, F, G, s), (x1, x2))
    torch.testing.assert_close(coupling.log_det(x1, x2, F, G, s), log_det)


@pytest.mark.parametrize("h", SIZES)
def test_jacobian_matches_finite_differences_and_gives_the_determinant(rng, h):
    x1, x2, F, G, s = block(h)
    jacobian = coupling.jacobian(x1, x2, F, G, s)
    differences = optimize.approx_fprime(
        np.concatenate([x1, x2]),
        lambda x: np.concatenate(coupling.forward(*torch.tensor(x).chunk(2), F, G, s)),
    )
    assert_allclose(jacobian, differences, atol=1e-5)
    sign, log_det = torch.linalg.slogdet(jacobian)
    assert_allclose(coupling.log_det(x1[None], x2[None], F, G, s), [log_det])
    sums = {"sum_G": G(x2).sum().item(), "sum_s": s.sum().item()}
    assert_allclose(value_of(coupling.determinant_formula, **sums), sign * log_det.exp())


def test_scalar_formulas_describe_the_block(rng):
    x1, x2, F, G, s = block(1)
    y1, y2 = coupling.forward(x1, x2, F, G, s)
    dF, dG = (torch.autograd.functional.jacobian(network, x2) for network in (F, G))
    tensors = {"x1": x1, "y1": y1, "y2": y2, "s": s, "F": F(x2), "G": G(x2), "dF": dF, "dG": dG}
    point = {name: tensor.item() for name, tensor in tensors.items()}
    corner = coupling.jacobian(x1, x2, F, G, s)[0, 1]
    assert_allclose(value_of(coupling.x1_formula, **point), x1.item())
    assert_allclose(value_of(coupling.x2_formula, **point), x2.item())
    assert_allclose(value_of(coupling.corner_formula, **point), corner)


def enumerate_estimates(theta, x, baseline=0.0):
    """The estimate for each action, then its mean and variance, by torch's Bernoulli."""
    actions = torch.tensor([0.0, 1.0], dtype=torch.float64)

    def log_probs(weights):
        return torch.distributions.Bernoulli(logits=weights @ torch.tensor(x)).log_prob(actions)

    scores = torch.autograd.functional.jacobian(log_probs, torch.tensor(theta))
    estimates = ((actions - baseline)[:, None] * scores).numpy()
    chances = log_probs(torch.tensor(theta)).exp().numpy()
    mean = chances @ estimates
    return estimates, mean, chances @ (estimates - mean) ** 2


def moments_at(mu, x=1.7, baseline=0.0):
    _, mean, variance = enumerate_estimates(special.logit([mu]) / x, np.array([x]), baseline)
    return mean[0], variance[0]


@pytest.mark.parametrize("baseline", [0.0, 0.3, -2.0])
def test_estimator_and_its_moments_match_enumeration(rng, baseline):
    for theta, x in cases.policies(rng):
        estimates = enumerate_estimates(theta, x)[0]
        _, mean, variance = enumerate_estimates(theta, x, baseline)
        assert_allclose(reinforce.probability(theta, x), special.expit(theta @ x))
        assert_allclose([reinforce.estimator(theta, x, a) for a in (0, 1)], estimates, atol=1e-12)
        assert_allclose(reinforce.exact_gradient(theta, x), mean, atol=1e-12)
        assert_allclose(reinforce.estimator_variance(theta, x, baseline), variance, atol=1e-12)


def test_samples_are_the_two_estimates_in_the_right_proportion(rng):
    theta, x, n = np.array([0.3, 0.9]), np.array([2.0, -1.5]), 100_000
    draws = reinforce.sample_gradients(theta, x, n, rng)
    rewarded = draws[:, 0] != 0
    assert_allclose(draws, enumerate_estimates(theta, x)[0][rewarded.astype(int)])
    assert stats.binomtest(rewarded.sum(), n, special.expit(theta @ x)).pvalue > 1e-3


@pytest.mark.parametrize("mu", [0.1, 0.5, 0.8])
def test_reinforce_formulas_match_enumeration(mu):
    x = -1.7
    estimates, _, variance = enumerate_estimates(special.logit([mu]) / x, np.array([x]))
    by_formula = value_of(reinforce.estimator_formula, a=np.array([0.0, 1.0]), mu=mu, x=x)
    best = optimize.minimize_scalar(lambda baseline: moments_at(mu, x, baseline)[1]).x
    assert_allclose(by_formula, estimates[:, 0])
    assert_allclose(value_of(reinforce.variance_formula, mu=mu, x=x), variance[0])
    assert_allclose(value_of(reinforce.best_baseline_formula, mu=mu), best, atol=1e-6)


def true_letters(**statements):
    return "".join(letter for letter, holds in statements.items() if holds)


def test_answers_about_slow_learning_follow_from_the_moments():
    noisiest = optimize.minimize_scalar(lambda mu: -moments_at(mu)[1], bounds=(0.01, 0.99)).x
    low, middle, high = (moments_at(mu) for mu in (1e-6, 0.5, 1 - 1e-6))
    assert reinforce.noisiest_mu_answer == pytest.approx(noisiest, abs=1e-4)
    assert reinforce.slow_learning_choice == true_letters(
        A=abs(noisiest - 0.5) < 0.01,
        B=max(low[0], high[0]) < 1e-5,
        C=low[1] > middle[1],
        D=low[1] / low[0] ** 2 > 1e5,
        E=low[1] > middle[1] or low[0] > middle[0],
        F=moments_at(0.1)[1] > moments_at(0.9)[1],
    )


def test_bellman_operator_matches_enumerated_paths(rng):
    c = cases.chain(rng, 3, 2)
    expected = np.zeros(3)
    for path in itertools.product(range(3), repeat=4):
        chance = np.prod(c.P[path[:-1], path[1:]])
        rewards = [*c.r[list(path[:-1])], c.v[path[-1]]]
        expected[path[0]] += chance * np.polynomial.polynomial.polyval(c.gamma, rewards)
    v = c.v
    for _ in range(3):
        v = policy_evaluation.bellman_operator(v, c.P, c.r, c.gamma)
    assert_allclose(v, expected)


def test_tabular_steps_are_one_hot_semi_gradient_steps_and_reach_the_true_values(rng):
    for c in cases.chains(rng):
        v, model = c.v, (c.P, c.r, c.gamma)
        one_hot = policy_evaluation.semi_gradient_step(v, np.eye(len(v)), *model, c.alpha)
        assert_allclose(policy_evaluation.tabular_step(v, *model, c.alpha), one_hot, atol=1e-12)
        for _ in range(3000):
            v = policy_evaluation.tabular_step(v, *model, 0.9)
        assert_allclose(policy_evaluation.true_values(*model), v, atol=1e-7)


def test_steps_descend_the_objective_and_projection_minimises_it(rng):
    for c in cases.chains(rng):
        arrays, target = (c.w, c.X, c.P, c.r), c.r + c.gamma * c.P @ c.X @ c.w
        w, X, P, r = map(torch.tensor, arrays)
        loss = policy_evaluation.objective(w.requires_grad_(), X, P, r, c.gamma)
        loss.backward()
        descended = c.w - c.alpha * w.grad.numpy()
        step = policy_evaluation.semi_gradient_step(*arrays, c.gamma, c.alpha)
        by_formula = value_of(policy_evaluation.update_formula, matrices=True, **c._asdict())
        residual = target - c.X @ policy_evaluation.projected_step(*arrays, c.gamma)
        assert_allclose(loss.item(), np.linalg.norm(target - c.X @ c.w) ** 2 / 2)
        assert_allclose(step, descended, atol=1e-12)
        assert_allclose(np.ravel(by_formula), descended, atol=1e-12)
        assert_allclose(c.X.T @ residual, 0, atol=1e-12)


def test_bairds_counterexample_diverges_to_the_known_weights():
    X = np.column_stack([np.diag([2.0] * 6 + [1]), [1] * 6 + [2]])
    P = np.tile(np.eye(7)[6], (7, 1))
    w = np.array([1.0, 1, 1, 1, 1, 1, 10, 1])
    for _ in range(1000):
        w = policy_evaluation.semi_gradient_step(w, X, P, np.zeros(7), 0.99, 0.01 / 7)
    assert_allclose(w, [114.434] * 6 + [6.850, 335.001], atol=1e-3)


def test_answers_about_the_two_state_chain_follow_from_its_steps():
    X, steps, projections, contracts = np.array([[1.0], [2.0]]), [], [], []
    for gamma, epsilon in itertools.product(GRID, GRID):
        P = np.array([[epsilon, 1 - epsilon]] * 2)
        steps.append([policy_evaluation.growth_factor(alpha, gamma, epsilon) for alpha in GRID])
        projections.append(policy_evaluation.projected_step(np.ones(1), X, P, np.zeros(2), gamma))
        contracts.append(np.linalg.norm(gamma * P, np.inf) < 1)
        point = {"alpha": GRID, "gamma": gamma, "epsilon": epsilon}
        assert_allclose(value_of(policy_evaluation.growth_formula, **point), steps[-1], atol=1e-12)
        assert_allclose(projections[-1], 3 * gamma * (2 - epsilon) / 5)
    step_diverges, projection_diverges = np.abs(steps) > 1, np.abs(projections) > 1
    assert abs(policy_evaluation.growth_factor(*policy_evaluation.diverging_setting())) > 1
    assert policy_evaluation.contraction_choice == true_letters(
        A=all(contracts),
        B=not projection_diverges.any(),
        C=not step_diverges.all(axis=1).any(),
        D=projection_diverges.any(),
        E=(projection_diverges | ~step_diverges).all(),
        F=policy_evaluation.true_values(P, np.zeros(2), gamma).any(),
    )
