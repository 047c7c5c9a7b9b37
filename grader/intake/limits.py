"""What one student may hand in. docs/submissions.md lists the same figures."""

MB = 1 << 20

FILE_MB = 200  # one notebook, PDF or archive
SUBMISSION_MB = 500  # all that is read or unpacked for one student
ARCHIVE_ENTRIES = 100_000
ARCHIVE_DEPTH = 4  # archives inside archives
FOLDER_DEPTH = 40
NAME_BYTES = 255
ARCHIVES = 100
PDFS = 100
CODE_FILES = 1000
CODE_MB = 2  # a notebook's outputs and Markdown do not count
DATA_FILE_MB = 2
DATA_MB = 16
DATA_FILES = 200
TAR_DOWNLOAD_MB = 2000  # a whole class in one tar file, which has to be held in memory


class Refused(Exception):
    """One file cannot be used. The message continues a sentence that begins with its path."""


class Budget:
    """What is left of a limit on several files together."""

    def __init__(self, megabytes: int = SUBMISSION_MB, of: str = "unpacked files") -> None:
        self._limit = f"{megabytes} MB of {of}"
        self._left = megabytes * MB

    def spend(self, size: int) -> None:
        if size > self._left:
            raise Refused(f"goes over the limit of {self._limit}")
        self._left -= size
