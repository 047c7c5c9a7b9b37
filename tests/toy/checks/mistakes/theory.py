from grader.judging import mistake


@mistake("square_formula")
def drops_cross_term():
    """Squaring does not distribute over a sum. What is (1 + 1) squared?"""
    return "a^2 + b^2"


@mistake("even_choice")
def three_is_even():
    """What is left when you halve 3?"""
    return "B"
