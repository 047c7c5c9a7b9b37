"""Spellings that the formula checks accept, but that would give another answer away."""

AT_RECOVERED_X2 = {"F(y2/exp(s))": "F", "G(y2/exp(s))": "G"}
