r"""A deep Q-network (DQN) finds the best action by comparing the values of all of them, which is
impossible when an action is a vector of real numbers. Deep deterministic policy gradient (DDPG)
trains a second network for this job: the *actor* $\pi(s)$ proposes an action, and the *critic*
$Q(s, a)$ evaluates it.

Both methods learn from batches of $B$ transitions $(s, a, r, s')$ drawn from a replay buffer. Both
fit $Q(s, a)$ to a target $y$ computed with *target networks*, slowly changing copies $\hat Q$ and
$\hat\pi$ of the *online* networks that are being trained.

Networks are `torch.nn.Module`s that take one tensor, with one row per sample. A critic's input row
is the state followed by the action, and its output has shape (B, 1). Sizes are at least 1,
$0 \le \gamma \le 1$, and tensors are float64 unless stated.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.
"""

import numpy as np
import torch
from torch import nn


# Build a Q-network for DQN. One pass over a batch of states must give the values of all actions,
# one column per action. The architecture is up to you, in float32 or float64, as long as it has
# parameters to train, uses all of its input, and can output any real number as a Q-value. In eval
# mode, the values of a state must not depend on the other states in the batch.
def dqn_network(state_dim: int, n_actions: int) -> nn.Module:
    """Return a new, untrained network for states of state_dim numbers and n_actions actions."""
    return nn.Sequential(nn.Linear(state_dim, 64), nn.ReLU(), nn.Linear(64, n_actions))


# A state is a vector of 100 numbers, and the agent chooses one of 10 actions. How many input and
# output neurons does the Q-network of DQN have? Give the list `[inputs, outputs]`.
dqn_sizes_answer = [100, 10]


# Build a critic for DDPG, following the convention in the introduction. The architecture is up to
# you again, on the same conditions.
def ddpg_critic(state_dim: int, action_dim: int) -> nn.Module:
    """Return a new, untrained critic for states and actions of these numbers of dimensions."""
    return dqn_network(state_dim + action_dim, 1)


# A state is a vector of 100 numbers, and an action is a vector of 10 numbers. How many input and
# output neurons does the critic of DDPG have? Give the list `[inputs, outputs]`.
ddpg_sizes_answer = [110, 1]


# The target of DQN is
#
# $$y = r + \gamma \max_{a'} \hat Q(s', a'),$$
#
# or $y = r$ if the transition ended the episode. A target is a constant of the regression, so the
# result must carry no gradient, although the parameters of `target_q` do.
def dqn_target(
    rewards: torch.Tensor,
    next_states: torch.Tensor,
    terminated: torch.Tensor,
    target_q: nn.Module,
    gamma: float,
) -> torch.Tensor:
    """Return y for each transition, shape (B,).

    rewards: (B,).
    next_states: (B, state_dim).
    terminated: (B,), bool: whether the transition ended the episode.
    target_q: a Q-network, as in dqn_network.
    """
    next_values: torch.Tensor = target_q(next_states).amax(dim=1)
    return _backup(rewards, terminated, next_values, gamma)


def _backup(
    rewards: torch.Tensor, terminated: torch.Tensor, next_values: torch.Tensor, gamma: float
) -> torch.Tensor:
    return rewards + gamma * torch.where(terminated, 0, next_values.detach())


# DDPG trains its critic on the same kind of target. It cannot search for the best next action, so
# it takes the action that the target actor proposes, as it is, and lets the target critic evaluate
# it. Again the result must carry no gradient.
def ddpg_target(
    rewards: torch.Tensor,
    next_states: torch.Tensor,
    terminated: torch.Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> torch.Tensor:
    """Return y for each transition, shape (B,).

    rewards, next_states, terminated: as in dqn_target.
    target_actor: maps (B, state_dim) to actions (B, action_dim), which may be any real numbers.
    target_critic: a critic, as in ddpg_critic.
    """
    return _backup(rewards, terminated, _value(next_states, target_actor, target_critic), gamma)


def _value(states: torch.Tensor, actor: nn.Module, critic: nn.Module) -> torch.Tensor:
    """Q(s, pi(s)) for each state, shape (B,)."""
    values: torch.Tensor = critic(torch.cat([states, actor(states)], dim=1))
    return values[:, 0]


# The actor is trained to maximise the mean of $Q(s, \pi(s))$ over a batch of states. Optimisers
# minimise, so the loss is the negative of that mean. Its value is checked, and so is its gradient
# with respect to the actor's parameters.
def actor_loss(states: torch.Tensor, actor: nn.Module, critic: nn.Module) -> torch.Tensor:
    """Return the loss, a scalar tensor.

    states: (B, state_dim).
    actor, critic: the online networks, with the same shapes as in ddpg_target.
    """
    return -_value(states, actor, critic).mean()


# After each training step, every parameter $\hat\theta$ of a target network moves a fraction $\tau$
# of the way towards the matching parameter $\theta$ of its online network.
def soft_update(target: nn.Module, online: nn.Module, tau: float) -> None:
    """Change the parameters of target in place, and leave online unchanged.

    target, online: networks of one architecture, whose parameters all require gradients. They
        have no buffers, and must not share memory afterwards.
    tau: 0 <= tau <= 1.
    """
    with torch.no_grad():
        for old, new in zip(target.parameters(), online.parameters(), strict=True):
            old.add_(tau * (new - old))


# The replay buffer could also store the action $a'$ that the agent really took in $s'$. Suppose the
# target were $r + \gamma \hat Q(s', a')$. Which statements are true? Give the letters of all that
# are.
#
# - A. The target would be the same as before, because the actor is deterministic.
# - B. The critic would learn the value of the policies that filled the buffer.
# - C. The target would be closer to $r + \gamma \max_a \hat Q(s', a)$, as $a'$ was really taken.
# - D. The target would depend on the exploration noise that was drawn when $a'$ was chosen.
# - E. The actor could no longer be trained, because its gradient flows through the target.
stored_action_choice = "BD"


# A deterministic actor never tries anything new, so DDPG perturbs its actions when it plays. Add
# independent Gaussian noise, with mean 0 and standard deviation $\sigma$, to every entry of
# `actions`. Then clip each entry to the range of its dimension. This function takes numpy arrays.
# Only the distribution of the result is checked. Take the randomness from `rng`, and set no seed of
# your own.
def explore(
    actions: np.ndarray, sigma: float, low: np.ndarray, high: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Return the actions to play, shape (B, action_dim).

    actions: (B, action_dim), the actor's proposals, which may lie outside the bounds.
    sigma: > 0.
    low, high: (action_dim,), the bounds of each dimension; low < high.
    """
    noisy = actions + rng.normal(scale=sigma, size=actions.shape)
    return np.asarray(np.clip(noisy, low, high))


# Suppose the target were $r + \gamma \hat Q(s', \hat\pi(s') + \epsilon)$, where $\epsilon$ is fresh
# exploration noise. Which statements are true? Give the letters of all that are.
#
# - A. The critic would learn the value of a policy that keeps exploring.
# - B. The expected target would be the same as before, because the noise has mean 0.
# - C. The agent needs this noise in order to explore.
# - D. If $\hat\pi(s')$ maximises $\hat Q(s', \cdot)$, the noise cannot raise the target.
# - E. The same transition could get different targets from the same target networks.
noisy_target_choice = "ADE"

# In your own words: what is the next action in the target of DDPG meant to achieve, and why does
# neither the stored action nor a noisy one achieve it?
targets_written = r"""
The target trains the critic, and as in Q-learning it should contain $\max_a \hat Q(s', a)$. The
target actor stands in for that maximisation, so that the critic learns the value of acting
greedily, whichever policy collected the data.

The stored action was chosen by an older actor, with noise added. It may be far from the best action
by now, so the critic would learn the value of a mixture of past exploring policies, and the target
would not improve as the actor does.

Exploration noise is there to collect varied data. In the target it collects nothing: it moves the
action away from the maximum, which lowers the target on average and adds variance, and the critic
learns the value of the noisy policy. (TD3 accepts this bias on purpose, with small clipped noise,
to smooth an inaccurate critic.)
"""
