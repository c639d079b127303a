"""Runs ctdc and the compiler, and reports as the harness expects."""
import json
import os
import shlex
import subprocess
from pathlib import Path

SOURCE = Path(os.environ["top_srcdir"])
FIXTURES = SOURCE / "testsuite/ctdc.schema/fixtures"


def run(command, text=None):
    environment = {**os.environ, "CC": os.environ["TARGET_CC"], "LC_ALL": "C"}
    return subprocess.run(command, input=text, env=environment, capture_output=True,
                          encoding="utf-8", check=False)


def ctdc(*arguments, text=None):
    result = run([os.environ["CTDC"], *map(str, arguments)], text)
    assert result.returncode == 0, (arguments, text, result.stderr)
    return result.stdout


def import_schema(schema, *options):
    return ctdc("import", *options, "-", text=json.dumps(schema, ensure_ascii=False))


def export_header(header, name, to):
    Path("exported.h").write_text(header, encoding="utf-8")
    return json.loads(ctdc("export", "--to", to, "exported.h", name))


def compile_text(text, *flags):
    """Returns what the compiler prints, with the plugin."""
    result = run([*shlex.split(os.environ["TARGET_CC"]), f"-fplugin={os.environ['CTDC_PLUGIN']}",
                  f"-I{SOURCE}/include", "-fsyntax-only", "-fdiagnostics-plain-output", *flags,
                  "-xc", "-"], text)
    assert result.returncode == ("error: " in result.stderr), result.stderr
    return result.stderr


def report(name, problems):
    for problem in problems[:5]:
        print("   ", ascii(problem)[:4000])
    print("FAIL:" if problems else "PASS:", name)
