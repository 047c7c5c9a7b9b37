from grader.judging import mistake


@mistake("positive_formula")
def flat_on_both_sides() -> str:
    """Your curve is flat for small r too. Which of the two terms is smaller there?"""
    return "A*min(max(r, 1 - epsilon), 1 + epsilon)"


@mistake("positive_formula")
def straight_line() -> str:
    """Your curve rises for ever. Which of the two terms is smaller for large r?"""
    return "A*r"


@mistake("positive_formula")
def flat_on_the_left() -> str:
    """Your curve is flat for small r and not for large. Which way does a good action push r, and
    where should that stop?
    """
    return "A*max(r, 1 - epsilon)"


@mistake("positive_formula")
def flattens_too_soon() -> str:
    """Your curve is already flat at r = 1. Is anything clipped there?"""
    return "A*min(r, 1 - epsilon)"


@mistake("positive_formula")
def plateau_without_advantage() -> str:
    """The flat part does not depend on A. If A is doubled, what happens to ℓ?"""
    return "min(r*A, 1 + epsilon)"


@mistake("positive_formula")
def plateau_only() -> str:
    """Your curve is flat everywhere. Which of the two terms is smaller near r = 0?"""
    return "A*(1 + epsilon)"


@mistake("negative_formula")
def flat_part_only() -> str:
    """Your curve is flat everywhere. Which of the two terms is smaller for large r?"""
    return "A*(1 - epsilon)"


@mistake("negative_formula")
def same_as_positive() -> str:
    """This is the curve for A > 0. What does a negative factor do to a min?"""
    return "A*min(r, 1 + epsilon)"


@mistake("negative_formula")
def keeps_the_min() -> str:
    """A was taken out of the min unchanged. What does a negative factor do to an inequality?"""
    return "A*min(r, 1 - epsilon)"


@mistake("negative_formula")
def flat_at_both_ends() -> str:
    """Your curve is flat for large r too. Which of the two terms is smaller there?"""
    return "A*min(max(r, 1 - epsilon), 1 + epsilon)"


@mistake("negative_formula")
def wrong_edge() -> str:
    """Your curve is flat at r = 1. Is anything clipped there?"""
    return "A*max(r, 1 + epsilon)"


@mistake("negative_formula")
def never_flat() -> str:
    """Your curve has no flat part. Which of the two terms is smaller near r = 0?"""
    return "A*r"


@mistake("clipping_choice")
def good_action_abandoned() -> str:
    """Here a good action has become less likely. Which of the two terms is the smaller?"""
    return "A"


@mistake("clipping_choice")
def bad_action_abandoned() -> str:
    """Here a bad action has become more likely. Which of the two terms is the smaller?"""
    return "D"


@mistake("clipping_choice")
def clipping_is_a_constraint() -> str:
    """A zero gradient for one sample does not hold its ratio still. What else moves the shared
    parameters?
    """
    return "E"
