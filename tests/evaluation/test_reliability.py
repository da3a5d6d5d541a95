import pytest

from biopassage.evaluation.reliability import Bin, plot_reliability, reliability


def test_wilsons_interval():
    assert Bin(10, 0.5, 0.8).interval == pytest.approx((0.490, 0.943), abs=1e-3)


def test_the_plot_names_its_curves_and_is_the_same_each_time(tmp_path):
    curves = {"first rows": reliability([(0.25, False), (0.25, True), (1.0, True)])}
    for name in ("a.svg", "b.svg"):
        plot_reliability(curves, tmp_path / name, "Evidence")
    assert "first rows (3 rows, mean gap 0.167)" in (tmp_path / "a.svg").read_text()
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()
