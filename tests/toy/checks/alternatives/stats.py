from grader.judging import alternative


@alternative("total")
def total_by_builtin(x):
    return sum(x.tolist())
