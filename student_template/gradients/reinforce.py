r"""REINFORCE estimates a gradient from samples when the reward cannot be differentiated.

How noisy is that estimate? Here is a policy small enough to work it out exactly. It has weights
$\theta$, sees $D$ features $x$, and flips a coin to choose an action $a$, which is 0 or 1:

$$\mu = \sigma(\theta \cdot x), \qquad p(a = 1) = \mu, \qquad p(a = 0) = 1 - \mu,$$

where $\sigma(z) = 1 / (1 + e^{-z})$. The reward is $f(a) = a$, and we want to increase its
expectation $J(\theta) = \mathbb{E}[f(a)]$. From one sampled action, REINFORCE estimates the
gradient $\nabla_\theta J$ by

$$g = f(a) \, \nabla_\theta \log p(a).$$

**Code.** `theta` and `x` are float64 numpy arrays of shape `(D,)`, with entries of either sign and
$|\theta \cdot x| \le 15$. `D` may be 1. Return numbers, arrays or lists of exactly the stated
shape. You may import the standard library, numpy, scipy, torch, matplotlib and your own files.

**Formulas.** Give a string in plain text, Unicode or LaTeX, such as `"2*u^3/exp(v)"` or
`r"\frac{2u^3}{e^v}"`, using only the symbols that the question lists. Any equivalent form is right.
In a formula, `mu` is $\mu$, strictly between 0 and 1, and `x` is one feature $x_d$, of either sign.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


# Compute $\mu$, the probability that the policy chooses $a = 1$.
def probability(theta: Array, x: Array) -> float:
    """theta and x are (D,). Return one number."""
    raise NotImplementedError


# Compute the estimate $g$ that results when the sampled action is `a`.
def estimator(theta: Array, x: Array, a: int) -> Array:
    """theta and x are (D,), and a is the integer 0 or 1. Return g, (D,)."""
    raise NotImplementedError


# Write $g_d$, the entry of $g$ that belongs to the weight $\theta_d$, as one expression that holds
# both for $a = 0$ and for $a = 1$.
#
# Symbols: `a`, `mu`, `x`.
estimator_formula = r""


# Compute the quantity that $g$ estimates, $\nabla_\theta J$, exactly and without sampling.
def exact_gradient(theta: Array, x: Array) -> Array:
    """theta and x are (D,). Return the gradient of J with respect to theta, (D,)."""
    raise NotImplementedError


# Simulate the estimator: draw `n` actions from the policy, independently of each other, and return
# the estimate $g$ for each one, in the order drawn.
#
# Take your randomness from `rng`, so that every call gives new draws. Only the distribution of the
# result is judged, so any way of sampling will do.
def sample_gradients(theta: Array, x: Array, n: int, rng: np.random.Generator) -> Array:
    """theta and x are (D,), and 1 <= n <= 5000. Return one estimate in each row, (n, D)."""
    raise NotImplementedError


# Derive the variance of $g_d$ over the random action. Remember that the variance of a quantity is
# its second moment minus the square of its mean.
#
# Symbols: `mu`, `x`.
variance_formula = r""


# A *baseline* is a number $b$, chosen before the action is drawn, that is subtracted from the
# reward. The estimate becomes
#
# $$g^{(b)} = (f(a) - b) \, \nabla_\theta \log p(a).$$
#
# Compute the variance of each entry of $g^{(b)}$, exactly and without sampling.
def estimator_variance(theta: Array, x: Array, baseline: float) -> Array:
    """theta and x are (D,), and baseline is any real number b. Return the variances, (D,)."""
    raise NotImplementedError


# With no baseline, and $x_d$ held at a value other than 0, which $\mu$ gives $g_d$ its largest
# variance? Give a number, correct to three decimal places.
noisiest_mu_answer = None

# Which baseline $b$ gives $g^{(b)}_d$ its smallest variance, if $x_d \ne 0$?
#
# Symbols, not all of which you need: `mu`, `x`.
best_baseline_formula = r""

# With no baseline, and $x_d$ held at a value other than 0, which statements are true? Give the
# letters of all of them in one string, such as `"XY"`.
#
# - A. The variance of $g_d$ is largest where the action is hardest to predict.
# - B. The expected value of $g_d$ tends to 0 both as $\mu \to 0$ and as $\mu \to 1$.
# - C. The variance of $g_d$ grows without bound as $\mu \to 0$.
# - D. The variance of $g_d$, divided by the square of its mean, grows without bound as $\mu \to 0$.
# - E. The smaller the variance of $g_d$, the faster the policy learns.
# - F. The variance of $g_d$ is larger at $\mu = 0.1$ than at $\mu = 0.9$.
slow_learning_choice = ""

# Suppose that we train by gradient ascent on $g$, with a fixed learning rate and no baseline. For
# which values of $\mu$ is learning slow, and is the cause the same for all of them? Argue in a few
# sentences from the mean and the variance of $g_d$.
slow_learning_written = r"""
"""
