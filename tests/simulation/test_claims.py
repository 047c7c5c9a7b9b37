"""Every claim can fail. That they all hold on the solutions is tested through the command."""

import functools
from types import SimpleNamespace

import numpy as np
import pytest

from grader.assignment import load_assignment
from grader.judging.key import marked_answers
from grader.simulation import Functions
from grader.simulation.experiments import find
from grader.simulation.figures import render

EXPERIMENTS = {
    experiment.id: experiment
    for experiment in find([load_assignment("gradients"), load_assignment("deep_rl")], (), False)
}
# Between them, an experiment's mistakes break each of its claims.
MISTAKES = {
    "coupling.block": ["forward:scales_by_shift_network"],
    "coupling.jacobian": ["jacobian:exponentiates_diagonal_matrices"],
    "coupling.normalising_flow": ["log_det:omits_G", "forward:only_scales_x1"],
    "reinforce.estimator_noise": [
        "probability:flips_the_sigmoid",
        "exact_gradient:assumes_rewarded_action",
    ],
    "reinforce.learning": [
        "exact_gradient:swaps_action_probabilities",
        "sample_gradients:flips_the_coin",
    ],
    "policy_evaluation.convergence": [
        "true_values:solves_transposed_chain",
        "tabular_step:ignores_step_size",
    ],
    "policy_evaluation.divergence": [
        "semi_gradient_step:differentiates_target",
        "semi_gradient_step:ascends",
    ],
    "policy_evaluation.full_projection": ["projected_step:fits_the_error"],
    "policy_evaluation.seven_states": [
        "semi_gradient_step:differentiates_target",
        "tabular_step:adds_whole_target",
    ],
    "a2c.four_actors": ["episode_phase:counts_down", "average_updates:sums_actors"],
    "a2c.variance": ["average_updates:accumulates_updates", "autocorrelation:autocovariance"],
    "importance_sampling.estimates": ["estimate_value:drops_discount"],
    "importance_sampling.horizon": [
        "trajectory_weights:sums_ratios",
        "per_decision_weights:accumulates_by_adding",
        "per_decision_weights:latest_ratio_only",
    ],
    "q_learning.both_stages": ["tabular_update:ignores_done", "replay:one_sweep_too_few"],
    "q_learning.interference": [
        "replay:discards_updates",
        "exact_weights:transpose_as_inverse",
        "replay:starts_from_zero",
    ],
    "q_learning.table_as_network": ["tabular_features:constant_features"],
    "ppo.clipped_curve": ["clipped_objective:clipped_term_only"],
    "ppo.repeated_ascent": [
        "ppo_loss:unclipped_loss",
        "ppo_loss:loss_is_detached",
    ],
    "ppo.surrogate": ["surrogate_gain:undiscounted_gain"],
    "ddpg.targets": ["explore:no_noise", "ddpg_target:noisy_target"],
}


@functools.cache
def data_of(name, mistake):
    experiment = EXPERIMENTS[name]
    assignment, (wrong, label) = experiment.assignment, mistake.split(":")
    functions = {}
    for question in assignment.questions:
        if question.name == wrong:
            known = marked_answers(assignment, "mistakes", question)
            (functions[wrong],) = [each for each in known if each.__name__ == label]
        elif question.name in experiment.module.NEEDS:
            functions[question.name] = getattr(assignment.module(question.exercise), question.name)
    data = experiment.module.run(Functions(SimpleNamespace(**functions)), np.random.default_rng(0))
    return {key: np.asarray(values, dtype=float) for key, values in data.items()}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_known_mistakes_break_every_claim(name):
    standing = {claim.text for claim in EXPERIMENTS[name].claims(data_of(name, MISTAKES[name][0]))}
    for mistake in MISTAKES[name]:
        claims = EXPERIMENTS[name].claims(data_of(name, mistake))
        standing -= {each.text for each in claims if not each.holds and np.isfinite(each.measured)}
    assert not standing


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::UserWarning")
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_run_of_nans_fails_every_claim_and_is_still_drawn(name):
    experiment = EXPERIMENTS[name]
    data = {key: values * np.nan for key, values in data_of(name, MISTAKES[name][0]).items()}
    assert not any(claim.holds for claim in experiment.claims(data))
    assert b"<svg" in render(experiment.module.draw, data, "svg")
