from grader.judging import assert_close, question


def vectors(rng):
    return [rng.uniform(-5, 5, size).round(2) for size in (1, 2, 3, 4, 7, 12)]


@question("mean")
def test_mean(student, reference, rng):
    """the mean is right"""
    for x in vectors(rng):
        assert_close(student(x), reference(x))


@question("centre")
def test_centre(student, reference, rng):
    """the vector is centred"""
    for x in vectors(rng):
        assert_close(student(x), reference(x))


@question("total")
def test_total(student, reference, rng):
    """the sum is right"""
    for x in vectors(rng):
        assert_close(student(x), reference(x))
