r"""A reversible block lets a network recompute its activations instead of storing them.

The block studied here splits its input into two halves, $x_1$ and $x_2$, of $h$ entries each, and
returns two halves of the same size:

$$y_1 = \exp(G(x_2)) \odot x_1 + F(x_2), \qquad y_2 = \exp(s) \odot x_2.$$

Both $\exp$ and the product $\odot$ act entry by entry, and $s$ is a constant vector. $F$ and $G$
are differentiable networks from $h$ numbers to $h$ numbers. They need not be invertible, and each
of their outputs may depend on all of their inputs.

**Code.** `F` and `G` are functions on torch tensors. They take one point `(h,)` or a batch `(B, h)`
and return the same shape. The other arguments are float64 tensors with entries of either sign. `B`
and `h` may be 1, and may be equal. Return tensors, arrays or lists of exactly the stated shape.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.

**Formulas.** Give a string in plain text, Unicode or LaTeX, such as `"2*u^3/exp(v)"` or
`r"\frac{2u^3}{e^v}"`, using only the symbols that the question lists. Any equivalent form is right.
"""

from collections.abc import Callable

import torch
from torch import Tensor

Network = Callable[[Tensor], Tensor]


# Apply the block to a batch of inputs, one in each row.
def forward(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> tuple[Tensor, Tensor]:
    """x1 and x2 are (B, h), and s is (h,). Return the pair (y1, y2), each (B, h)."""
    raise NotImplementedError


# Undo the block: from a batch of its outputs, recover the inputs that produced them.
def inverse(y1: Tensor, y2: Tensor, F: Network, G: Network, s: Tensor) -> tuple[Tensor, Tensor]:
    """y1 and y2 are (B, h), and s is (h,). Return the pair (x1, x2), each (B, h)."""
    raise NotImplementedError


# Let $h = 1$, so that every quantity is a number. Write $x_2$ in terms of the block's output.
#
# Symbols: `y2`, `s`.
x2_formula = r""

# Still with $h = 1$, and now that $x_2$ is known, write $x_1$ in terms of the block's output.
#
# Symbols, not all of which you need: `y1`, `y2`, `s`, `F`, `G`. The last two stand for the numbers
# $F(x_2)$ and $G(x_2)$.
x1_formula = r""


# Join the halves into vectors of $2h$ entries, $x = (x_1, x_2)$ and $y = (y_1, y_2)$, first half
# first. Compute the Jacobian of the block at one point: the matrix with the derivative of entry $i$
# of $y$ with respect to entry $j$ of $x$ in row $i$, column $j$.
#
# Any method that is accurate to about four digits will do, and torch can differentiate `F` and `G`.
def jacobian(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> Tensor:
    """x1, x2 and s are (h,): one point, not a batch. Return the Jacobian, (2h, 2h)."""
    raise NotImplementedError


# For $h = 1$ the Jacobian is a $2 \times 2$ matrix. Derive its entry $\partial y_1 / \partial x_2$.
#
# Symbols, not all of which you need: `x1`, `x2`, `s`, `F`, `G`, `dF`, `dG`. The last four stand
# for the numbers $F(x_2)$, $G(x_2)$, $F'(x_2)$ and $G'(x_2)$.
corner_formula = r""


# A normalising flow needs the natural logarithm of the Jacobian's determinant at every point of a
# batch. Compute it. There is a way that takes no derivative and builds no matrix.
def log_det(x1: Tensor, x2: Tensor, F: Network, G: Network, s: Tensor) -> Tensor:
    """x1 and x2 are (B, h), and s is (h,). Return one log-determinant per row, (B,)."""
    raise NotImplementedError


# Write the determinant itself, not its logarithm, for any $h$.
#
# Symbols, not all of which you need: `h`, and `sum_x1`, `sum_x2`, `sum_F`, `sum_G`, `sum_s`, which
# are the sums of the $h$ entries of $x_1$, $x_2$, $F(x_2)$, $G(x_2)$ and $s$.
determinant_formula = r""
