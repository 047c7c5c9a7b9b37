import random
from typing import Any

import numpy as np
import torch
from numpy import ndarray
from numpy.random import Generator
from torch import Tensor, nn

from grader.judging import alternative


@alternative("dqn_network")
def linear_network_in_float64(state_dim: int, n_actions: int) -> Any:
    return nn.Linear(state_dim, n_actions, bias=False).double()


@alternative("dqn_network")
def regularised_lazy_network(state_dim: int, n_actions: int) -> Any:
    return nn.Sequential(
        nn.LazyLinear(16), nn.BatchNorm1d(16), nn.Tanh(), nn.Dropout(0.5), nn.LazyLinear(n_actions)
    )


@alternative("dqn_network")
def duelling_network(state_dim: int, n_actions: int) -> Any:
    class Duelling(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.body = nn.Sequential(nn.Linear(state_dim, 32), nn.LayerNorm(32), nn.GELU())
            self.value, self.advantages = nn.Linear(32, 1), nn.Linear(32, n_actions)

        def forward(self, states: Tensor) -> Any:
            hidden = self.body(states.float())
            advantages = self.advantages(hidden)
            return self.value(hidden) + advantages - advantages.mean(dim=1, keepdim=True)

    return Duelling()


@alternative("ddpg_critic")
def narrow_sigmoid_critic_from_zero(state_dim: int, action_dim: int) -> Any:
    last = nn.Linear(2, 1)
    for parameter in last.parameters():
        nn.init.zeros_(parameter)
    return nn.Sequential(nn.Linear(state_dim + action_dim, 2), nn.Sigmoid(), last).double()


@alternative("ddpg_critic")
def deep_critic(state_dim: int, action_dim: int) -> Any:
    hidden = [module for _ in range(8) for module in (nn.ReLU(), nn.Linear(16, 16))]
    return nn.Sequential(
        nn.Linear(state_dim + action_dim, 16), *hidden, nn.ReLU(), nn.Linear(16, 1)
    )


@alternative("ddpg_critic")
def critic_with_late_action(state_dim: int, action_dim: int) -> Any:
    class Critic(nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.body = nn.Sequential(nn.BatchNorm1d(state_dim), nn.Linear(state_dim, 8), nn.ELU())
            self.head = nn.Sequential(nn.Linear(8 + action_dim, 8), nn.Tanh(), nn.Linear(8, 1))

        def forward(self, pairs: Tensor) -> Any:
            states, actions = pairs[:, :state_dim], pairs[:, state_dim:]
            return self.head(torch.cat([self.body(states), actions], dim=1))

    return Critic()


@alternative("dqn_target")
def dqn_target_in_float32(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    with torch.no_grad():
        best = target_q.float().eval()(next_states.float()).max(1).values
    return rewards.float() + gamma * (1 - terminated.float()) * best


@alternative("dqn_target")
def dqn_target_by_loop(
    rewards: Tensor, next_states: Tensor, terminated: Tensor, target_q: nn.Module, gamma: float
) -> Any:
    steps = zip(rewards.tolist(), next_states, terminated, strict=True)
    return [r if end else r + gamma * max(target_q(s[None])[0].tolist()) for r, s, end in steps]


@alternative("ddpg_target")
def ddpg_target_in_float32(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    states = next_states.float()
    values = target_critic(torch.hstack([states, target_actor(states).float()])).view(-1)
    return (rewards + gamma * values.masked_fill(terminated, 0)).detach().float().numpy()


@alternative("ddpg_target")
def ddpg_target_in_place(
    rewards: Tensor,
    next_states: Tensor,
    terminated: Tensor,
    target_actor: nn.Module,
    target_critic: nn.Module,
    gamma: float,
) -> Any:
    with torch.inference_mode():
        live = next_states[~terminated]
        values = target_critic(torch.cat((live, target_actor(live)), -1))
        rewards[~terminated] += gamma * values.squeeze(-1)
    return rewards


@alternative("actor_loss")
def loss_with_frozen_critic_in_float32(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    critic.requires_grad_(False)
    pairs = torch.hstack([states.float(), actor(states.float()).float()])
    return critic(pairs).float().neg().sum() / len(states)


@alternative("actor_loss")
def actor_loss_by_loop(states: Tensor, actor: nn.Module, critic: nn.Module) -> Any:
    return -sum(critic(torch.cat([s, actor(s)])[None])[0, 0] for s in states) / len(states)


@alternative("soft_update")
def update_by_state_dict_in_float32(target: nn.Module, online: nn.Module, tau: float) -> None:
    old, new = target.state_dict(), online.state_dict()
    target.load_state_dict({key: (tau * new[key] + (1 - tau) * old[key]).float() for key in old})


@alternative("soft_update")
def update_by_data(target: nn.Module, online: nn.Module, tau: float) -> Any:
    for name, parameter in target.named_parameters():
        parameter.data = torch.lerp(parameter.data, online.get_parameter(name).data, tau)
    return target


@alternative("soft_update")
def update_by_vector(target: nn.Module, online: nn.Module, tau: float) -> None:
    old, new = (nn.utils.parameters_to_vector(net.parameters()) for net in (target, online))
    nn.utils.vector_to_parameters((old + tau * (new - old)).detach(), target.parameters())


@alternative("explore")
def noise_by_loop(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    return [
        [min(max(random.gauss(a, sigma), lo), hi) for a, lo, hi in zip(row, low, high, strict=True)]
        for row in actions.tolist()
    ]


@alternative("explore")
def noise_by_torch_in_float32(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    noisy = torch.tensor(actions).float() + sigma * torch.randn(actions.shape)
    return noisy.clamp(torch.tensor(low).float(), torch.tensor(high).float())


@alternative("explore")
def noise_in_place_by_column(
    actions: ndarray, sigma: float, low: ndarray, high: ndarray, rng: Generator
) -> Any:
    for column in actions.T:
        column -= sigma * rng.standard_normal(len(column))
    return np.clip(actions, low, high, out=actions)
