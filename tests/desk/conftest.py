import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert not errors


@pytest.fixture
def open_desk():
    """Starts `grader mark`, and gives its process and address."""
    started = []

    def start(folder):
        command = [sys.executable, "-m", "grader", "mark", folder, "--no-browser", "--by", "TA 2"]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return started[-1], re.search(r"http://127\.0\.0\.1:\S+", started[-1].stdout.readline())[0]

    yield start
    for process in started:
        process.kill()
        process.communicate()
