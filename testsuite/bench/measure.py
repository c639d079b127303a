"""What the benchmarks of the compiler share: instruction counts, times and the line of a figure."""
import os
import pathlib
import re
import subprocess
import tempfile
import time


def instructions(command, folder=None):
    """Cachegrind's count for each program that the command runs, by its name."""
    counts = {}
    with tempfile.TemporaryDirectory() as logs:
        subprocess.run(["valgrind", "--tool=cachegrind", "--cache-sim=no", "--trace-children=yes",
                        f"--log-file={logs}/%p", "--cachegrind-out-file=/dev/null", *command],
                       check=True, cwd=folder)
        for log in pathlib.Path(logs).iterdir():
            text = log.read_text(encoding="utf-8")
            program = os.path.basename(re.findall(r"Command: (\S+)", text)[-1])
            counts[program] = int(re.findall(r"I +refs: +([\d,]+)", text)[-1].replace(",", ""))
    return counts


def best_seconds(command, runs=7):
    best = float("inf")
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        best = min(best, time.perf_counter() - start)
    return best


def peak_kilobytes(command):
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak", *command], check=True)
    with open("peak", encoding="utf-8") as file:
        return int(file.read())


def figure(what, measured, target, is_met):
    print(what, measured, target, "met" if is_met else "MISSED", sep="\t", flush=True)
