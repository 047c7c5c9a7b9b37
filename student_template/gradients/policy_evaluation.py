r"""Evaluating a policy with a table always converges. With shared features it can blow up.

A fixed policy moves among $S$ states. In state $i$ it collects the reward $r_i$, then moves to
state $j$ with probability $P_{ij}$, so each row of $P$ sums to 1. The *value* of a state is the
expected discounted sum of the rewards collected from there on:

$$v^\pi_i = \mathbb{E}[r_{s_0} + \gamma r_{s_1} + \gamma^2 r_{s_2} + \dots \mid s_0 = i].$$

The *Bellman operator* $T$ turns any vector of values $v$ into a new one, $Tv = r + \gamma P v$.

When there are too many states for a table, we describe state $i$ by $d$ features, row $i$ of a
matrix $X$, and approximate the values by $Xw$ for a vector of weights $w$.

**Code.** `P` is `(S, S)`, `r` and `v` are `(S,)`, `X` is `(S, d)` with linearly independent
columns, and `w` is `(d,)`. They are float64 numpy arrays, except in `objective`. `S` and `d` may be
1, and may be equal. Rewards, values, features and weights take either sign. Unless a question says
otherwise, $0 \le \gamma \le 0.99$ and $0 < \alpha \le 1$. Updates are *synchronous*: every new
entry is computed from the old vector. Return numbers, arrays or lists of exactly the stated shape.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.

**Formulas.** Give a string in plain text, Unicode or LaTeX, such as `"2*u^3/exp(v)"` or
`r"\frac{2u^3}{e^v}"`, using only the symbols that the question lists. Any equivalent form is right.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

Array = NDArray[np.floating]


# Apply the Bellman operator once.
def bellman_operator(v: Array, P: Array, r: Array, gamma: float) -> Array:
    """v and r are (S,), and P is (S, S). Return Tv, (S,)."""
    raise NotImplementedError


# The true values are the only vector that $T$ leaves unchanged: they solve the *Bellman equation*
# $v = Tv$. Compute them by any method that is accurate to five digits for every allowed $\gamma$.
def true_values(P: Array, r: Array, gamma: float) -> Array:
    """P is (S, S), and r is (S,). Return the value of each state, (S,)."""
    raise NotImplementedError


# A tabular update moves every entry of $v$ a fraction $\alpha$ of the way to that entry of $Tv$.
# Take one such step.
def tabular_step(v: Array, P: Array, r: Array, gamma: float, alpha: float) -> Array:
    """v and r are (S,), and P is (S, S). Return the new values, (S,)."""
    raise NotImplementedError


# With features we cannot set each value separately. Instead we fit $Xw$ to a target, by reducing
#
# $$J(w) = \frac{1}{2} \| T(X \bar{w}) - Xw \|^2.$$
#
# The squared norm is the sum of the squared entries. $\bar{w}$ is a frozen copy of $w$: it has the
# same value, but no gradient flows through it.
#
# Compute $J$ in torch. Both its value and its gradient with respect to `w` are checked.
def objective(w: Tensor, X: Tensor, P: Tensor, r: Tensor, gamma: float) -> Tensor:
    """w (d,), X (S, d), P (S, S) and r (S,) are float64 tensors. Return a tensor of shape ()."""
    raise NotImplementedError


# Take one step of gradient descent on $J$, with learning rate $\alpha$. Because $\bar{w}$ is held
# still, this is known as a *semi-gradient* step.
def semi_gradient_step(w: Array, X: Array, P: Array, r: Array, gamma: float, alpha: float) -> Array:
    """w is (d,), X is (S, d), P is (S, S), and r is (S,). Return the new weights, (d,)."""
    raise NotImplementedError


# Write the weights after that step as a matrix expression, with $T$ written out.
#
# Symbols: the matrices `X` and `P`, the column vectors `w` and `r`, and the numbers `alpha` and
# `gamma`. You may write $\bar{w}$ as `w_bar` or as `w`. `M N`, `M*N` and `M @ N` all mean the
# matrix product, and `M^T` and `M.T` the transpose.
update_formula = r""

# Justify the claim made about the true values, in two steps.
#
# 1. Starting from the definition of $v^\pi$, show that $v^\pi = T v^\pi$.
# 2. Suppose that $v^\pi + e$ also solves the Bellman equation. Show that $e = 0$.
uniqueness_written = r"""
"""


# The remaining questions are optional: they are checked, but carry no points.
#
# The target $T(Xw)$ usually lies outside the column space of $X$, so no weights reproduce it.
# Rather than take one gradient step, go all the way: find the weights whose values are closest to
# the target in Euclidean distance. Those values are written $\Pi T(Xw)$, where $\Pi$ is the
# orthogonal projection onto the column space.
def projected_step(w: Array, X: Array, P: Array, r: Array, gamma: float) -> Array:
    """w is (d,), X is (S, d), P is (S, S), and r is (S,). Return the new weights, (d,)."""
    raise NotImplementedError


# From here on, take a chain with two states, one feature and no rewards:
#
# - the feature is 1 in the first state and 2 in the second, so $X = (1, 2)^T$;
# - from either state, the chain moves to the first with probability $\epsilon$, and to the second
#   with probability $1 - \epsilon$;
# - $r = (0, 0)^T$.
#
# One semi-gradient step multiplies the single weight by a number: $w_{t+1} = A w_t$. Compute $A$.
def growth_factor(alpha: float, gamma: float, epsilon: float) -> float:
    """alpha, gamma and epsilon are strictly between 0 and 1. Return A, with its sign."""
    raise NotImplementedError


# Write $A$ in closed form.
#
# Symbols: `alpha`, `gamma`, `epsilon`.
growth_formula = r""


# Find a setting in which repeated semi-gradient steps on this chain send $|w_t|$ to infinity from
# every start $w_0 \ne 0$. There are many, and any one will do.
def diverging_setting() -> tuple[float, float, float]:
    """Return three numbers (alpha, gamma, epsilon), each strictly between 0 and 1."""
    raise NotImplementedError


# Which statements about this chain are true, with $\alpha$, $\gamma$ and $\epsilon$ strictly
# between 0 and 1? Give the letters of all of them in one string, such as `"XY"`.
#
# - A. For every $\gamma$ and $\epsilon$, $T$ is a contraction in the maximum norm.
# - B. For every $\gamma$ and $\epsilon$, $\Pi T$ is a contraction on the column space of $X$.
# - C. For every $\gamma$ and $\epsilon$, a small enough $\alpha$ makes the semi-gradient steps
#   converge.
# - D. For some $\gamma$ and $\epsilon$, repeating `projected_step` diverges.
# - E. Whenever the semi-gradient steps diverge, so does repeating `projected_step`.
# - F. No weight represents the true values of this chain exactly.
contraction_choice = ""
