import multiprocessing
import warnings
from importlib import metadata
from pathlib import Path

import nearcount
import pytest

PROJECT = Path(__file__).parents[2]
SAMPLES = sorted((PROJECT / "data").glob("*.in"))
FIELD, ANSWER = "2 3\n*..\n..*\n", "*21\n12*\n"


def titled(answer, fields):
    return "\n".join(f"Field #{number}:\n{answer}" for number in range(1, fields + 1))


def test_the_samples_give_their_answers_in_the_type_that_was_passed():
    assert SAMPLES
    for sample in SAMPLES:
        text, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
        assert nearcount.solve(text) == answer
        assert nearcount.solve(text.decode()) == answer.decode()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (FIELD * 100_000, titled(ANSWER, 100_000)),
        ("1 1\n*\n" * 200_000, titled("*\n", 200_000)),
        ("1 3\n1 0 0\n" * 200_000, "910\n" * 200_000),
        ("\n" * (1 << 20), ""),
    ],
    ids=["about as long", "far longer", "shorter", "empty"],
)
def test_a_long_text_gets_its_whole_answer_of_any_length(text, answer):
    assert nearcount.solve(text) == answer
    assert nearcount.solve(text.encode()) == answer.encode()


def test_a_named_format_is_used():
    assert nearcount.solve("1 2\n..\n", "minesweeper") == "Field #1:\n00\n"
    assert nearcount.solve("1 2\n..\n", format="adjacent-count") == "00\n"


@pytest.mark.parametrize("fields", [1, 100_000])
def test_a_field_after_the_end_is_a_fault_unless_an_argument_says_what_to_do(fields):
    joined = (FIELD * fields + "0 0\n") * 2
    with pytest.raises(ValueError, match=f"^{3 * fields + 2}:1: .*concatenated=True.*ignore_rest=True"):
        nearcount.solve(joined)
    assert nearcount.solve(joined, concatenated=True) == titled(ANSWER, fields) * 2
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert nearcount.solve(joined, ignore_rest=True) == titled(ANSWER, fields)


def test_joined_files_may_lack_their_last_line_end():
    joined = (FIELD + "0 0") * 3
    assert nearcount.solve(joined, concatenated=True) == titled(ANSWER, 1) * 3
    assert nearcount.solve("1 2\n#.1 1\n#", concatenated=True) == "11\n1\n"
    with pytest.raises(ValueError, match="concatenated=True"):
        nearcount.solve(joined)


@pytest.mark.parametrize("fields", [1, 100_000])
def test_other_text_after_the_end_is_warned_of(fields):
    with pytest.warns(UserWarning, match=f"from line {3 * fields + 2} on"):
        assert nearcount.solve(FIELD * fields + "0 0\nbye\n") == titled(ANSWER, fields)


@pytest.mark.parametrize("fields", [0, 100_000])
def test_a_fault_is_placed_and_named(fields):
    place = f"^{3 * fields + 3}:3: field {fields + 1}, row 2"
    with pytest.raises(ValueError, match=f"{place}: expected 3 cells, found 2"):
        nearcount.solve(FIELD * fields + "2 3\n*..\n..\n0 0\n")


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n..\n",
        "2 3\n*.\n..\n.*\n",
        "1 2\nxo\n",
        "1,0\n0,1\n",
        "* *\n * \n",
        "P1\n2 2\n1 0\n0 1\n",
        "# saved today\n*.\n..\n",
        "1.0,0.0\n0.0,1.0\n",
        b"\x1f\x8b\x08\x00",
    ],
)
def test_no_hint_names_a_flag(text):
    with pytest.raises(ValueError, match=r"^\d+:\d+: ") as raised:
        nearcount.solve(text)
    assert "--" not in str(raised.value)


def test_a_text_that_tells_no_format_is_told_of_the_argument():
    with pytest.raises(ValueError, match="the format argument"):
        nearcount.solve("1 2\n..\n")


def test_a_bad_argument_is_refused_with_its_cause():
    with pytest.raises(TypeError, match="str or bytes, not list"):
        nearcount.solve([FIELD])
    with pytest.raises(ValueError, match="there are minesweeper"):
        nearcount.solve(FIELD, "mines")
    with pytest.raises(ValueError, match="pass only one"):
        nearcount.solve(FIELD, concatenated=True, ignore_rest=True)


def test_a_long_call_releases_the_gil(lets_other_threads_run):
    text = (FIELD * 200_000).encode()
    assert lets_other_threads_run(lambda: nearcount.solve(text))


def test_a_forked_child_solves_after_its_parent_used_threads():
    text = FIELD * 2_000_000
    expected = nearcount.solve(text)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(nearcount.solve, (text,)).get(timeout=60) == expected


def test_the_package_has_its_version_readme_and_licences():
    package = metadata.distribution("nearcount")
    assert nearcount.__version__ == package.version
    assert f'\nversion = "{nearcount.__version__}"\n' in (PROJECT / "Cargo.toml").read_text()
    assert "# nearcount for Python" in package.read_text("METADATA")
    for name in "LICENSE-APACHE", "LICENSE-MIT":
        assert package.read_text(f"licenses/{name}") == (PROJECT / name).read_text()
