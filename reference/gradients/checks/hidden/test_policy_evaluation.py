"""Checks of policy evaluation that would give an answer away."""

from grader.judging import Subject, as_array, question

from ...policy_evaluation import growth_factor


def _fate(subject: Subject) -> str:
    """What repeated steps do to the weight, with the setting that `subject` returns."""
    setting = as_array(subject(), (3,), what="(alpha, gamma, epsilon)")
    assert ((setting > 0) & (setting < 1)).all(), "The setting is outside the allowed range."
    factor = growth_factor(*setting)
    if abs(abs(factor) - 1) < 1e-12:
        return "keeps its size"
    if abs(factor) > 1:
        return "diverges"
    return "decays to 0" if factor >= 0 else "alternates in sign and decays to 0"


@question("diverging_setting")
def test_setting_diverges(student: Subject, reference: Subject) -> None:
    """repeated steps send the weight to infinity"""
    fate = _fate(student)
    assert fate == _fate(reference), f"With this setting the weight {fate}."
