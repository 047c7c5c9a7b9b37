"""The `grader` command of a handout, where this file takes the place of grader/cli.py."""

from importlib.util import find_spec
from typing import Any

from typer.core import TyperGroup

from grader.commands.check import check
from grader.commands.program import new_app, run
from grader.errors import InputError


class _StudentCommands(TyperGroup):
    def resolve_command(self, context: Any, arguments: list[str]) -> Any:
        if arguments[0] not in self.commands:
            raise InputError(
                f"a handout has only `grader {'` and `grader '.join(self.commands)}`. "
                "The other commands need the staff package."
            )
        return super().resolve_command(context, arguments)


app = new_app("Check your own work. New here? Run `grader check`.", _StudentCommands)
app.command()(check)
if find_spec("grader.simulation"):  # only where the assignment has experiments
    from grader.commands.simulate import simulate

    app.command()(simulate)


def main() -> None:
    run(app)
