"""Firefox, driven by WebDriver BiDi. Playwright is made for its own patched build."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def open(self, address):
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def press(self, key):
        strokes = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        self._call("input.performActions", context=self._tab, actions=[keyboard])

    def comes_true(self, expression, seconds=30):
        deadline, target = time.monotonic() + seconds, {"context": self._tab}
        while time.monotonic() < deadline:
            answer = self._call(
                "script.evaluate", expression=f"!!({expression})", target=target, awaitPromise=False
            )
            if answer.get("result", {}).get("value"):
                return True
            time.sleep(0.05)
        return False

    def _call(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (message := json.loads(self._socket.recv(timeout=90)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def started_firefox(program, profile):
    profile.mkdir()
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()
