"""The command's main paths on Windows, and what it has to do in another way there."""

import json
import re
import signal

import pytest
from conftest import DEADLINE, PROJECT, Folder

INPUT = (PROJECT / "data/minesweeper.in").read_bytes()
ANSWER = (PROJECT / "data/minesweeper.ans").read_bytes()

# A Unix status keeps only the low byte of STATUS_CONTROL_C_EXIT. In a few runs of a hundred on a busy machine,
# Wine loses the status of any program that exits while its Ctrl-C thread is ending, and kills what is left.
INTERRUPTED = (0x3A, -signal.SIGKILL)

# `cmd` is the program, and the sleeper is its child.
WITH_CHILD = "-- cmd /c sleeper"


def with_crlf(text: bytes) -> bytes:
    return text.replace(b"\n", b"\r\n")


def bytes_for_a_helper() -> int:
    source = (PROJECT / "src/stream/pace.rs").read_text()
    threshold = re.search(r"const BYTES_FOR_A_THREAD: u64 = (\d+) << (\d+);", source)
    assert threshold is not None
    return int(threshold[1]) << int(threshold[2])


def is_sleeper_gone(folder: Folder) -> bool:
    folder.start("cmd /c del held").communicate(timeout=DEADLINE)
    return not (folder / "held").exists()


def test_every_kernel_agrees_with_the_reference(folder: Folder) -> None:
    folder.expect(0, "nearcount gen -f minesweeper --seed 1 --size 20kB -o fields.in")
    out, _ = folder.expect(0, "nearcount selftest fields.in")
    assert b"ran: scalar portable" in out


def test_a_file_or_a_pipe_is_solved_in_any_encoding(folder: Folder) -> None:
    for text in INPUT, with_crlf(INPUT), b"\xef\xbb\xbf" + INPUT, INPUT.decode().encode("utf-16"):
        (folder / "saved.in").write_bytes(text)
        assert folder.expect(0, "nearcount solve saved.in") == (ANSWER, b"")
        assert folder.expect(0, "nearcount solve", stdin=text) == (ANSWER, b"")


def test_a_long_file_is_solved_on_many_threads(folder: Folder) -> None:
    size = 2 * bytes_for_a_helper() + (1 << 20)
    folder.expect(0, f"nearcount gen -f minesweeper --seed 1 --size {size} -o long.in")
    folder.expect(0, "nearcount solve -j 4 long.in -o long.out")
    expected, _ = folder.expect(0, "right", stdin=(folder / "long.in").read_bytes())
    assert with_crlf((folder / "long.out").read_bytes()) == expected


def test_a_folder_is_generated_validated_solved_checked_and_joined(folder: Folder) -> None:
    folder.expect(0, "nearcount gen -f minesweeper --seed 1 --files 3 --fields 2 -o cases")
    folder.expect(0, "nearcount validate cases")
    folder.expect(0, "nearcount solve --extension out cases")
    folder.expect(0, "nearcount check --extension out cases")
    folder.expect(0, "nearcount tidy cases -o joined.in")
    out, _ = folder.expect(0, "nearcount stats --json joined.in")
    assert json.loads(out)["fields"] == 6


def test_an_archive_is_split_past_its_damage(folder: Folder) -> None:
    # The long field has reached its draft by the time that its last row shows a fault.
    damaged = b"1 1\n*\n9000 20\n" + b"....................\n" * 8999 + b"x\n0 0"
    archive = with_crlf(INPUT).rstrip() + damaged + INPUT
    (folder / "archive.in").write_bytes(archive)
    for name, source, stdin in ("from-file", "archive.in", b""), ("from-pipe", "-", archive):
        out, _ = folder.expect(1, f"nearcount split {source} -o {name}", stdin=stdin)
        assert out.endswith(b"3 tests written, 1 stretch left out\n")
        tests = [path.read_bytes() for path in sorted((folder / name).iterdir())]
        assert tests == [INPUT, b"1 1\n*\n0 0\n", INPUT]


def test_an_old_output_is_replaced_only_by_a_whole_answer(folder: Folder) -> None:
    (folder / "old").write_bytes(b"old")
    folder.expect(2, "nearcount solve -o old", stdin=b"1 1\n*\n2 2\n*.\n*\n")
    assert (folder / "old").read_bytes() == b"old"
    folder.expect(0, "nearcount solve a.in -o old")
    assert (folder / "old").read_bytes() == ANSWER
    assert not list(folder.path.glob("*.partial"))


def test_the_answer_is_copied_into_a_file_that_cannot_be_replaced(folder: Folder) -> None:
    old = folder / "old"
    old.write_bytes(b"old" * 100)
    inode = old.stat().st_ino
    folder.start("holder")
    folder.wait_until((folder / "held").exists)
    folder.expect(0, "nearcount solve a.in -o old")
    assert old.read_bytes() == ANSWER
    assert old.stat().st_ino == inode
    assert not list(folder.path.glob("*.partial"))


def test_a_forgotten_output_name_replaces_no_test(folder: Folder) -> None:
    (folder / "MINE.INP").write_bytes(with_crlf(INPUT))
    for command in "solve", "tidy":
        _, err = folder.expect(2, f"nearcount {command} -o MINE.INP a.in")
        assert b"will not write to MINE.INP: it is a test" in err
        assert (folder / "MINE.INP").read_bytes() == with_crlf(INPUT)
        assert not list(folder.path.glob("*.partial"))


def test_output_may_go_to_nul(folder: Folder) -> None:
    before = set(folder.path.iterdir())
    assert folder.expect(0, "nearcount solve a.in -o NUL") == (b"", b"")
    assert set(folder.path.iterdir()) == before


def test_a_closed_pipe_is_a_quiet_exit(folder: Folder) -> None:
    assert folder.expect(0, "first_byte 'nearcount gen -f minesweeper --seed 1 --size 1GiB'") == (b"", b"")


@pytest.mark.parametrize(
    "command",
    [
        "nearcount solve a.in -o A.IN",
        "nearcount solve a.in -o link.in",
        "cmd /c 'nearcount solve a.in >> a.in'",
        "cmd /c 'nearcount solve -o a.in < a.in'",
    ],
)
def test_no_name_of_an_input_is_written_to(folder: Folder, command: str) -> None:
    (folder / "link.in").hardlink_to(folder / "a.in")
    _, err = folder.expect(2, command)
    assert b"it is also an input" in err
    assert (folder / "a.in").read_bytes() == INPUT


def test_a_program_that_is_named_without_exe_is_not_written_to(folder: Folder) -> None:
    program = (folder / "wrong.exe").read_bytes()
    _, err = folder.expect(2, "nearcount stress -f minesweeper --save wrong.exe -- wrong")
    assert b"will not write to wrong.exe" in err
    assert (folder / "wrong.exe").read_bytes() == program


def test_crlf_is_a_clean_line_end_of_an_output(folder: Folder) -> None:
    (folder / "a.out").write_bytes(with_crlf(ANSWER))
    folder.expect(0, "nearcount check a.in a.out")
    folder.expect(0, "nearcount check --judge testlib a.in a.out a.ans")
    (folder / "a.out").write_bytes(ANSWER.replace(b"\n", b" \r\n"))
    folder.expect(1, "nearcount check a.in a.out")


def test_crlf_is_a_clean_line_end_of_an_input_only_under_testlib(folder: Folder) -> None:
    folder.expect(0, "nearcount validate -f minesweeper --judge testlib", stdin=with_crlf(INPUT))
    folder.expect(43, "nearcount validate -f minesweeper --judge kattis", stdin=with_crlf(INPUT))


@pytest.mark.parametrize("program", ["right", "nearcount solve"])
def test_a_right_solution_passes_stress(folder: Folder, program: str) -> None:
    folder.expect(0, f"nearcount stress -f minesweeper --seed 1 --runs 10 --timeout 60 -- {program}")


def test_stress_saves_an_input_that_a_wrong_solution_fails_on(folder: Folder) -> None:
    folder.expect(1, "nearcount stress -f minesweeper --seed 1 --timeout 60 --save found.in -- wrong")
    out, _ = folder.expect(0, "wrong", stdin=(folder / "found.in").read_bytes())
    folder.expect(1, "nearcount check found.in -", stdin=out)


def test_a_program_may_map_its_input(folder: Folder) -> None:
    out, _ = folder.expect(1, "nearcount stress -f minesweeper --seed 1 --timeout 60 -- mapper")
    assert b"The program wrote:\n\n1 1\n.\n0 0\n" in out
    assert out.splitlines()[-1].startswith(b"wrong answer")


def test_stress_names_the_tests_of_a_folder_that_a_solution_fails(folder: Folder) -> None:
    (folder / "tests/secret").mkdir(parents=True)
    (folder / "tests/1.in").write_bytes(with_crlf(INPUT))
    (folder / "tests/secret/2.in").write_bytes(b"3 1\n.\n.\n*\n0 0\n")
    stress = "nearcount stress --input tests --timeout 60 --save small.in"
    assert folder.expect(0, f"{stress} -- right") == (b"accepted: 2 inputs\n", b"")

    out, _ = folder.expect(1, f"{stress} -- wrong")
    assert out.startswith(b"wrong answer on 1 input: tests\\secret\\2.in\n")
    assert out.endswith(b"\nwrong answer on 1 of 2 inputs\n")
    assert (folder / "small.in").read_bytes() == b"2 1\n.\n*\n0 0\n"


def test_ctrl_c_keeps_a_failure_that_stress_has_found(folder: Folder) -> None:
    # It crashes on its first run, and sleeps on its second.
    (folder / "once.bat").write_bytes(b"@if exist ran sleeper\r\n@echo > ran\r\n@exit 3\r\n")
    stress = folder.start("nearcount stress --input a.in --timeout 600 --save small.in -- cmd /c once.bat")
    folder.wait_until((folder / "held").exists)
    stress.send_signal(signal.SIGINT)
    out, _ = stress.communicate(timeout=DEADLINE)
    assert out.endswith(b"crash: exit code: 3\n")
    assert (folder / "small.in").read_bytes() == INPUT
    assert not list(folder.path.glob("*.partial"))
    folder.wait_until(lambda: is_sleeper_gone(folder))


def test_a_race_notices_a_changed_input_and_has_given_only_a_copy(folder: Folder) -> None:
    append = b"@for %%f in (%TEMP%\\nearcount-*.partial) do @nearcount gen -f minesweeper --seed 1 >> %%f\r\n"
    (folder / "vandal.bat").write_bytes(b"@nearcount solve\r\n" + append)
    out, _ = folder.expect(1, "nearcount race --input a.in --seconds 0 --timeout 60 -- cmd /c vandal.bat")
    assert b"changed its input" in out
    assert (folder / "a.in").read_bytes() == INPUT


def test_a_race_times_the_right_solution_and_not_the_wrong_one(folder: Folder) -> None:
    workload = "-f minesweeper --seed 1 --columns 1 --size 2kB"
    out, _ = folder.expect(1, f"nearcount race {workload} --seconds 0 --timeout 60 --json -- right -- wrong")
    results = json.loads(out)["workloads"][0]["results"]
    assert ["seconds" in result for result in results] == [True, True, True, True, False]


def test_a_time_out_ends_the_programs_children(folder: Folder) -> None:
    out, _ = folder.expect(1, f"nearcount race --input a.in --seconds 0 --timeout 5 {WITH_CHILD}")
    assert b"time-out" in out
    assert (folder / "held").exists()
    folder.wait_until(lambda: is_sleeper_gone(folder))


def test_ctrl_c_ends_the_programs_children(folder: Folder) -> None:
    stress = folder.start(f"nearcount stress -f minesweeper --timeout 600 {WITH_CHILD}")
    folder.wait_until((folder / "held").exists)
    assert not is_sleeper_gone(folder)
    stress.send_signal(signal.SIGINT)
    assert stress.wait(DEADLINE) in INTERRUPTED
    folder.wait_until(lambda: is_sleeper_gone(folder))


def test_ctrl_c_leaves_no_partial_file(folder: Folder) -> None:
    before = set(folder.path.iterdir())
    # Its standard input stays open, so it waits with its output unfinished.
    solve = folder.start("nearcount solve -o a.out")
    folder.wait_until(lambda: any(folder.path.glob("*.partial")))
    solve.send_signal(signal.SIGINT)
    assert solve.wait(DEADLINE) in INTERRUPTED
    assert set(folder.path.iterdir()) == before
