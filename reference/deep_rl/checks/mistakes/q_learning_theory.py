from typing import Any

from grader.judging import mistake


@mistake("q_after_s2_answer")
def values_spread_by_themselves() -> Any:
    """The row of s1 has changed. Has any transition from s1 been replayed yet?"""
    return [[2, 1], [1, 2]]


@mistake("q_after_s2_answer")
def states_as_columns() -> Any:
    """The table is transposed. Does a row hold a state or an action?"""
    return [[0, 1], [0, 2]]


@mistake("q_after_s2_answer")
def rewards_in_wrong_row() -> Any:
    """The values sit in the row of s1. Which state is trained first?"""
    return [[1, 2], [0, 0]]


@mistake("q_after_s2_answer")
def fills_in_every_reward() -> Any:
    """The row of s1 holds its rewards. Does storing a transition update the table?"""
    return [[0, 1], [1, 2]]


@mistake("q_after_s1_answer")
def immediate_rewards_only() -> Any:
    """Q(s1, a1) holds only its immediate reward. What can be earned after it?"""
    return [[0, 1], [1, 2]]


@mistake("q_after_s1_answer")
def averages_next_actions() -> Any:
    """Q(s1, a1) averages the actions of s2. Which action does Q-learning assume there?"""
    return [[1.5, 1], [1, 2]]


@mistake("q_after_s1_answer")
def repeats_action() -> Any:
    """Q(s1, a1) assumes that a1 is taken again. Which action does Q-learning assume in s2?"""
    return [[1, 1], [1, 2]]


@mistake("q_after_s1_answer")
def bootstraps_past_the_end() -> Any:
    """Q(s1, a2) includes the value of s2. Where does that action lead?"""
    return [[2, 3], [1, 2]]


@mistake("q_after_s1_answer")
def forgets_stage_one() -> Any:
    """The row of s2 is empty again. Does training s1 touch it in a table?"""
    return [[2, 1], [0, 0]]


@mistake("optimal_stage_choice")
def tie_is_optimal() -> str:
    """Look at the row of s1 after stage 1. How does the greedy policy choose there, and are both
    actions equally good?
    """
    return "A"


@mistake("optimal_stage_choice")
def greedy_means_myopic() -> str:
    """Greedy refers to Q-values, not to rewards. What does Q(s1, a1) include?"""
    return "D"


@mistake("optimal_stage_choice")
def order_is_irrelevant() -> str:
    """Values travel backwards, one update at a time. What would s1 bootstrap from if it were
    trained first?
    """
    return "E"


@mistake("w_after_s2_answer")
def each_weight_holds_the_value() -> Any:
    """Each active weight holds the whole value. What would the network then predict for s2?"""
    return [[0, 1, 1], [0, 2, 2]]


@mistake("w_after_s2_answer")
def spares_shared_feature() -> Any:
    """Only the third feature has learned. Does an update know which features are shared?"""
    return [[0, 0, 1], [0, 0, 2]]


@mistake("w_after_s2_answer")
def trains_inactive_feature() -> Any:
    """The first weight has moved. What is its gradient in s2?"""
    return [[1 / 3, 1 / 3, 1 / 3], [2 / 3, 2 / 3, 2 / 3]]


@mistake("w_after_s2_answer")
def features_of_s1() -> Any:
    """These weights follow the features of s1. Which state is trained in stage 1?"""
    return [[0.5, 0.5, 0], [1, 1, 0]]


@mistake("q_s1_answer")
def untouched_as_in_table() -> Any:
    """A table would say so. Which weights does s1 read, and has any of them moved?"""
    return [0, 0]


@mistake("q_s1_answer")
def already_optimal() -> Any:
    """These are the values that s1 should have in the end. Has it been trained yet?"""
    return [2, 1]


@mistake("q_s1_answer")
def same_as_s2() -> Any:
    """These are the values of s2. How many of its active features does s1 have?"""
    return [1, 2]


@mistake("interference_choice")
def blames_bootstrapping() -> str:
    """Bootstrapping changes the state that a transition starts from. Does any in stage 1 start from
    s1?
    """
    return "A"


@mistake("interference_choice")
def generalisation_is_right() -> str:
    """Compare your two values for s1 with the true ones. Which action does each pair prefer?"""
    return "B"


@mistake("interference_choice")
def small_steps_avoid_it() -> str:
    """The learning rate sets how fast the weights move. Does it set their direction, or where they
    stop?
    """
    return "D"


@mistake("interference_choice")
def nothing_is_forgotten() -> str:
    """Stage 2 moves weights too. Which of them does s2 read?"""
    return "E"


@mistake("uniqueness_choice")
def unique_values_unique_weights() -> str:
    """Unique values need not have unique weights. How many equations and how many unknowns does
    each action have?
    """
    return "A"


@mistake("uniqueness_choice")
def shared_feature_must_vanish() -> str:
    """That is one way, but must it be so? Could the other weights make up for a non-zero one?"""
    return "B"


@mistake("uniqueness_choice")
def constant_shift_is_free() -> str:
    """That would keep the greedy policy. What does it do to the Q-values themselves?"""
    return "C"
