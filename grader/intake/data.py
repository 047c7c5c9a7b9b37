"""Small files that the graded code may open."""

from grader.intake import limits, names
from grader.intake.candidates import Candidate
from grader.intake.files import File
from grader.intake.limits import MB, Budget, Refused

_MOST_SEARCHED = 2000  # file names looked for in the code


def data_files(files: list[File], homes: list[Candidate]) -> tuple[dict[str, bytes], list[str]]:
    """By the path that the code would use; and why any that the code names was left out."""
    folders = sorted({names.folder_of(home.file) for home in homes}, key=lambda f: (-len(f), f))
    found = [
        (file.path[len(folder) :].lstrip("/"), file)
        for file in files
        if names.kind_of(file.path) == "data"
        for folder in folders
        if not folder or file.path.startswith(f"{folder}/")
    ]
    found = sorted(found, key=lambda pair: pair[0].count("/"))[:_MOST_SEARCHED]
    named = {path for path, _ in found if any(names.base_name(path) in h.text for h in homes)}
    data: dict[str, bytes] = {}
    problems = []
    budget = Budget(limits.DATA_MB, "data")
    for path, file in sorted(found, key=lambda pair: pair[0] not in named):
        try:
            if file.size > limits.DATA_FILE_MB * MB:
                raise Refused(f"is over the limit of {limits.DATA_FILE_MB} MB for one data file")
            if len(data) >= limits.DATA_FILES:
                raise Refused(f"is over the limit of {limits.DATA_FILES} data files")
            budget.spend(file.size)
            data.setdefault(path, file.read())
        except Refused as error:
            problems += [f"{file.path} {error}."] if path in named else []
    return data, problems
