"""Times ./pin and Spark in turns, and keeps the best time of each. The argument is Spark's folder."""
import os
import subprocess
import sys

from measure import figure, instructions

TURNS = 3
CHECKS = 1000


def lines(command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE,
                          env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"}).stdout.splitlines()


def main():
    java = ["java", "-cp", f"{sys.argv[1]}/jars/*",
            os.path.join(os.path.dirname(__file__), "PinAgainstSpark.java")]
    ours, sparks = {}, {}
    for _ in range(TURNS):
        for name, extras, time in (line.split("\t") for line in lines(["./pin"])):
            ours.setdefault((name, extras), []).append(float(time))
        widths = sorted({extras for _, extras in ours})
        for extras, time in zip(widths, lines(java + widths)):
            sparks.setdefault(extras, []).append(float(time))
    for index, ((name, extras), times) in enumerate(ours.items()):
        idle, busy = (instructions(["./pin", str(index), str(n)])["pin"] for n in (0, CHECKS))
        time, spark = min(times), min(sparks[extras])
        target = 3 if index else 5
        figure(f"Pin, a repeated check of {name}, against Spark",
               f"{spark / time:.1f}x as fast ({time:.0f} against {spark:.0f} ns), "
               f"{(busy - idle) // CHECKS} instructions",
               f"at least {target}x", spark >= target * time)


main()
