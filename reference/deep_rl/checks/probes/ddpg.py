from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any

import numpy as np
import torch
from torch import nn

Function = Callable[..., Any]
Layers = list[list[np.ndarray]]  # [weight, bias] for each layer

_FAR = 1000  # an output that gets this far from 0 is taken to be unbounded
_PARAMETER_SCALES = (0.3, 1e4, 10, 1e5)


def trying_q_network(
    function: Function, state_dim: int, n_actions: int, trials: int
) -> dict[str, Any]:
    """The network runs in eval mode, as built and with up to `trials` random parameter sets."""
    return _examine(function(state_dim, n_actions), state_dim, trials)


def trying_critic(
    function: Function, state_dim: int, action_dim: int, trials: int
) -> dict[str, Any]:
    """The critic runs in eval mode, as built and with up to `trials` random parameter sets."""
    return _examine(function(state_dim, action_dim), state_dim + action_dim, trials)


@torch.no_grad()
def _examine(network: Any, width: int, trials: int) -> dict[str, Any]:
    assert isinstance(network, nn.Module), "The result should be a torch.nn.Module."
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    assert parameters, "The network has no parameters to train. Are its layers in a plain list?"
    network.eval()
    dtype = parameters[0].dtype
    width = _accepted_width(network, width, dtype)
    seen: dict[str, Any] = {"inputs": width}
    for name, rows in [("batch", 7), ("single", 1)]:
        output = network(torch.randn(rows, width, dtype=dtype))
        assert isinstance(output, torch.Tensor), "The network should return one tensor."
        assert output.isfinite().all(), "The network's output should be finite."
        seen[name] = str(tuple(output.shape))
    seen["mixes"] = _mixes_rows(network, torch.randn(7, width, dtype=dtype))
    return seen | (_reach(network, parameters, width, trials) if trials else {})


def _accepted_width(network: nn.Module, wanted: int, dtype: torch.dtype) -> int:
    """The wanted number of input columns or, if the network refuses it, one that it takes."""
    errors = []
    for width in [wanted, *range(1, wanted**2 + 8)]:
        try:
            network(torch.zeros(2, width, dtype=dtype))
            return width
        except RuntimeError as error:
            errors.append(error)
        except TypeError as error:
            assert "forward() missing" not in str(error), (
                "The network asks for several arguments. How many tensors does the introduction "
                "say it takes?"
            )
            raise
    raise errors[0]


def _mixes_rows(network: nn.Module, inputs: torch.Tensor) -> bool:
    """Whether the last row of input affects the other rows of a repeatable output."""
    changed = torch.cat([inputs[:-1], inputs[-1:] + 10])
    first, again, other = (network(batch.clone()) for batch in (inputs, inputs, changed))
    if first.shape[:1] != inputs.shape[:1] or not torch.equal(first, again):
        return False
    return not torch.allclose(first[:-1], other[:-1], rtol=1e-3, atol=1e-4)


def _reach(
    network: nn.Module, parameters: list[nn.Parameter], width: int, trials: int
) -> dict[str, bool]:
    """What the network can do for some values of its parameters, whatever its architecture."""
    high = low = False
    used = torch.zeros(width, dtype=torch.bool)
    for scale in islice(cycle(_PARAMETER_SCALES), trials):
        for parameter in parameters:
            parameter.uniform_(-scale, scale)
        inputs = torch.randn(4, 1, width).repeat(1, 1 + width, 1)
        inputs[:, 1:] += torch.diag_embed(3 * torch.randn(4, width))  # one column changed per row
        outputs = network(inputs.view(-1, width).to(parameters[0].dtype))
        high |= bool((outputs > _FAR).any())
        low |= bool((outputs < -_FAR).any())
        if outputs.shape[:1] == (4 * (1 + width),):
            outputs = outputs.reshape(4, 1 + width, -1)
            moved = (outputs[:, 1:] - outputs[:, :1]).abs() > 1e-3 * outputs[:, :1].abs()
            used |= moved.any(dim=2).any(dim=0)
        if high and low and used.all():
            break
    return {"high": high, "low": low, "used": bool(used.all())}


class _Dense(nn.Linear):
    """A linear layer with given parameters, which takes inputs of either precision."""

    def __init__(self, weight: np.ndarray, bias: np.ndarray) -> None:
        nn.Module.__init__(self)  # nn.Linear's random initialisation is slow
        self.out_features, self.in_features = weight.shape
        self.weight = nn.Parameter(torch.from_numpy(weight))
        self.bias = nn.Parameter(torch.from_numpy(bias))

    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return super().forward(input.to(self.weight.dtype))


def _network(layers: Layers) -> nn.Module:
    rest = [nn.Tanh(), _network(layers[1:])] if len(layers) > 1 else []
    return nn.Sequential(_Dense(*layers[0]), *rest)


def dqn_batch(
    function: Function,
    rewards: np.ndarray,
    next_states: np.ndarray,
    terminated: np.ndarray,
    target_q: Layers,
    gamma: float,
) -> dict[str, Any]:
    """Arrays are passed as tensors. A network is its [weight, bias] layers, with tanh between."""
    batch = map(torch.from_numpy, (rewards, next_states, terminated))
    return _describe_target(function(*batch, _network(target_q), gamma))


def ddpg_batch(
    function: Function,
    rewards: np.ndarray,
    next_states: np.ndarray,
    terminated: np.ndarray,
    target_actor: Layers,
    target_critic: Layers,
    gamma: float,
) -> dict[str, Any]:
    """Arrays are passed as tensors. A network is its [weight, bias] layers, with tanh between."""
    networks = _network(target_actor), _network(target_critic)
    first, second = (
        function(*map(torch.tensor, (rewards, next_states, terminated)), *networks, gamma)
        for _ in range(2)
    )
    return _describe_target(first) | {"second value": second}


def _describe_target(target: Any) -> dict[str, Any]:
    parts = target if isinstance(target, list | tuple) else [target]
    attached = any(getattr(part, "requires_grad", False) for part in parts)
    return {"value": target, "requires_grad": attached}


def loss_with_actor_gradient(
    function: Function, states: np.ndarray, actor: Layers, critic: Layers
) -> dict[str, Any]:
    """States are passed as a tensor. A network is its [weight, bias] layers, with tanh between."""
    network = _network(actor)
    loss = function(torch.from_numpy(states), network, _network(critic))
    if getattr(loss, "requires_grad", False):
        loss.sum().backward()
    return {"value": loss} | {
        f"gradient for the actor's {name}": np.zeros(p.shape) if p.grad is None else p.grad
        for name, p in _parameters(network)
    }


def watching_networks(
    function: Function, target: Layers, online: Layers, tau: float
) -> dict[str, Any]:
    """A network is its [weight, bias] layers, with tanh between. Both are read after the call."""
    networks = {"target": _network(target), "online": _network(online)}
    function(*networks.values(), tau)
    seen = {
        f"{role} network's {name}": parameter
        for role, network in networks.items()
        for name, parameter in _parameters(network)
    }
    shared = len({parameter.data_ptr() for parameter in seen.values()}) < len(seen)
    return {"parameters": seen, "shared": shared}


def _parameters(network: nn.Module) -> Iterator[tuple[str, nn.Parameter]]:
    for index, parameter in enumerate(network.parameters()):
        yield f"{'bias' if index % 2 else 'weight'} in layer {index // 2 + 1}", parameter


def with_generator(
    function: Function,
    actions: np.ndarray,
    sigma: float,
    low: np.ndarray,
    high: np.ndarray,
    copies: int,
    seed: int,
) -> Any:
    """The batch is `copies` copies of actions, one below another; rng is default_rng(seed)."""
    return function(np.tile(actions, (copies, 1)), sigma, low, high, np.random.default_rng(seed))
