"""Instructions inside a conversion at -O2, beside the same copy written by hand."""
import os
import re

from checks import PLUGIN_CC, run
from measure import figure

SOURCE = os.path.join(os.path.dirname(__file__), "conversion.c")


def count(function, *flags):
    assert run(PLUGIN_CC + ["-O2", *flags, SOURCE, "-o", "convert"]) == (0, "")
    status, output = run(["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null",
                          f"--toggle-collect={function}", "./convert"])
    assert status == 0, output
    return int(re.findall(r"Collected : (\d+)", output)[0]) / 1000


for what, function in [("four scalars", "convert_item"), ("a nested order", "convert_order")]:
    generated, by_hand = count(function), count(function, "-DBY_HAND")
    figure(f"Conversion of {what}, against a copy by hand",
           f"{generated / by_hand:.3f}x ({generated:.1f} against {by_hand:.1f} instructions)",
           "at most 1.05x", generated <= 1.05 * by_hand)
