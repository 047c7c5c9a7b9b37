from grader.judging import mistake


@mistake("average_variance_formula")
def assumes_independence() -> str:
    """This holds for uncorrelated actors only. What do the covariances add?"""
    return "sigma^2/K"


@mistake("average_variance_formula")
def variance_of_sum() -> str:
    """This is the variance of the sum. What does dividing by K do to a variance?"""
    return "K*sigma^2*(1 + (K - 1)*rho)"


@mistake("average_variance_formula")
def factor_not_squared() -> str:
    """The factor 1/K left the variance unsquared. What is the variance of c times X?"""
    return "sigma^2*(1 + (K - 1)*rho)"


@mistake("average_variance_formula")
def counts_pairs_once() -> str:
    """Each pair of actors is counted once. How often does it appear when a sum is squared?"""
    return "sigma^2*(1 + (K - 1)*rho/2)/K"


@mistake("average_variance_formula")
def pairs_actor_with_itself() -> str:
    """There are too many covariance terms. What should the formula give for K = 1?"""
    return "sigma^2*(1 + K*rho)/K"


@mistake("average_variance_formula")
def correlation_for_covariance() -> str:
    """ρ is used as a covariance. How do a correlation and a covariance differ?"""
    return "(sigma^2 + (K - 1)*rho)/K"


@mistake("average_variance_formula")
def standard_deviation() -> str:
    """This is a standard deviation. What units does a variance have?"""
    return "sigma*sqrt((1 + (K - 1)*rho)/K)"


@mistake("parallel_actors_choice")
def averaging_decorrelates() -> str:
    """Averaging is not shuffling. By what factors do the autocovariance and the variance each
    shrink?
    """
    return "A"


@mistake("parallel_actors_choice")
def shared_seed_is_enough() -> str:
    """Such actors all play the same episodes. What is the mean of K equal numbers?"""
    return "C"


@mistake("parallel_actors_choice")
def averaging_shrinks_mean() -> str:
    """This confuses an update's mean with its spread. What is the expectation of a mean of K alike
    terms?
    """
    return "D"


@mistake("parallel_actors_choice")
def replay_is_on_policy() -> str:
    """Old transitions were played by old policies. Under which policy is the policy gradient an
    expectation?
    """
    return "F"
