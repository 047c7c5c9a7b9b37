import pytest
from toy_bench import open_bench


@pytest.fixture(scope="module")
def bench():
    with open_bench() as opened:
        yield opened
