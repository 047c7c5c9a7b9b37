"""A right answer that calls a mistake in place of an earlier function."""

from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from grader.loading.needs import global_reads

_MOST_CALLS = 10_000  # of a mistake, per case: a loop that ends with the solution may not with it


class Rewired:
    """A copy of an assignment's function, and of those it calls, with some callees replaced."""

    def __init__(
        self, function: FunctionType, replacements: Mapping[FunctionType, Callable[..., Any]]
    ) -> None:
        self._replacements = replacements
        self._copies: dict[FunctionType, FunctionType] = {}
        self._calls = 0
        self.uses_a_replacement = False
        self._function = self._copy(function)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if self._calls <= _MOST_CALLS:  # after one endless case, the others need not be tried
            self._calls = 0
        return self._function(*arguments, **named)

    def _copy(self, function: FunctionType) -> Callable[..., Any]:
        if function in self._replacements:
            self.uses_a_replacement = True
            return self._counted(self._replacements[function])
        if function not in self._copies:
            names = dict(function.__globals__)
            copy = FunctionType(
                function.__code__, names, None, function.__defaults__, function.__closure__
            )
            copy.__kwdefaults__ = function.__kwdefaults__
            self._copies[function] = copy
            package = function.__module__.partition(".")[0]
            for name in global_reads(function.__code__):
                called = names.get(name)
                if isinstance(called, FunctionType) and called.__module__.startswith(package):
                    names[name] = self._copy(called)
        return self._copies[function]

    def _counted(self, mistake: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*arguments: Any, **named: Any) -> Any:
            self._calls += 1
            if self._calls > _MOST_CALLS:
                raise RuntimeError("with this mistake, it does not end")
            return mistake(*arguments, **named)

        return counted
