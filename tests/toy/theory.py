"""Some questions to answer in writing."""

# Expand $(a + b)^2$.
square_formula = "a^2 + 2*a*b + b^2"

# What is the mean of 0 and 1?
half_answer = 0.5

# Which are even?
#
# - A. 2
# - B. 3
# - C. 4
even_choice = "AC"

# Why does a centred vector sum to 0?
why_written = "The deviations add up to the total less $n$ times the mean."
