"""A folder in which to run the Windows executable that NEARCOUNT_EXE names. .ci/wine sets all this up."""

import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]

# Far longer than any command here takes, on the busiest machine.
DEADLINE = 150

# Each program's name, its source, and the fault that it is built with.
PROGRAMS = [
    ("right", "tests/solutions/minesweeper.c", []),
    ("wrong", "tests/solutions/minesweeper.c", ["-DONE_COLUMN"]),
    ("mapper", "tests/wine/mapper.c", []),
    ("sleeper", "tests/wine/sleeper.c", []),
    ("holder", "tests/wine/holder.c", []),
    ("first_byte", "tests/wine/first_byte.c", []),
]


@dataclass
class Folder:
    """It holds `nearcount.exe`, the programs above, and the Minesweeper sample as `a.in` and `a.ans`."""

    path: Path
    started: list[subprocess.Popen[bytes]]

    def __truediv__(self, name: str) -> Path:
        return self.path / name

    def start(self, command: str) -> subprocess.Popen[bytes]:
        program, *arguments = shlex.split(command)
        # Without `.exe`, Wine would start the program through another, and that one would get our signals.
        words = ["wine", f"{program}.exe", *arguments]
        pipe = subprocess.PIPE
        process = subprocess.Popen(words, cwd=self.path, stdin=pipe, stdout=pipe, stderr=pipe)
        self.started.append(process)
        return process

    def expect(self, status: int, command: str, stdin: bytes = b"") -> tuple[bytes, bytes]:
        """Returns the command's standard output and its standard error."""
        process = self.start(command)
        out, err = process.communicate(stdin, timeout=DEADLINE)
        assert process.returncode == status, (command, out, err)
        return out, err

    def wait_until(self, is_done: Callable[[], bool]) -> None:
        """Waits for something that another process is about to do."""
        end = time.monotonic() + DEADLINE
        while not is_done():
            assert time.monotonic() < end, "it never happened"
            time.sleep(0.05)


@pytest.fixture(scope="session")
def contents(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("contents")
    shutil.copy(os.environ["NEARCOUNT_EXE"], path / "nearcount.exe")
    shutil.copy(PROJECT / "data/minesweeper.in", path / "a.in")
    shutil.copy(PROJECT / "data/minesweeper.ans", path / "a.ans")
    for name, source, flags in PROGRAMS:
        subprocess.run(["x86_64-w64-mingw32-gcc", *flags, PROJECT / source, "-o", path / f"{name}.exe"], check=True)
    return path


@pytest.fixture
def folder(contents: Path, tmp_path: Path) -> Iterator[Folder]:
    shutil.copytree(contents, tmp_path, dirs_exist_ok=True)
    folder = Folder(tmp_path, started=[])
    yield folder
    for process in folder.started:
        process.kill()
    shutil.rmtree(tmp_path)
