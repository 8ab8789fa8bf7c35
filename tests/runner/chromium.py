"""Drives headless Chromium, which can reach no host but this one."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
    "--window-size=1680,1000",
]


class Browser:
    """One tab, over the DevTools protocol."""

    def __init__(self, profile: Path) -> None:
        flags = FLAGS + [f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # The protocol runs over descriptors 3 and 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", *flags, "about:blank"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.session: dict[str, str] = {}
        target = self.ask("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.ask("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}

    def close(self) -> None:
        self.session = {}
        self.ask("Browser.close")
        self.process.communicate()

    def ask(self, method: str, **params: object) -> Any:
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(
            json.dumps({"id": 1, "method": method, "params": params} | self.session).encode() + b"\0"
        )
        self.process.stdin.flush()
        while True:
            message = bytearray()
            while (byte := self.process.stdout.read(1)) != b"\0":
                assert byte, "Chromium has ended"
                message += byte
            if "id" in (reply := json.loads(message)):
                return reply.get("result", {})

    def evaluate(self, code: str) -> Any:
        return self.ask("Runtime.evaluate", expression=code, returnByValue=True).get("result", {}).get("value")

    def wait_for(self, code: str) -> Any:
        """Its value, once that is true on a page that has loaded."""
        deadline = time.monotonic() + 120
        while not (value := self.evaluate(f"document.readyState == 'complete' && ({code})")):
            assert time.monotonic() < deadline, f"{code} never held on:\n{self.evaluate('document.body.innerText')}"
            time.sleep(0.1)
        return value

    def click(self, selector: str) -> None:
        self.wait_for(f"document.querySelector({selector!r})?.disabled === false")
        self.evaluate(f"document.querySelector({selector!r}).click()")

    def fill(self, **fields: str) -> None:
        for name, text in fields.items():
            self.wait_for(f"document.getElementById({name!r}) != null")
            self.evaluate(f"{{ const field = document.getElementById({name!r}); field.focus(); field.select(); }}")
            self.ask("Input.insertText", text=text)

    def choose_file(self, selector: str, path: Path) -> None:
        self.wait_for(f"document.querySelector({selector!r}) != null")
        field = self.ask("Runtime.evaluate", expression=f"document.querySelector({selector!r})")["result"]
        self.ask("DOM.setFileInputFiles", objectId=field["objectId"], files=[str(path)])
