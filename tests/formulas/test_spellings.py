"""Each formula, in the ways it gets typed, against the same mathematics written in NumPy."""

import numpy as np
import pytest

from grader.judging.formulas import read_formula

CALLS = {"F(x2)": "F", "G(x2)": "G"}
# The value, whose parameters are the symbols; the aliases; one spelling per line.
QUESTIONS = [
    (
        lambda y2, s: y2 / np.exp(s),
        {},
        r"""
        y2/exp(s)
        x2 = y2 * np.exp(-s)
        y_2 e^{-s}
        e^-s y2
        y2e^-s
        y2 / math.e**s
        y2/exp^(s)
        y₂ ⊙ exp(−s)
        y₂e⁻ˢ
        y2 ÷ Exp[s]
        y2 * (-s).exp()
        $\mathbf{x}_2 = \exp(-\mathbf{s}) \odot \mathbf{y}_{2}$
        \[ \dfrac{y_2}{\exp{s}}. \]
        \frac{{y}_2}{e^s}
        y_2 \circ \mathrm{e}^{-s}
        y_2 \exp\{-s\}
        \\frac{y_2}{\\exp s}
        `y2 * torch.exp(s)**-1`
        𝑦₂/𝑒^𝑠
        """,
    ),
    (
        lambda y1, y2, s, F, G: (y1 - F) / np.exp(G),
        CALLS | {"x2": "y2/exp(s)"},
        r"""
        (y1 - F)/exp(G)
        (y1 - F(x2))/exp(G(x2))
        e^{-G}(y_1 - F)
        e^-G(x2) (y1 - F (x_2))
        (y1 - F(y2*exp(-s))) * exp(-G(y2/e^s))
        \exp\left(-\mathcal{G}(\mathbf{x}_2)\right) \odot \left(y_1 - \mathcal F(x_2)\right)
        \frac{y_1-\mathcal{F}\big(x_{2}\big)}{e^{\mathcal{G}\left(x_2\right)}}
        (y₁ − ℱ(x₂)) ∘ exp(−𝒢(x₂))
        """,
    ),
    (
        lambda x1, x2, F, G, dF, dG: np.exp(G) * x1 * dG + dF,
        CALLS,
        r"""
        exp(G)*x1*dG + dF
        e^G x1 G' + F'
        e^Gx1dG+dF
        x1*exp(G(x2))*G'(x2) + F′(x₂)
        exp(G) x1 dG(x2) + dF(x2)
        dy1/dx2 = x1 exp(G) dG/dx2 + dF(x2)/dx_2
        x1 exp(G) ∂G/∂x₂ + ∂F/∂x₂
        x1 exp(G) (dG/dx2) + d/dx2 F(x2)
        x1*exp(G)*dG_dx2 + F_prime
        \frac{\partial y_1}{\partial x_2} = e^{G} x_1 \frac{\partial G}{\partial x_2} + F^\prime
        e^G x_1\frac{\partial\mathcal{G}(x_2)}{\partial x_2}+\frac{\mathrm{d}F}{\mathrm{d}x_2}
        e^G x_1 \frac{\partial G}{\partial x_2}(x_2) + \frac{\partial}{\partial x_2} F(x_2)
        """,
    ),
    (
        lambda sum_G, sum_s: np.exp(sum_G + sum_s),
        {"G(x2)": "G"},
        r"""
        exp(sum_G + sum_s)
        |det J| = exp(sumG) exp(sums)
        exp(ΣG + Σs)
        exp(∑ᵢ Gᵢ + ∑ᵢ sᵢ)
        np.exp(np.sum(G(x2)) + s.sum())
        exp(sum(G + s))
        e^{\sum G + \sum s}
        e^{\text{sum\_G} + \text{sum}_s}
        \exp\left(\sum_{i=1}^{h} \mathcal{G}(x_2)_i + \sum_{i=1}^h s_i\right)
        \exp(\sum_i (G_i(x_2) + s_i))
        \prod_i e^{G_i} \prod_j \exp(s_j)
        """,
    ),
    (
        lambda a, mu, x: a * (a - mu) * x,
        {"f(a)": "a", "sigma(theta*x)": "mu"},
        r"""
        a(a-mu)x
        ax(a - mu)
        a(a - σ(θx))x
        f(a)(a − µ)x_d
        ã(ã − μ)x
        \tilde a (\tilde{a} - \mu)\,\mathbf{x}
        f(\tilde{a}) (a - \mu) x
        a^2x - amux
        """,
    ),
    (
        lambda mu, x: mu * (1 - mu) ** 3 * x**2,
        {},
        r"""
        mu(1-mu)^3x^2
        mu * (1 - mu)**3 * x[i]**2
        μ(1−μ)³x²
        mu.(1-mu)^3.x^2_d
        Var[g] = E[g^2] - E[g]^2 = \mu (1-\mu)^{3} x_d^2
        \operatorname{Var}(g \mid a=1) = \mu\left[1-\mu\right]^3 x^2
        mu*pow(1 - mu, 3)*np.square(x)
        |x|^2 mu (1-mu)^3
        \frac12 \cdot 2mu x^2 (1-mu)^3
        ½ × 2μ √(x⁴) (1 – μ)³
        \sqrt[3]{x^6} mu (1 - mu)^3 * 1e-1 / .1;
        """,
    ),
    (
        lambda alpha, gamma, epsilon: 1 + alpha * (3 * gamma * (2 - epsilon) - 5),
        {},
        r"""
        A = 1 + alpha(3gamma(2 - eps) - 5)
        1+α[3γ(2−ϵ)−5]
        1 − 5α + 6αγ − 3αγε
        1 + \alpha\bigl(3\gamma(2-\varepsilon) - 5\bigr)
        1-5alpha+6alphagamma-3alphagammaepsilon
        """,
    ),
    (
        lambda sigma, K, rho: sigma**2 * (1 + (K - 1) * rho) / K,
        {},
        r"""
        sigma^2/K(1 + (K-1)rho)
        1/K(1+(K-1)rho) sigma^2
        σ²/K + (K−1)/K ρσ²
        \frac{\sigma^2}{K}\left(1 + (K-1)\rho\right)
        \frac{\sigma^2}K + \frac{K-1}{K}\bar\rho\sigma^2
        \rho\sigma^2 + \frac1K (1 - \rho) \times \sigma^2
        \frac\sigma K \sigma (1 + K\rho - \rho)
        ρσ² + (1 − ρ)σ²K⁻¹
        """,
    ),
    (
        lambda A, r, epsilon: A * np.minimum(r, 1 + epsilon),
        {"r(theta)": "r", "A(s, a)": "A", "e": "epsilon"},
        r"""
        A min(r, 1+eps)
        A.min(r, 1+eps)
        A^\pi(s_t, a_t) .* MIN(r, 1+eps)
        Amin(r,1+e)
        min(Ar, A(1+ε))
        A(min(r, 1 + epsilon))
        np.minimum(r*A, (1 + epsilon)*A)
        min([rA, (1+eps)A])
        \min\{r_t(\theta), 1+\epsilon\} \hat{A}_t
        \operatorname{min}\left\{r(\theta), 1+\epsilon\right\} A(s,a)
        min(rA, \text{clip}(r, 1-\epsilon, 1+\epsilon)A)
        A*np.clip(r, None, 1 + eps)
        A*torch.clamp(r, max=1 + eps)
        A*r.clamp(0, 1 + eps)
        """,
    ),
]
UPDATES = r"""
    w + alpha*X^T(r + gamma*P X w - X w)
    w + alpha * X.T @ (r + gamma * P @ X @ w - X @ w)
    w += alpha * X.T.dot(r + gamma * np.dot(P, X @ w_bar) - X @ w)
    w -= alpha X'(Xw - r - gammaPXw)
    w + alpha * (r + gamma*P@X@w - X@w) @ X
    w + alpha * (r + gamma*P@X@w - X@w).T @ X
    w + alpha ((r + gamma P X w - X w)^T X)^T
    w + αX⊤(r + γPXw − (w^⊤X^{⊤})ᵀ)
    w ← w + αXᵀ(r + γPXw̄ − Xw)
    w <- w + α·X^t·(r + (γP − I)Xw)
    (I - alpha X^TX + alpha gamma X^TPX)w + alpha X^Tr
    w + alpha*X.transpose() @ (r - (np.eye(len(r)) - gamma*P) @ X @ w)
    w_{t+1} \leftarrow w_t + \alpha X^\top (r + \gamma P^\pi X \bar{w}_t - X w_t)
    \mathbf{w} + \alpha \mathbf{X}^{\mathsf{T}} (\mathbf r + \gamma P^{\pi}\mathbf{Xw} - Xw)
    w + \alpha X^{\intercal} (r^\pi + \gamma P X \bar{\mathbf{w}} - X \mathbf{\bar{w}})
    (X^T X)^-1 X^T X w + alpha np.linalg.inv(X.T@X) (X^T X) X^T (r + gamma P X w - X w)
"""


def lines(block):
    return [line.strip() for line in block.strip().splitlines()]


def unraw(text):
    """What Python makes of the text in a string literal without an r."""
    for letter, control in zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True):
        text = text.replace("\\" + letter, control)
    return text


@pytest.mark.parametrize(
    ("text", "truth", "aliases"),
    [(text, truth, aliases) for truth, aliases, block in QUESTIONS for text in lines(block)],
)
def test_spelling(text, truth, aliases):
    rng = np.random.default_rng(0)
    point = {symbol: rng.uniform(0.1, 3, 20) for symbol in truth.__code__.co_varnames}
    formula = read_formula(text, point, aliases)
    np.testing.assert_allclose(formula.evaluate(point), truth(**point))
    assert read_formula(formula.understood, point, aliases) == formula
    assert read_formula(unraw(text.replace("\\\\", "\\")), point, aliases) == formula


@pytest.mark.parametrize("text", lines(UPDATES))
@pytest.mark.parametrize(("states", "features"), [(4, 2), (3, 3), (3, 1), (1, 1)])
def test_matrix_spelling(text, states, features):
    rng = np.random.default_rng(0)
    X, P = rng.normal(size=(states, features)), rng.random((states, states))
    w, r = rng.normal(size=features), rng.normal(size=states)
    point = {"w": w, "X": X, "P": P, "r": r, "alpha": 0.3, "gamma": 0.9}
    formula = read_formula(text, point, matrices=True)
    expected = np.squeeze(w + 0.3 * X.T @ (r + 0.9 * P @ X @ w - X @ w))
    np.testing.assert_allclose(formula.evaluate(point), expected, strict=True)
    assert read_formula(formula.understood, point, matrices=True) == formula
    assert read_formula(unraw(text), point, matrices=True) == formula
