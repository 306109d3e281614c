"""The real rules server, as a process that a test can stop, kill and start again."""

import socket
import subprocess
import sys
import time
from http.client import HTTPConnection

START_SECONDS = 60


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RulesServer:
    def __init__(self, folder):
        self.port = free_port()
        self.address = f"ws://127.0.0.1:{self.port}"
        self.data_dir = folder / "data"
        self._log = folder / "server.log"
        self._process = None

    @property
    def code(self):
        return (self.data_dir / "pairing-code").read_text(encoding="utf-8").strip()

    @property
    def link(self):
        return f"{self.address}/#{self.code}"

    @property
    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text(encoding="utf-8")

    def start(self):
        options = ["--port", str(self.port), "--data-dir", str(self.data_dir)]
        command = [sys.executable, "-u", "-X", "utf8", "-m", "wildbond", "serve", *options]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + START_SECONDS
        while not self._healthy():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)

    def _healthy(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=5)
        try:
            connection.request("GET", "/health")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

    def stop(self):
        self._process.terminate()
        self._process.wait()

    def kill(self):
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.kill()
        self.start()
