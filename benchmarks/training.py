"""Trains with the exercises' functions and with stable-baselines3, at the same settings.

    python -m benchmarks.training [--algorithms ppo ddpg] [--seeds 5] [--ours-only]

One process and one thread. The two take turns, seed by seed, so that both meet the same load. The
times leave out imports and the final test, which is the same 20 episodes for both.
"""

import argparse
import os
import time
from collections.abc import Callable
from statistics import median
from types import SimpleNamespace
from typing import Any, NamedTuple

from grader.threads import ONE_CPU_THREAD

os.environ.update(ONE_CPU_THREAD)

import numpy as np
import psutil
import stable_baselines3 as sb3
import torch
import torch._dynamo  # which torch.optim would otherwise import while the clock runs
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.noise import NormalActionNoise

from grader.simulation import Functions
from reference.deep_rl import a2c as a2c_solutions
from reference.deep_rl import ddpg as ddpg_solutions
from reference.deep_rl import ppo as ppo_solutions
from reference.deep_rl.simulations.training import a2c, ddpg, dqn, ppo
from reference.deep_rl.simulations.training._playing import Policy, evaluate

ALGORITHMS: dict[str, Any] = {"a2c": a2c, "ppo": ppo, "dqn": dqn, "ddpg": ddpg}
Trainer = Callable[[str, int], tuple[int, Policy]]


class Measurement(NamedTuple):
    steps: float
    test_return: float
    wall: float
    cpu: float


def ours(algorithm: str, seed: int) -> tuple[int, Policy]:
    solutions = vars(a2c_solutions) | vars(ppo_solutions) | vars(ddpg_solutions)
    module, f = ALGORITHMS[algorithm], Functions(SimpleNamespace(**solutions))
    actors, policy = module.train(f, np.random.default_rng(seed), module.Settings())
    return actors.steps, policy


def stable_baselines3(algorithm: str, seed: int) -> tuple[int, Policy]:
    s = ALGORITHMS[algorithm].Settings()
    model = getattr(sb3, algorithm.upper())(
        "MlpPolicy",
        make_vec_env(s.environment, getattr(s, "actors", 1), seed),
        gamma=s.gamma,
        policy_kwargs={"net_arch": list(s.hidden)},
        seed=seed,
        device="cpu",
        **their_options(s),
    ).learn(s.steps)
    return model.num_timesteps, lambda states: model.predict(states, deterministic=True)[0]


def their_options(s: Any) -> dict[str, Any]:
    if isinstance(s, a2c.Settings | ppo.Settings):
        shared = {
            "n_steps": s.rollout,
            "learning_rate": lambda remaining: s.rate * remaining,
            "vf_coef": s.value_coef,
            "max_grad_norm": s.max_norm,
        }
        if isinstance(s, a2c.Settings):
            return shared | {"ent_coef": s.entropy_coef, "use_rms_prop": False}
        return shared | {
            "batch_size": s.actors * s.rollout,
            "n_epochs": s.epochs,
            "gae_lambda": s.lam,
            "clip_range": s.epsilon,
        }
    shared = {
        "learning_rate": s.rate,
        "learning_starts": s.warm_up,
        "batch_size": s.batch,
        "buffer_size": s.steps,
    }
    if isinstance(s, ddpg.Settings):
        noise = NormalActionNoise(np.zeros(1), np.full(1, s.noise))
        return shared | {"tau": s.tau, "action_noise": noise}
    return shared | {
        "train_freq": s.period,
        "target_update_interval": s.period,
        "gradient_steps": s.burst,
        "exploration_fraction": s.exploring_steps / s.steps,
        "exploration_final_eps": s.least_exploration,
        "max_grad_norm": s.max_norm,
    }


def measure(trainer: Trainer, algorithm: str, seed: int) -> Measurement:
    wall, cpu = time.perf_counter(), time.process_time()
    steps, policy = trainer(algorithm, seed)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    environment = ALGORITHMS[algorithm].Settings().environment
    returns = evaluate(environment, policy, np.random.default_rng([seed, 1]))
    return Measurement(steps, float(returns.mean()), wall, cpu)


def show(algorithm: str, trainer: Trainer, seed: object, m: Measurement) -> None:
    print(
        f"{algorithm:5} {trainer.__name__:18} {seed!s:>6} {m.steps:7.0f} {m.test_return:8.1f}"
        f" {m.wall:7.1f} {m.cpu:7.1f} {psutil.getloadavg()[0]:5.1f}",
        flush=True,
    )


def compare(algorithm: str, trainers: list[Trainer], seeds: range) -> None:
    runs: dict[Trainer, list[Measurement]] = {trainer: [] for trainer in trainers}
    for seed in seeds:
        for trainer in trainers:
            runs[trainer].append(measure(trainer, algorithm, seed))
            show(algorithm, trainer, seed, runs[trainer][-1])
    medians = {each: Measurement(*map(median, zip(*runs[each], strict=True))) for each in runs}
    for trainer, middle in medians.items():
        show(algorithm, trainer, "median", middle)
    if theirs := medians.get(stable_baselines3):
        wall, cpu = medians[ours].wall / theirs.wall, medians[ours].cpu / theirs.cpu
        print(f"{algorithm:5} ours takes {wall:.2f} of their wall time and {cpu:.2f} of their CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--algorithms", nargs="+", choices=ALGORITHMS, default=list(ALGORITHMS))
    parser.add_argument("--seeds", type=int, default=5, help="how many (default: 5)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--ours-only", action="store_true")
    options = parser.parse_args()
    if options.seeds < 1 or options.first_seed < 0:
        parser.error("--seeds must be at least 1, and --first-seed at least 0")
    print(f"torch {torch.__version__}, stable-baselines3 {sb3.__version__}, {os.cpu_count()} cores")
    print(f"{'':24} {'seed':>6} {'steps':>7} {'return':>8} {'wall s':>7} {'CPU s':>7} {'load':>5}")
    trainers: list[Trainer] = [ours] if options.ours_only else [ours, stable_baselines3]
    for algorithm in options.algorithms:
        compare(algorithm, trainers, range(options.first_seed, options.first_seed + options.seeds))


if __name__ == "__main__":
    main()
