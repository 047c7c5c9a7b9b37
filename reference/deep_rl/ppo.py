r"""Proximal policy optimisation (PPO) collects a batch of steps with a policy $\pi_{old}$, then
improves the policy by several gradient steps on that same batch. From the second of them on, the
data come from a policy other than the one being trained, $\pi_{new}$. The ratio

$$r(s, a) = \frac{\pi_{new}(a|s)}{\pi_{old}(a|s)}$$

corrects for this. A sample with ratio $r \ge 0$ and advantage $A$ contributes

$$\ell(r, A) = \min(r A, \mathrm{clip}(r, 1 - \epsilon, 1 + \epsilon) A)$$

to the objective that PPO maximises, where clip returns the point of the interval
$[1 - \epsilon, 1 + \epsilon]$ nearest to $r$. You will build this objective, and find out what the
clipping does and does not do.

Throughout, $0 < \epsilon < 1$ and $0 \le \gamma \le 1$. Advantages may be positive, negative or 0.
Tensors are float64 unless stated, with one entry for each of $B \ge 1$ samples. Gradients are never
checked at $r = 1 \pm \epsilon$.
You may import the standard library, numpy, scipy, torch, matplotlib and your own files.
"""

import numpy as np
import torch


# A policy network reports the natural logarithm of the probability (or density) of the action
# taken, which can be as low as -40. Compute the ratio from it, however large or small that is. The
# old policy is a fixed record: even if `old_log_probs` still carries a gradient, the gradient of
# the result must reach `log_probs` only.
def probability_ratio(log_probs: torch.Tensor, old_log_probs: torch.Tensor) -> torch.Tensor:
    """Return r for each sample, a tensor of shape (B,).

    log_probs, old_log_probs: (B,), under the new policy and the old one.
    """
    return torch.exp(log_probs - old_log_probs.detach())


# Let $A(s, a)$ be the advantages of the old policy, and $p_t(s)$ the probability of being in state
# $s$ at step $t$. With actions drawn from the old policy and reweighted by the ratio, the gain is
#
# $$\sum_{t=0}^{T-1} \gamma^t \sum_s p_t(s) \sum_a \pi_{old}(a|s) r(s, a) A(s, a).$$
#
# Compute it. This function takes numpy arrays, and nothing in it is clipped.
def surrogate_gain(
    state_probs: np.ndarray,
    old_policy: np.ndarray,
    new_policy: np.ndarray,
    advantages: np.ndarray,
    gamma: float,
) -> float:
    """Return the gain, a number.

    state_probs: (T, S). Row t is the distribution p_t.
    old_policy, new_policy: (S, n_actions), with rows that sum to 1. The entries of old_policy are
        positive, but may be tiny.
    advantages: (S, n_actions), any real numbers.
    """
    ratio = new_policy / old_policy
    gain_by_state = np.sum(old_policy * ratio * advantages, axis=1)
    discounts = gamma ** np.arange(len(state_probs))
    return float(discounts @ state_probs @ gain_by_state)


# The objective can be written without clip, as $\ell(r, A) = \min(r A, g(\epsilon, A))$ for every
# $r \ge 0$, where $g$ does not depend on $r$. Find $g$. Take $g(\epsilon, 0) = 0$.
def clip_bound(advantages: torch.Tensor, epsilon: float) -> torch.Tensor:
    """Return g(epsilon, A) for each sample, shape (B,).

    advantages: (B,).
    """
    return advantages + epsilon * advantages.abs()


# Compute $\ell$, in either form. Its value is checked, and so is its gradient with respect to
# `ratio`.
def clipped_objective(
    ratio: torch.Tensor, advantages: torch.Tensor, epsilon: float
) -> torch.Tensor:
    """Return l(r, A) for each sample, a tensor of shape (B,).

    ratio, advantages: (B,) each.
    """
    return torch.minimum(ratio * advantages, clip_bound(advantages, epsilon))


# Optimisers minimise, so the loss of a batch is
#
# $$L = -\frac{1}{B} \sum_i \ell(r_i, \gamma^{t_i} A_i),$$
#
# where sample $i$ was taken at step $t_i$ of its episode. Do not standardise the advantages. The
# gradient of $L$ must reach `log_probs` only, even if `old_log_probs` and `advantages` carry
# gradients too.
def ppo_loss(
    log_probs: torch.Tensor,
    old_log_probs: torch.Tensor,
    advantages: torch.Tensor,
    timesteps: torch.Tensor,
    gamma: float,
    epsilon: float,
) -> torch.Tensor:
    """Return L, a scalar tensor.

    log_probs, old_log_probs, advantages: (B,) each.
    timesteps: (B,), integers t >= 0. The batch is shuffled, and may mix several episodes.
    """
    ratio = probability_ratio(log_probs, old_log_probs)
    discounted = gamma ** timesteps.to(advantages.dtype) * advantages.detach()
    return -clipped_objective(ratio, discounted, epsilon).mean()


# Give two short proofs.
#
# 1. The sum in `surrogate_gain` equals $\sum_t \gamma^t E[A(s_t, a_t)]$, where $s_t$ is drawn from
#    $p_t$ and $a_t$ from the *new* policy.
# 2. With your $g$, the two forms of $\ell$ agree for every $r \ge 0$ and every $A$.
identity_written = r"""
1. The expectation is $\sum_s p_t(s) \sum_a \pi_{new}(a|s) A(s, a)$. Since $\pi_{old} > 0$, we may
multiply and divide each term by $\pi_{old}(a|s)$, which gives
$\sum_s p_t(s) \sum_a \pi_{old}(a|s) r(s, a) A(s, a)$. Multiply by $\gamma^t$ and sum over $t$. Only
the distribution of the actions has changed; the states still follow $p_t$.

2. Let $c = \mathrm{clip}(r, 1 - \epsilon, 1 + \epsilon)$. If $A \ge 0$, then $\ell = A \min(r, c)$.
Now $c \ge r$ unless $r > 1 + \epsilon$, where $c = 1 + \epsilon$, so
$\ell = A \min(r, 1 + \epsilon) = \min(r A, (1 + \epsilon) A)$. If $A < 0$, multiplying by $A$
reverses the order, and $\ell = A \max(r, c)$. Now $c \le r$ unless $r < 1 - \epsilon$, where
$c = 1 - \epsilon$, so $\ell = A \max(r, 1 - \epsilon) = \min(r A, (1 - \epsilon) A)$. In both cases
the second argument is $g = A + \epsilon |A|$.
"""

# Sketch $\ell$ as a function of $r \ge 0$ for a fixed $A > 0$. Describe your curve by a formula in
# `r`, `A` and `epsilon`, as simple as you can make it. You may use `min` and `max`.
positive_formula = "A*min(r, 1 + epsilon)"

# Do the same for a fixed $A < 0$, again in `r`, `A` and `epsilon`.
negative_formula = "A*max(r, 1 - epsilon)"

# Which statements are true? Give the letters of all that are.
#
# - A. If the advantage is positive and $r < 1 - \epsilon$, then $d\ell/dr = 0$.
# - B. If the advantage is positive and $r > 1 + \epsilon$, then $d\ell/dr = 0$.
# - C. If the advantage is negative and $r < 1 - \epsilon$, then $d\ell/dr = 0$.
# - D. If the advantage is negative and $r > 1 + \epsilon$, then $d\ell/dr = 0$.
# - E. However many gradient steps are taken, every ratio stays within $\epsilon$ of 1.
# - F. At the first gradient step on a batch, the clipping has no effect on the gradient.
clipping_choice = "BCF"

# Write a caption for your two sketches. Explain why a few gradient steps on one batch tend to keep
# the new policy near the old one, and say how strong that guarantee is.
clip_caption_written = r"""
For $A > 0$, gradient ascent raises $r$, but the curve is flat beyond $1 + \epsilon$. For $A < 0$ it
lowers $r$, but the curve is flat below $1 - \epsilon$. So a sample stops pushing once its
probability has moved far enough in the direction it favours, while a move in the wrong direction is
always pushed back. This removes the incentive to go far; it does not bound the ratio. One large
step can overshoot, and other samples, which share the parameters, can carry the ratio further.
"""
