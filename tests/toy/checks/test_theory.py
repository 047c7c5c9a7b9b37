from grader.judging import choice, formula, number

test_square_formula = formula("square_formula", a=(-2, 2), b=(-2, 2))
test_half_answer = number("half_answer")
test_even_choice = choice("even_choice", options="ABC")
