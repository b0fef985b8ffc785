import doctest
import multiprocessing
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import nearcount
import numpy as np
import pytest
from scipy import ndimage

WEIGHTS = {
    4: [[0, 1, 0], [1, 0, 1], [0, 1, 0]],
    8: [[1, 1, 1], [1, 0, 1], [1, 1, 1]],
    9: [[1, 1, 1], [1, 1, 1], [1, 1, 1]],
}
MODES = {"empty": {"mode": "constant"}, "marked": {"mode": "constant", "cval": 1}, "wrap": {"mode": "wrap"}}


def by_scipy(cells, neighbours=8, edge="empty"):
    marks = (np.asarray(cells) != 0).astype(np.uint8)
    return ndimage.convolve(marks, np.reshape(WEIGHTS[neighbours], (1,) * (marks.ndim - 2) + (3, 3)), **MODES[edge])


def board(*shape):
    return np.random.default_rng(shape).random(shape) < 0.4


def assert_same(counts, expected):
    np.testing.assert_array_equal(counts, expected, strict=True)


@pytest.mark.parametrize("edge", MODES)
@pytest.mark.parametrize("neighbours", WEIGHTS)
def test_counts_equal_scipys(neighbours, edge):
    sides = [1, 2, 3, 9, 63, 64, 65, 513]
    stacks = [(3, 2, 5, 7), (5000, 16, 30), (20_000, 1, 2), (3, 1100, 1001)]
    for shape in [(rows, columns) for rows in sides for columns in sides] + stacks:
        assert_same(nearcount.count(board(*shape), neighbours, edge), by_scipy(board(*shape), neighbours, edge))


def test_any_value_but_zero_is_marked_in_any_type_and_layout():
    marks = board(20, 30)
    values = [np.uint8(128), np.int8(-1), np.int16(256), np.int64(1 << 40), np.float32(0.25), 1j]
    for cells in [
        *(marks * value for value in values),
        (marks * np.uint8(2)).view(bool),
        np.where(marks, np.inf, -0.0),
        marks.astype(">u4"),
        marks.astype(object),
        marks.tolist(),
        np.asfortranarray(marks),
        np.asfortranarray(marks, float),
        marks.repeat(2, axis=1)[:, ::2],
        marks[::-1].copy()[::-1],
        np.ma.array(marks),
        np.frombuffer(marks.tobytes(), np.uint8).reshape(20, 30),
    ]:
        counts = nearcount.count(cells)
        assert type(counts) is np.ndarray
        assert_same(counts, by_scipy(marks))


def test_objects_may_be_numbers_of_any_kind():
    cells = np.array([[True, np.False_, 1 << 70, Fraction(0)], [Decimal("0.5"), 0.0, np.int8(0), 1j]], object)
    assert_same(nearcount.count(cells), by_scipy([[1, 0, 1, 0], [1, 0, 0, 1]]))


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (np.array([[".", "."], [".", "*"]], object), r"not text; .*== '\*'"),
        (np.array([[0, 1], [0, b"0"]], object), "not text"),
        ([["0", "1"]], "not text"),
        ("*.\n..\n", "not text; .*nearcount.solve"),
        ([[1, None], [0, 0]], "not None; pass 0 for each empty cell"),
        ([[1, {}]], "not dict"),
        (np.zeros((2, 2), "datetime64[s]"), "not datetime64"),
        (np.ma.array([[1, 0]], mask=[[1, 0]]), r"masked cells.*filled\(0\)"),
        ([[np.ma.array([1, 0]), np.ma.array([1, 0], mask=[0, 1])]], "masked cells"),
        (np.array([[1, np.ma.masked]], object), "not MaskedConstant"),
    ],
)
def test_cells_that_could_be_misread_are_refused_with_what_to_pass(cells, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nearcount.count(cells)


@pytest.mark.parametrize(
    "cells",
    [
        [[1, float("nan")]],
        *(np.array([[1, np.nan]], kind) for kind in (np.float16, np.float32, ">f8", np.longdouble, complex, object)),
        np.array([[1, Decimal("NaN")]], object),
        np.array([[1, np.float32("nan")]], object),
        np.genfromtxt(["1,", "1,"], delimiter=",")[:1],
    ],
)
def test_nan_is_refused_and_the_advice_takes_it_as_empty(cells):
    with pytest.raises(ValueError, match="cells has NaN") as raised:
        nearcount.count(cells)
    advice = str(raised.value).removesuffix(" to take it as empty").partition("pass ")[2]
    assert nearcount.count(eval(advice, {"np": np, "cells": np.real(cells)})).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "cells",
    [
        ["*..", "..*"],
        [b"*..", b"..*"],
        [list("*.."), list("..*")],
        np.array(["*..", "..*"]),
        np.array(["*..", "..*"], object),
    ],
)
def test_rows_of_text_are_refused_and_the_advice_splits_them_into_cells(cells):
    with pytest.raises(TypeError, match="not text") as raised:
        nearcount.count(cells)
    advice = str(raised.value).partition("such as ")[2].partition(" for a list of rows")[0]
    assert nearcount.count(eval(advice, {"np": np, "cells": cells})).tolist() == [[0, 2, 1], [1, 2, 0]]
    assert advice.replace("'", '"') in README


@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_colour_image_is_refused_with_both_ways_out(channels):
    cells = board(16, 16, channels)
    with pytest.raises(ValueError, match=r"colour image.*cells\[\.\.\., 0\].*cells\[None\]"):
        nearcount.count(cells)
    assert_same(nearcount.count(cells[..., 0]), by_scipy(cells[..., 0]))
    assert_same(nearcount.count(cells[None]), by_scipy(cells[None]))


@pytest.mark.parametrize("shape", [(15, 16, 3), (16, 15, 3), (16, 16, 2), (16, 16, 5)])
def test_a_stack_that_is_nearly_shaped_like_an_image_is_counted(shape):
    assert_same(nearcount.count(board(*shape)), by_scipy(board(*shape)))


@pytest.mark.parametrize("edge", MODES)
def test_transposed_boards_give_c_ordered_counts(edge):
    for shape in (2, 70), (8, 8), (63, 65), (130, 64), (1100, 1001), (3, 40, 70), (900, 33, 40):
        for cells in board(*shape).swapaxes(-1, -2), np.asfortranarray(board(*shape), float):
            counts = nearcount.count(cells, edge=edge)
            assert counts.flags.c_contiguous
            assert_same(counts, by_scipy(cells, edge=edge))


def test_out_may_be_the_memory_of_transposed_cells():
    out = board(3, 50, 50).astype(np.uint8)
    expected = by_scipy(out.swapaxes(1, 2))
    assert_same(nearcount.count(out.swapaxes(1, 2), out=out), expected)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0), (0, 3, 3)])
def test_no_cells_have_no_counts(shape):
    assert_same(nearcount.count(np.zeros(shape), edge="wrap"), np.zeros(shape, np.uint8))


def test_out_is_filled_and_returned_whatever_its_strides():
    for out in np.empty((20, 30), np.uint8), np.empty((30, 20), np.uint8).T, np.empty((20, 60), np.uint8)[:, ::2]:
        assert nearcount.count(board(20, 30), out=out) is out
        assert_same(out, by_scipy(board(20, 30)))


@pytest.mark.parametrize("shift", [0, 1, 600, -600])
def test_out_may_overlap_the_cells(shift):
    memory = bytearray(10_000)
    cells, out = (np.frombuffer(memory, np.uint8, 3000, 1000 + at).reshape(5, 20, 30) for at in (0, shift))
    cells[...] = board(5, 20, 30)
    assert_same(nearcount.count(cells, out=out), by_scipy(board(5, 20, 30)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"cells": [1, 0]}, r"shaped \(..., rows, columns\), not \(2,\)"),
        ({"cells": 1.5}, r"not \(\)"),
        ({"cells": None}, "not None"),
        ({"cells": [[1], [1, 0]]}, "inhomogeneous"),
        ({"cells": [["*", "."]]}, "numbers or booleans"),
        ({"cells": np.zeros((1, (1 << 24) + 1), bool)}, "at most 16777216 columns"),
        ({"neighbours": 6}, "4, 8 or 9, not 6"),
        ({"neighbours": 1 << 70}, "4, 8 or 9"),
        ({"edge": "torus"}, "'wrap', not \"torus\""),
        ({"edge": None}, "str"),
        ({"out": [[0, 0]]}, "uint8, not <class 'list'>"),
        ({"out": np.zeros((1, 2))}, "uint8, not float64"),
        ({"out": np.zeros((2, 1), np.uint8)}, r"\(1, 2\), not \(2, 1\)"),
        ({"out": np.frombuffer(b"ab", np.uint8).reshape(1, 2)}, "not writeable"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        nearcount.count(**{"cells": [[1, 0]]} | arguments)


@pytest.mark.parametrize("kind", [bool, np.uint8])
@pytest.mark.parametrize("order", "CF")
def test_contiguous_bytes_are_not_copied(kind, order):
    cells, out = board(500, 500).astype(kind, order), np.empty((500, 500), np.uint8)
    tracemalloc.start()
    nearcount.count(cells, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < cells.size // 10


def test_a_long_call_releases_the_gil(lets_other_threads_run):
    cells, out = board(2000, 2000), np.empty((2000, 2000), np.uint8)
    assert lets_other_threads_run(lambda: nearcount.count(cells, out=out))


def test_a_forked_child_counts_after_its_parent_used_threads():
    inputs = [board(3000, 3000), board(20_000, 16, 30)]
    expected = [nearcount.count(cells) for cells in inputs]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for counts, parents in zip(pool.map_async(nearcount.count, inputs).get(timeout=60), expected, strict=True):
            assert_same(counts, parents)


README = (Path(__file__).parents[1] / "README.md").read_text()


@pytest.mark.parametrize("text", [nearcount.count.__doc__, nearcount.solve.__doc__, README])
def test_the_examples_are_right(text):
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "example", None, 0))
    assert results.attempted and not results.failed
