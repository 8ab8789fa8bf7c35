"""The server under load from wrk. It takes a minute, and prints its figures.

TUSK=../../build/tusk python3 -m unittest load_test
"""

import json
import os
import re
import resource
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from servers import Case, nginx

PAGE = """<?php
class Node { public $next; static $seen = []; function __construct(public string $name) {} }
session_id('s' . getmypid()); session_start();
$node = new Node(bin2hex(random_bytes(8))); $node->next = $node; Node::$seen[$node->name] = $node;
ini_set('precision', 5); putenv('A=b'); setcookie('a', $node->name); ob_start();
echo json_encode([$_SERVER, $_REQUEST, date('c'), preg_replace('/\\\\d+/', '', $node->name)]);
"""


def resident_kilobytes(pid: int) -> int:
    return int(re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0])


class Load(Case):
    def setUp(self) -> None:
        super().setUp()
        self.write("index.php", PAGE)

    def load(self, seconds: int, meanwhile: Callable[[], None] = lambda: None) -> tuple[int, int]:
        """How many requests there were, and how many failed."""
        command = ["wrk", "-t1", "-c32", f"-d{seconds}", "--timeout=30", f"http://127.0.0.1:{self.server.address}/?a=b"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
            deadline = time.monotonic() + seconds - 0.5
            while time.monotonic() < deadline:
                time.sleep(0.25)
                meanwhile()
            report = wrk.communicate()[0]
        failures = re.findall(r"(?:connect|read|write|timeout|responses:) (\d+)", report)
        return int(re.findall(r"(\d+) requests in", report)[0]), sum(map(int, failures))

    def test_memory_stays_flat(self) -> None:
        self.serve("-q", "-dsession.save_path=.", workers=2)
        self.load(3)
        processes = [self.server.process.pid, *self.server.workers()]
        before, total = [resident_kilobytes(pid) for pid in processes], 0
        while total < 200_000:
            count, failures = self.load(2)
            self.assertEqual(failures, 0)
            total += count
        after = [resident_kilobytes(pid) for pid in processes]
        print(f"KB of the supervisor and workers: {before}, and after {total} more requests {after}")
        self.assertLess(sum(after) - sum(before), 1024)

    def test_reloading_fails_no_request(self) -> None:
        self.serve("-q", "-dsession.save_path=.", workers=2)
        count, failures = self.load(3, lambda: self.server.process.send_signal(signal.SIGHUP))
        print(f"{self.server.log().count('Reloaded')} reloads: {failures} of {count} requests failed")
        self.assertEqual(failures, 0)

    def test_reloading_a_pool_fails_no_request(self) -> None:
        path = self.serve_fastcgi("-dsession.save_path=.", workers=2)
        pool, self.server = self.server, self.enterContext(nginx(self.folder, self.root, path))
        count, failures = self.load(3, lambda: pool.process.send_signal(signal.SIGUSR2))
        print(f"{pool.log().count('Reloaded')} reloads behind nginx: {failures} of {count} requests failed")
        self.assertEqual(failures, 0)

    def test_killing_a_worker_fails_at_most_one_request(self) -> None:
        self.serve("-q", "-dsession.save_path=.", "--status=/status", workers=2)
        count, failures = self.load(3, lambda: os.kill(self.server.workers()[0], signal.SIGKILL))
        kills = self.server.log().count("ended by signal 9")
        print(f"{kills} workers killed: {failures} of {count} requests failed")
        self.assertLessEqual(failures, kills)
        self.assertEqual(json.loads(self.get("/status?json").text)["total processes"], 2)

    def test_idle_connections_fail_no_request(self) -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        self.serve("-q", "-dsession.save_path=.", workers=2)
        alone, _ = self.load(2)
        for start in [b"", b"GET / HT"] * 500:
            self.addCleanup(self.connect(start).close)
        count, failures = self.load(2)
        print(f"Beside 1000 idle or stalled connections {count} requests, and {alone} without")
        self.assertEqual(failures, 0)
