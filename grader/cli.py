"""The `grader` command."""

from grader.commands import audit, check, demo, grade, new, release, replay, simulate, template
from grader.commands.export import export
from grader.commands.mark import mark
from grader.commands.program import new_app, run
from grader.commands.sheet import sheet

app = new_app("Grade machine-learning assignments. New here? Run `grader demo`.")
app.command()(demo.demo)
app.command()(grade.grade)
app.command()(replay.replay)
app.command()(audit.audit)
app.command()(new.new)
app.command()(release.release)
app.command()(check.check)
app.command()(simulate.simulate)
app.command()(template.template)
app.command()(mark)
app.command()(export)
app.add_typer(sheet)


def main() -> None:
    run(app)
