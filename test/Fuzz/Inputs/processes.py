"""Runs the tools, and turns a bad exit or a hang into a Failure."""

import re
import select
import subprocess
from collections.abc import Sequence
from pathlib import Path

TIME_LIMIT_SECONDS = 120


class Failure(Exception):
    def __init__(self, stage: str, details: str) -> None:
        super().__init__(stage, details)
        self.stage = stage
        self.details = details

    def signature(self) -> str:
        """What stays the same while a failing program is reduced."""
        message = re.search(r"error: (.{0,60})", self.details)
        return f"{self.stage}: {re.sub(r'[^a-z ]', '', message[1])[:30] if message else ''}"


def run(stage: str, command: Sequence[str | Path], folder: Path) -> str:
    try:
        result = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=TIME_LIMIT_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise Failure(stage, f"error: still running after {TIME_LIMIT_SECONDS} s") from None
    if result.returncode != 0:
        raise Failure(stage, f"status {result.returncode}\n{result.stderr[:2000]}")
    return result.stdout


class Launcher:
    """Talks to launcher.cpp, and starts it anew after a failure."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[str] | None = None

    def launch(self, bundle: Path, kernel: str, folder: Path, aliased: bool) -> None:
        pipe = subprocess.PIPE
        process = self._process = self._process or subprocess.Popen(
            ["vkkc-fuzz-launcher"], stdin=pipe, stdout=pipe, stderr=pipe, errors="replace"
        )
        assert process.stdin and process.stdout
        process.stdin.write(f'"{bundle}" {kernel} "{folder}" {int(aliased)}\n')
        process.stdin.flush()
        if not select.select([process.stdout], [], [], TIME_LIMIT_SECONDS)[0]:
            self.stop()
            raise Failure("device", f"error: still running after {TIME_LIMIT_SECONDS} s")
        if process.stdout.readline() != "done\n":
            messages = self.stop()
            raise Failure("device", f"status {process.returncode}\n{messages[:2000]}")

    def stop(self) -> str:
        """Gives what the process wrote to stderr."""
        process, self._process = self._process, None
        if not process:
            return ""
        process.kill()
        return process.communicate()[1]
