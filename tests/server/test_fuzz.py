import subprocess
import sys


def test_no_frame_gives_a_traceback_or_a_hang(pytestconfig):
    command = [sys.executable, "-m", "tests.server.fuzz", "150"]
    result = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, timeout=300)
    assert result.returncode == 0, result.stderr.decode(errors="replace")
