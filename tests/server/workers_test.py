"""Workers are shared fairly, replaced when they die, and finish their requests when told to stop."""

import http.client
import json
import os
import resource
import signal

from servers import (
    Case,
    http_request,
    is_listening,
    read_response,
    running_code,
    wait_until,
)


class Sharing(Case):
    def test_no_request_waits_while_a_worker_is_idle(self) -> None:
        self.serve(workers=2)
        clients = [self.connect(http_request(running_code(""))) for _ in range(8)]
        for client in clients:
            read_response(client)
        self.start_waiting("slow")
        for client in clients:
            client.sendall(http_request(running_code("echo 1;")))
            self.assertEqual(read_response(client).text, "1")
        self.release()

    def test_idle_connections_stop_no_one(self) -> None:
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        self.serve()
        idle = [self.connect() for _ in range(1000)]
        self.assertEqual(self.evaluate("echo 1;"), "1")
        for client in idle:
            client.close()

    def test_a_slow_reader_holds_no_worker_and_misses_nothing(self) -> None:
        self.serve()
        slow = self.connect(
            http_request(running_code("for ($i = 0; $i < 200; $i++) echo str_repeat(chr($i), 100000);"))
        )
        self.assertEqual(self.evaluate("echo 1;"), "1")
        self.assertTrue(read_response(slow).body == b"".join(bytes([i]) * 100000 for i in range(200)))

    def test_more_requests_than_the_queue_holds_are_all_answered(self) -> None:
        self.serve("--status=/status")
        self.start_waiting("slow")
        clients = [self.connect(http_request(running_code(f"echo {i};"), body=b"x" * 20000)) for i in range(100)]
        wait_until(lambda: json.loads(self.get("/status?json").text)["listen queue"] == 100)
        self.assertRegex(self.get("/status").text, "idle processes: +0\nactive processes: +1\n")
        self.release()
        self.assertEqual([int(read_response(client).text) for client in clients], list(range(100)))


class Failures(Case):
    def test_fatal_errors_and_time_limits_cost_one_request(self) -> None:
        self.serve("-ddisplay_errors=0", "-dmemory_limit=8M")
        tidy = "register_shutdown_function(function () { error_clear_last(); exit(0); }); f();"
        for code in tidy, "f();", "function f() { f(); } f();", "set_time_limit(1); for (;;);":
            self.assertEqual(self.get(running_code(code)).status, 500)
            self.assertEqual(self.evaluate("echo 1;"), "1")

    def test_a_killed_worker_fails_only_its_request_and_is_replaced(self) -> None:
        self.serve(workers=2)
        (doomed, worker), (spared, _) = self.start_waiting("a"), self.start_waiting("b")
        queued = self.connect(http_request(running_code("echo 1;")))
        os.kill(worker, signal.SIGKILL)
        self.assertEqual((read_response(doomed).status, read_response(queued).text), (502, "1"))
        self.release()
        self.assertEqual(read_response(spared).text, "done")

    def test_a_response_that_is_cut_short_does_not_look_whole(self) -> None:
        self.serve()
        with self.assertRaises(http.client.IncompleteRead):
            self.evaluate("echo 1; flush(); posix_kill(getmypid(), SIGKILL);")

    def test_a_stuck_worker_is_ended(self) -> None:
        self.serve("--request-timeout=1")
        self.assertEqual(self.get(running_code("sleep(99);")).status, 504)
        self.assertEqual(self.evaluate("echo 1;"), "1")


class Signals(Case):
    def test_a_reload_rereads_the_settings_and_loses_no_request(self) -> None:
        self.write("../php.ini", "precision=3")
        self.serve("-cphp.ini")
        slow, old = self.start_waiting("slow")
        queued = self.connect(http_request(running_code("echo M_PI;")))
        self.write("../php.ini", "precision=4")
        self.server.process.send_signal(signal.SIGUSR2)
        self.assertEqual(read_response(queued).text, "3.142")
        self.release()
        self.assertEqual(read_response(slow).text, "done")
        wait_until(lambda: old not in self.server.workers())
        self.assertEqual(len(self.server.workers()), 1)

    def test_a_reload_with_bad_settings_keeps_the_old(self) -> None:
        self.write("../php.ini", "precision=3")
        self.serve("-cphp.ini")
        self.assertEqual(self.evaluate("echo M_PI;"), "3.14")
        self.write("../php.ini", "safe_mode=1")
        self.server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "Not reloaded" in self.server.log())
        self.assertEqual(self.evaluate("echo M_PI;"), "3.14")

    def test_sigterm_finishes_what_has_begun(self) -> None:
        self.serve()
        slow, worker = self.start_waiting("slow")
        request = http_request(running_code("readfile('php://input');"), body=b"ab")
        queued, uploading, _ = self.connect(request), self.connect(request[:-1]), self.connect()
        # As a service manager may send it: to every process.
        self.server.process.terminate()
        os.kill(worker, signal.SIGTERM)
        wait_until(lambda: not is_listening(self.server.address))
        uploading.sendall(b"b")
        self.release()
        self.assertEqual([read_response(client).text for client in (slow, queued, uploading)], ["done", "ab", "ab"])
        self.assertEqual(self.server.process.wait(30), 0)
