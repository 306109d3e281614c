"""The command line in a process of its own."""

import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass

from tests.server.client import PATIENCE

COMMAND = [sys.executable, "-m", "wildbond"]
WINDOWS = sys.platform == "win32"


def wildbond(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options)


@dataclass
class Served:
    process: subprocess.Popen
    url: str
    code: str
    lines: list[str]
    reader: threading.Thread

    def interrupt(self):
        """Ctrl-C, or on Windows its twin that can be sent to one process. Returns the exit code."""
        self.process.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT)
        self.reader.join(PATIENCE)
        return self.process.wait(PATIENCE)


@contextmanager
def started(command):
    """A server that has printed its pairing link. It is killed on the way out."""
    flags = subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **pipes, encoding="utf-8", creationflags=flags) as process:
        lines = []
        reader = threading.Thread(target=lambda: lines.extend(process.stdout))
        try:
            for line in process.stdout:
                lines.append(line)
                if link := re.search(r"(wss?://\S+)/#(\S+)", line):
                    break
            else:
                raise AssertionError(f"The server did not start: {''.join(lines)}")
            reader.start()
            yield Served(process, *link.groups(), lines, reader)
        finally:
            process.kill()
            if reader.is_alive():
                reader.join(PATIENCE)


def serving(data_dir, *options):
    return started([*COMMAND, "serve", "--port", "0", "--data-dir", str(data_dir), *map(str, options)])
