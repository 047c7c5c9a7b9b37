from typing import Any

from torch import Tensor, nn

from grader.judging import mistake

from ...a2c import a2c_loss


@mistake("a2c_loss")
def advantage_not_constant(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term sends a gradient to the critic. Should the critic be rewarded for making an
    action look good?
    """
    policy = -(log_probs * (returns - values)).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def critic_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The values get no gradient at all. In which term is G − V a constant, and in which must the
    critic learn?
    """
    return a2c_loss(log_probs, values.detach(), returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def policy_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """No gradient reaches log_probs. Which factor of the policy term is the constant?"""
    return a2c_loss(log_probs.detach(), values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def entropy_gets_no_gradient(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """No gradient reaches the entropies. What does a constant bonus do to the policy?"""
    return a2c_loss(log_probs, values, returns, entropies.detach(), value_coef, entropy_coef)


@mistake("a2c_loss")
def loss_is_detached(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The loss is cut off from all its inputs. Did it pass through .item(), numpy or a
    new tensor?
    """
    return a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef).detach()


@mistake("a2c_loss")
def policy_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term has the wrong sign. Should minimising L make a good action more likely or
    less?
    """
    return a2c_loss(-log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def entropy_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Entropy is penalised. Should minimising L make the policy more random or less?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, -entropy_coef)


@mistake("a2c_loss")
def critic_sign(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error lowers the loss. What would minimising L do to it?"""
    return a2c_loss(log_probs, values, returns, entropies, -value_coef, entropy_coef)


@mistake("a2c_loss")
def objective_for_loss(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """This is the quantity to maximise. Which way does an optimiser go?"""
    return -a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def no_entropy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy term is missing. What keeps the policy from becoming deterministic too soon?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 0.0)


@mistake("a2c_loss")
def no_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is missing. What trains the values?"""
    return a2c_loss(log_probs, values, returns, entropies, 0.0, entropy_coef)


@mistake("a2c_loss")
def halves_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is halved. Does L have a factor ½ besides c_V?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef / 2, entropy_coef)


@mistake("a2c_loss")
def ignores_value_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term always has weight 1. Where does value_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, 1.0, entropy_coef)


@mistake("a2c_loss")
def fixed_value_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term always has weight ½. Where does value_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, 0.5, entropy_coef)


@mistake("a2c_loss")
def ignores_entropy_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy always has weight 1. Where does entropy_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 1.0)


@mistake("a2c_loss")
def fixed_entropy_coef(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy always has weight 0.01. Where does entropy_coef come in?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, 0.01)


@mistake("a2c_loss")
def swaps_coefficients(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Each coefficient weights the other's term. Which one belongs to the critic?"""
    return a2c_loss(log_probs, values, returns, entropies, entropy_coef, value_coef)


@mistake("a2c_loss")
def sums_batch(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The terms are summed over the batch. Should the loss grow with B?"""
    return len(values) * a2c_loss(log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_policy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(len(values) * log_probs, values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_critic_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(log_probs, values, returns, entropies, len(values) * value_coef, entropy_coef)


@mistake("a2c_loss")
def sums_entropy_term(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The entropy term is a sum while the others are means. Should their balance depend on B?"""
    return a2c_loss(log_probs, values, returns, entropies, value_coef, len(values) * entropy_coef)


@mistake("a2c_loss")
def probabilities_for_logs(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantage multiplies π, not log π. The actions were sampled from π: which of the two
    gives the policy gradient?
    """
    return a2c_loss(log_probs.exp(), values, returns, entropies, value_coef, entropy_coef)


@mistake("a2c_loss")
def no_baseline(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The policy term is weighted by the return. What is the critic's value there for?"""
    policy = -(log_probs * returns).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def standardises_advantages(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantages are standardised. What does the exercise define them to be?"""
    advantages = (returns - values).detach()
    if len(advantages) > 1:
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    policy = -(log_probs * advantages).mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def product_of_means(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Every log-probability meets every advantage, as when shapes (B, 1) and (B,) broadcast. Which
    advantage belongs to sample i?
    """
    policy = -log_probs.mean() * (returns - values).detach().mean()
    critic = ((returns - values) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def critic_compares_all_pairs(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """Every value is compared with every return, as when shapes (B, 1) and (B,) broadcast. Which
    return belongs to sample i?
    """
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = ((returns - values[:, None]) ** 2).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def absolute_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error is taken in absolute value. Which power of it does L have?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).abs().mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def huber_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's term is a Huber loss. How does L treat large errors?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = nn.functional.smooth_l1_loss(values, returns)
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def unsquared_error(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The critic's error keeps its sign. Which values would minimise that?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).mean()
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def squares_the_mean(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The errors are averaged before they are squared. Should opposite errors cancel?"""
    policy = -(log_probs * (returns - values).detach()).mean()
    critic = (returns - values).mean() ** 2
    return policy + value_coef * critic - entropy_coef * entropies.mean()


@mistake("a2c_loss")
def standardises_any_batch(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantages are standardised, which a batch of one cannot survive. What does the exercise
    define them to be?
    """
    errors = returns - values
    centred = (errors - errors.mean()).detach()
    advantages = centred / (centred.norm() / (len(errors) - 1) ** 0.5 + 1e-8)
    rest = a2c_loss(0 * log_probs, values, returns, entropies, value_coef, entropy_coef)
    return rest - (log_probs * advantages).mean()


@mistake("a2c_loss")
def standardises_by_population(
    log_probs: Tensor,
    values: Tensor,
    returns: Tensor,
    entropies: Tensor,
    value_coef: float,
    entropy_coef: float,
) -> Any:
    """The advantages are standardised, so a batch of one teaches the policy nothing. What does the
    exercise define them to be?
    """
    errors = (returns - values).detach()
    advantages = (errors - errors.mean()) / (errors.std(correction=0) + 1e-8)
    rest = a2c_loss(0 * log_probs, values, returns, entropies, value_coef, entropy_coef)
    return rest - (log_probs * advantages).mean()
