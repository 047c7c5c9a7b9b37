from grader.judging import mistake


@mistake("weights_choice")
def same_mean_same_variance() -> str:
    """Equal means do not make equal variances. What do the later ratios do to an early reward?"""
    return "B"


@mistake("weights_choice")
def per_decision_always_better() -> str:
    """That is usual, but not guaranteed. What if an episode's rewards always cancel each other
    exactly?
    """
    return "C"


@mistake("weights_choice")
def normalising_is_unbiased() -> str:
    """A ratio of unbiased estimates need not be unbiased. What does this one give for N = 1?"""
    return "E"


@mistake("weights_choice")
def one_ratio_is_enough() -> str:
    """This corrects the action but not the state. Which policy brought the agent there?"""
    return "F"
