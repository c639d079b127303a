"""The time and memory of locking a large library. CTDC_LIBRARY names another than the C library."""
import os
import resource
import subprocess

from measure import figure, peak_kilobytes


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def into_file(*command):
    return ["sh", "-c", 'exec "$@" >output 2>notes', "sh", *command]


def processor_seconds(command):
    """Both use one thread, and this varies less than the wall clock does."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


library = os.environ.get("CTDC_LIBRARY") or output_of("gcc", "-print-file-name=libc.so.6")
# abidw would ask a server for a debug file.
os.environ.pop("DEBUGINFOD_URLS", None)
commands = {
    "ctdc": into_file(os.environ["CTDC"], "lock", "--interface", "--system", library),
    "abidw": into_file("abidw", library),
}
seconds = {name: min(processor_seconds(command) for _ in range(3))
           for name, command in commands.items()}
megabytes = {name: peak_kilobytes(command) / 1024 for name, command in commands.items()}
what = f"Locking {os.path.basename(library)}"
figure(f"{what}, against abidw", f"{seconds['ctdc']:.2f} s, {seconds['abidw']:.2f} s",
       "no slower", seconds["ctdc"] <= seconds["abidw"])
figure(f"{what}: peak memory, against abidw", f"{megabytes['ctdc']:.0f} MB, {megabytes['abidw']:.0f} MB",
       "no more", megabytes["ctdc"] <= megabytes["abidw"])
