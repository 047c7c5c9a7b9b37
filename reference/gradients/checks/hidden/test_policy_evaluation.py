"""Checks of policy evaluation that would give an answer away."""

from grader.judging import Subject, as_array, question

from ...policy_evaluation import growth_factor


@question("diverging_setting")
def test_setting_diverges(student: Subject) -> None:
    """repeated steps send the weight to infinity"""
    setting = as_array(student(), (3,), what="(alpha, gamma, epsilon)")
    assert ((setting > 0) & (setting < 1)).all(), "The setting is outside the allowed range."
    assert abs(growth_factor(*setting)) > 1 + 1e-12, (
        "With this setting the weight stays bounded. After t steps it has been multiplied by A "
        "t times: which values of A make that grow without limit?"
    )
