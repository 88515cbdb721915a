import subprocess
import sys

AS_ON_WINDOWS = """
import os, pathlib, sys
sys.modules["resource"] = None
del os.wait4
from showtable.bench.speed import clock
sys.platform = "win32"
cost = clock.run_command([sys.executable, "-c", "pass"], pathlib.Path(sys.argv[1]))
print(cost.seconds > 0, clock.mb(cost.megabytes))
"""


def test_a_command_is_timed_without_the_calls_that_only_unix_has(tmp_path):
    done = subprocess.run([sys.executable, "-c", AS_ON_WINDOWS, tmp_path], capture_output=True, text=True)
    assert done.stdout.split() == ["True", "-"], done.stderr
