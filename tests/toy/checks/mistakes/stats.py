import numpy as np

from grader.judging import mistake


@mistake("mean")
def takes_median(x):
    """This is the middle value. Does every entry pull on your result?"""
    return np.median(x)


@mistake("total")
def skips_first(x):
    """One entry is left out. Where does your loop start?"""
    return np.sum(x[1:])
