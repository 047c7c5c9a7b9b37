"""Right answers about the coupling block, written in other ways."""

import math

import numpy as np
import torch
from torch import Tensor

from grader.judging import alternative

from ...coupling import Network, jacobian


@alternative("forward")
def forward_in_float32(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    x1, x2, s = x1.float(), x2.float(), s.float()
    return torch.addcmul(F(x2), G(x2).exp(), x1), x2 * s.exp()


@alternative("forward")
def forward_by_loops(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    shift, scale = F(x2), G(x2).exp()
    y1, y2 = torch.empty_like(x1), torch.empty_like(x2)
    for i in range(len(s)):
        y1[..., i] = scale[..., i] * x1[..., i] + shift[..., i]
        y2[..., i] = math.exp(s[i]) * x2[..., i]
    return [y1, y2]


@alternative("inverse")
def inverse_in_float32(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    y1, y2, s = y1.float(), y2.float(), s.float()
    x2 = y2 * torch.exp(-s)
    return torch.exp(-G(x2)) * (y1 - F(x2)), x2


@alternative("inverse")
def inverse_by_loops(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    x1, x2 = [], []
    for first, second in zip(y1.tolist(), y2.tolist(), strict=True):
        x2.append([value / math.exp(rate) for value, rate in zip(second, s.tolist(), strict=True)])
        point = torch.tensor(x2[-1], dtype=torch.float64)
        shift, scale = F(point).tolist(), G(point).exp().tolist()
        x1.append([(first[i] - shift[i]) / scale[i] for i in range(len(s))])
    return x1, x2


@alternative("inverse")
def inverse_in_place_in_numpy(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    first, second = y1.numpy(), y2.numpy()  # views, so the arguments change too
    second /= np.exp(s.numpy())
    first -= F(y2).numpy()
    first /= np.exp(G(y2).numpy())
    return first, second


@alternative("x2_formula")
def x2_plain() -> str:
    return "x2 = y2 * exp(-s)"


@alternative("x2_formula")
def x2_unicode() -> str:
    return "y₂·e^(−s)"


@alternative("x2_formula")
def x2_latex() -> str:
    return r"x_2 = \frac{y_2}{e^{s}}"


@alternative("x1_formula")
def x1_plain() -> str:
    return "y1*exp(-G(x2)) - F(x2)*exp(-G(x2))"


@alternative("x1_formula")
def x1_with_x2_written_out() -> str:
    return "(y1 - F(y2*exp(-s)))/exp(G(y2*exp(-s)))"


@alternative("x1_formula")
def x1_unicode() -> str:
    return "(y₁ − F)·e^(−G)"


@alternative("x1_formula")
def x1_latex() -> str:
    return r"\frac{y_1 - \mathcal{F}(x_2)}{\exp(\mathcal{G}(x_2))}"


@alternative("jacobian")
def jacobian_by_blocks_in_float32(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    x1, x2, s = x1.float(), x2.float().requires_grad_(), s.float()
    dF, dG = (
        torch.stack([torch.autograd.grad(network(x2)[i], x2)[0] for i in range(len(s))])
        for network in (F, G)
    )
    scale = G(x2).exp()
    top = torch.hstack([scale.diag(), (scale * x1)[:, None] * dG + dF])
    return torch.vstack([top, torch.hstack([torch.zeros_like(dF), s.exp().diag()])])


@alternative("jacobian")
def jacobian_by_central_differences(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    x, h, step = torch.cat([x1, x2]), len(s), 1e-6
    columns = []
    for nudge in step * torch.eye(2 * h, dtype=x.dtype):
        ahead, behind = (
            torch.cat([G(z[h:]).exp() * z[:h] + F(z[h:]), s.exp() * z[h:]])
            for z in (x + nudge, x - nudge)
        )
        columns.append((ahead - behind).numpy() / (2 * step))
    return np.column_stack(columns)


@alternative("jacobian")
def jacobian_by_forward_differences(
    x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor
) -> object:
    h, step = len(s), 1e-4
    x = torch.cat([x1, x2]).repeat(2 * h + 1, 1)
    x[1:] += step * torch.eye(2 * h)
    y = torch.hstack([G(x[:, h:]).exp() * x[:, :h] + F(x[:, h:]), s.exp() * x[:, h:]]).tolist()
    return [[(y[j + 1][i] - y[0][i]) / step for j in range(2 * h)] for i in range(2 * h)]


@alternative("corner_formula")
def corner_plain() -> str:
    return "dF + x1 * dG * e**G"


@alternative("corner_formula")
def corner_unicode() -> str:
    return "x₁·G′(x₂)·exp(G(x₂)) + F′(x₂)"


@alternative("corner_formula")
def corner_latex() -> str:
    return r"x_1 e^{G(x_2)} \frac{\partial G}{\partial x_2} + \frac{\partial F}{\partial x_2}"


@alternative("log_det")
def log_det_in_float32(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    return (G(x2.float()).exp().prod(dim=1) * s.float().exp().prod()).log()


@alternative("log_det")
def log_det_by_loops(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    return [sum(G(row).tolist()) + sum(s.tolist()) for row in x2]


@alternative("log_det")
def log_det_from_jacobian(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> object:
    matrices = [jacobian(first, second, F, G, s) for first, second in zip(x1, x2, strict=True)]
    return [torch.as_tensor(matrix).slogdet().logabsdet.item() for matrix in matrices]


@alternative("determinant_formula")
def determinant_plain() -> str:
    return "exp(sum_s) * exp(sum_G)"


@alternative("determinant_formula")
def determinant_unicode() -> str:
    return "exp(ΣG + Σs)"


@alternative("determinant_formula")
def determinant_latex() -> str:
    return r"e^{\sum_i G_i} \cdot e^{\sum_i s_i}"
