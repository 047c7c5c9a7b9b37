"""Keeps the reports in step with the marks while the desk is open."""

import subprocess
import sys
import threading
from pathlib import Path

_PAUSE = 2.0  # seconds over which a burst of saves is gathered


class Publisher:
    """Runs `grader mark --update` after saves: in its own process, so that keys stay quick."""

    def __init__(self, folder: Path) -> None:
        self.problem = ""  # why the last update failed; it is tried again until it succeeds
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "grader",
            "mark",
            "--update",
            "--",
            str(folder),
        ]
        self._behind = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._behind.set()  # an earlier desk may have been killed
        self._thread.start()

    def notify(self) -> None:
        self._behind.set()

    def stop(self) -> None:
        """Returns once no update is running. The caller does the last one."""
        self._closing.set()
        self._behind.set()
        self._thread.join()

    def _run(self) -> None:
        while self._behind.wait() and not self._closing.wait(_PAUSE):
            self._behind.clear()
            # In its own session, Ctrl-C at the desk lets the update finish.
            update = subprocess.run(
                self._command, capture_output=True, text=True, start_new_session=True
            )
            self.problem = ""
            if update.returncode:
                self.problem = update.stderr.strip().rpartition("\n")[2] or "It was stopped."
            if update.returncode or self._closing.is_set():
                self._behind.set()
