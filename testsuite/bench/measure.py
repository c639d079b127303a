"""What the benchmarks of the compiler share: instruction counts, times and the line of a figure."""
import glob
import os
import re
import subprocess
import time


def instructions(command):
    """Callgrind's count for each program that the command runs, by its name."""
    for log in glob.glob("valgrind.*"):
        os.remove(log)
    subprocess.run(["valgrind", "--tool=callgrind", "--trace-children=yes", "--log-file=valgrind.%p",
                    "--callgrind-out-file=/dev/null", *command], check=True)
    counts = {}
    for log in glob.glob("valgrind.*"):
        with open(log, encoding="utf-8") as file:
            text = file.read()
        program = os.path.basename(re.findall(r"Command: (\S+)", text)[-1])
        counts[program] = int(re.findall(r"Collected : (\d+)", text)[-1])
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
