"""Looking at the working directory, and running the command as a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

ENVIRONMENT = {"PYTHONPATH": str(Path(__file__).parents[2])}


def snapshot():
    """Every file and folder, hidden ones too."""
    return {path: path.read_bytes() if path.is_file() else b"" for path in Path().rglob("*")}


def start(line, first="", **options):
    """`first` is Python to run before the command, such as a fault to plant."""
    program = f"{first}\nfrom srmdrill.cli import run\nrun()"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    arguments = [sys.executable, "-c", program, *line.split()]
    return subprocess.Popen(arguments, env=os.environ | ENVIRONMENT, text=True, **streams)


def finish(process):
    """The exit code and the messages. The pipes close only when every worker has ended too."""
    try:
        messages = process.communicate(timeout=120)[1]
    finally:
        process.kill()
    return process.returncode, messages
