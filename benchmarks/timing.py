"""Timing whole processes, and printing ratios."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Timing(NamedTuple):
    seconds: float
    megabytes: float = 0
    """The peak of the process and its children together, counting shared pages once where the system tells."""

    def __str__(self):
        return f"{self.seconds:.3g} s" + (f", {self.megabytes:,.0f} MB" if self.megabytes else "")


def time_process(command):
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = psutil.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, stderr=errors)
        peak = sampled = 0
        while process.poll() is None:
            elapsed = time.perf_counter() - start
            if elapsed - sampled > min(0.05 + elapsed / 10, 0.5):  # sampling takes a core's time too
                peak, sampled = max(peak, _memory(process)), elapsed
            time.sleep(0.002 if elapsed < 2 else 0.02)
        seconds = time.perf_counter() - start
        if process.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode()[-2000:]}")
    return Timing(seconds, peak / 1e6)


def _memory(process):
    total = 0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            memory = each.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total


def time_call(function):
    start = time.perf_counter()
    function()
    return Timing(time.perf_counter() - start)


def medians(runs, *measures):
    """The median Timing of each measure. They take turns, so that a slow spell falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [Timing(*map(statistics.median, zip(*timings, strict=True))) for timings in zip(*rounds, strict=True)]


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def faster(work, ours, against, theirs, target):
    row(work, ours, f"{against}: {theirs}", f"{theirs.seconds / ours.seconds:.1f}x as fast", f"{target}x")


def within(work, ours, against, theirs, target=None):
    row(
        work,
        ours,
        f"{against}: {theirs}",
        f"{ours.seconds / theirs.seconds:.1f}x as long",
        f"within {target}x" if target else "",
    )
