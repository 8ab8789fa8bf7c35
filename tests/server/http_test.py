"""HTTP itself: connections, framing, bad requests, routers and logs."""

import hashlib
import json
import socket
import subprocess
from pathlib import Path

from servers import (
    TUSK,
    Case,
    http_request,
    read_all,
    read_response,
    running_code,
    send,
    wait_until,
)


def read_until(client: socket.socket, ending: bytes) -> bytes:
    received = b""
    while ending not in received:
        more = client.recv(1)
        assert more, received
        received += more
    return received


class Connections(Case):
    def test_a_connection_carries_many_requests(self) -> None:
        self.serve()
        client = self.connect()
        for code, text in (
            ("echo 1;", "1"),
            ("echo 2; flush(); echo 3;", "23"),
            ("http_response_code(204); echo 4;", ""),
        ):
            client.sendall(http_request(running_code(code)))
            self.assertEqual(read_response(client).text, text)
        client.sendall(http_request(running_code("echo 5;"), "Connection: close"))
        self.assertRegex(read_all(client), b"^HTTP/1.1 200 OK(?s:.*)\r\n\r\n5$")

    def test_pipelined_requests_are_answered_in_order(self) -> None:
        self.write("a.txt", "<file>")
        self.serve(workers=2)
        slow, quick = (
            http_request(running_code(code)) for code in ("usleep(20000); echo '<slow>';", "echo '<quick>';")
        )
        client = self.connect(slow + http_request("/a.txt") * 1000 + quick)
        client.shutdown(socket.SHUT_WR)
        bodies = [part.split(b">")[0] for part in read_all(client).split(b"<")[1:]]
        self.assertEqual(bodies, [b"slow"] + [b"file"] * 1000 + [b"quick"])

    def test_http_1_0_gets_no_chunks(self) -> None:
        self.serve()
        client = self.connect(f"GET {running_code('echo 1; flush(); echo 2;')} HTTP/1.0\r\n\r\n".encode())
        self.assertTrue(read_all(client).endswith(b"Connection: close\r\n\r\n12"))

    def test_flushed_output_arrives_while_the_script_runs(self) -> None:
        self.serve()
        client = self.connect(
            http_request(running_code("echo '<1>'; flush(); while (!is_file('released')); echo '<2>';"))
        )
        read_until(client, b"<1>")
        self.release()
        read_until(client, b"<2>\r\n0\r\n\r\n")

    def test_a_wrong_content_length_cannot_spill_into_the_next_response(self) -> None:
        self.serve()
        client = self.connect(http_request(running_code("header('Content-Length: 2'); echo 'abcdef';")))
        self.assertEqual(read_response(client).text, "ab")
        client.sendall(http_request(running_code("header('Content-Length: 9'); echo 'ab';")))
        self.assertRegex(read_all(client), b"^HTTP/1.1 200 OK(?s:.*)\r\n\r\nab$")

    def test_a_large_chunked_body_arrives_whole_after_100_continue(self) -> None:
        self.serve()
        headers = "Transfer-Encoding: chunked\nExpect: 100-continue"
        code = "echo md5_file('php://input'), $_SERVER['HTTP_TRAILING'] ?? '';"
        client = self.connect(http_request(running_code(code), headers, method="PUT"))
        self.assertEqual(read_until(client, b"\r\n\r\n"), b"HTTP/1.1 100 Continue\r\n\r\n")
        chunk = bytes(range(256)) * 16
        client.sendall((b"1000\r\n" + chunk + b"\r\n") * 300 + b"0\r\nTrailing: x\r\n\r\n")
        self.assertEqual(read_response(client).text, hashlib.md5(chunk * 300).hexdigest())

    def test_a_script_ends_when_its_client_has_gone(self) -> None:
        self.serve()
        for ignores, outcome in (0, "1"), (1, "went on 1"):
            code = f"""ignore_user_abort({ignores}); $text = '';
                register_shutdown_function(function () use (&$text) {{ file_put_contents('end', $text . connection_status()); }});
                while (!connection_aborted()) {{ echo 'x'; flush(); usleep(1000); }} $text = 'went on ';"""
            client = self.connect(http_request(running_code(code)))
            client.recv(1)
            client.close()
            self.assertEqual(self.evaluate("readfile('end');"), outcome)


class BadRequests(Case):
    def test_each_gets_its_status_and_the_server_goes_on(self) -> None:
        self.serve("--max-body=1K")
        chunked = http_request("/eval.php", "Transfer-Encoding: chunked", method="POST")
        for status, request in [
            (400, b"nonsense\r\n\r\n"),
            (400, b"\x16\x03\x01\x02\x00\x01\x00"),
            (400, b"GET /eval.php\r\n\r\n"),
            (400, http_request("/%00")),
            (400, http_request("/", "No colon")),
            (400, http_request("/", "Content-Length : 0")),
            (400, http_request("/", "Host: localhost")),
            (400, http_request("/", "Content-Length: -1")),
            (400, http_request("/", "Content-Length: 2", b"a")),
            (400, http_request("/", "Transfer-Encoding: chunked", b"0\r\n\r\n")),
            (400, http_request("/", "Transfer-Encoding: gzip, chunked")),
            (400, chunked + b"zz\r\n"),
            (413, http_request("/", "Content-Length: 99999999999", method="POST")),
            (413, http_request("/", body=b"x" * 3_000_000)),
            (413, chunked + (b"100\r\n" + b"x" * 256 + b"\r\n") * 5),
            (431, http_request("/" + "a" * 40000)),
            (431, http_request("/", "A: " + "b" * 200000)),
            (431, http_request("/", "".join(f"A{i}: b\n" for i in range(300)))),
            (501, http_request("/", method="FETCH")),
        ]:
            with self.subTest(request=request[:80]):
                response = send(self.server.address, request)
                self.assertEqual((response.status, response.header("Connection")), (status, "close"))
        self.assertEqual(self.evaluate("echo 1;"), "1")

    def test_stalled_requests_get_408_and_hold_no_worker(self) -> None:
        self.serve("--client-timeout=1")
        request = http_request(running_code("touch('ran');"), body=b"abc")
        stalled = [self.connect(request[:10]), self.connect(request[:-1])]
        self.assertEqual(self.evaluate("echo 1;"), "1")
        self.assertEqual([read_response(client).status for client in stalled], [408, 408])
        self.assertFalse((self.root / "ran").exists())


class Scripts(Case):
    def test_headers_cannot_pass_for_other_variables(self) -> None:
        self.serve()
        headers = "X-User: real\nX_User: forged\nX.User: forged\nProxy: forged\nContent_Length: forged\nRemote-Addr: x"
        variables = json.loads(self.get(running_code("echo json_encode($_SERVER + getenv());"), headers).text)
        self.assertEqual((variables["HTTP_X_USER"], variables["REMOTE_ADDR"]), ("real", "127.0.0.1"))
        self.assertNotIn("forged", variables.values())
        self.assertEqual(self.evaluate("var_export(isset($_SERVER['PATH']));"), "false")

    def test_filter_input_has_the_servers_variables(self) -> None:
        self.serve()
        self.assertEqual(self.evaluate("echo filter_input(INPUT_SERVER, 'REQUEST_METHOD');"), "GET")

    def test_split_cookie_headers_are_joined(self) -> None:
        self.serve()
        self.assertEqual(self.get(running_code("echo implode($_COOKIE);"), "Cookie: a=1\nCookie: b=2").text, "12")

    def test_the_server_has_functions_that_the_command_lacks(self) -> None:
        code = "echo PHP_SAPI, (int) function_exists('getallheaders'), (int) function_exists('fastcgi_finish_request');"
        # Long enough to be cached, so that a compiled answer could leak from one to the other.
        script = self.write("sapi.php", "<?php " + code + " " * 1000)
        self.assertEqual(subprocess.check_output([TUSK, "-n", script], text=True), "cli00")
        self.serve()
        self.assertEqual(self.get("/sapi.php").text, "cli-server10")

    def test_phpinfo_keeps_the_request_as_text(self) -> None:
        self.serve()
        page = self.get(running_code("phpinfo(INFO_VARIABLES);"), "X: <script>").text
        self.assertIn("&lt;script&gt;", page)
        self.assertNotIn("<script>", page)

    def test_uploads_are_removed_even_after_a_fatal_error(self) -> None:
        self.serve()
        body = b"--B\r\nContent-Disposition: form-data; name=f; filename=a\r\n\r\nabc\r\n--B--\r\n"
        code = "header('Path: ' . $_FILES['f']['tmp_name']); str_repeat('x', 1 << 40);"
        path = self.get(running_code(code), "Content-Type: multipart/form-data; boundary=B", body).header("Path")
        self.assertTrue(path and not Path(path).exists())

    def test_a_session_is_locked_while_a_request_has_it(self) -> None:
        self.serve("-dsession.save_path=.", workers=4)
        code = "session_start(); $n = $_SESSION['n'] ?? 0; usleep(2000); echo $_SESSION['n'] = $n + 1;"
        clients = [self.connect(http_request(running_code(code), "Cookie: PHPSESSID=a")) for _ in range(20)]
        self.assertEqual(sorted(int(read_response(client).text) for client in clients), list(range(1, 21)))

    def test_settings_that_act_at_the_start_act_on_every_request(self) -> None:
        self.write(
            "first.php", "<?php echo ob_get_level(), date_default_timezone_get(), basename(get_included_files()[0]);"
        )
        self.write("last.php", "!")
        settings = "auto_prepend_file=first.php auto_append_file=last.php output_buffering=1 expose_php=0"
        self.serve(*(f"-d{each}" for each in settings.split()), "-ddate.timezone=Asia/Tokyo")
        for _ in range(2):
            response = self.get(running_code("header('A: b');"))
            self.assertEqual((response.text, response.header("X-Powered-By")), ("1Asia/Tokyoeval.php!", None))

    def test_a_router_answers_or_declines(self) -> None:
        self.write("a.txt", "file")
        self.write(".env", "secret")
        self.write("../router.php", "<?php if ($_SERVER['REQUEST_URI'] != '/a/b') return false; echo getcwd();")
        self.serve("router.php")
        self.assertEqual(self.get("/a/b").text, str(self.folder))
        self.assertEqual(self.get("/a.txt").text, "file")
        self.assertEqual(self.evaluate("echo getcwd();"), str(self.root))
        self.assertEqual([self.get(path).status for path in ("/.env", "/missing")], [404, 404])


class Logs(Case):
    def test_requests_and_errors_go_to_standard_error(self) -> None:
        self.serve()
        self.evaluate("error_log('noted');")
        self.assertNotIn("<b>", self.get("/<b>").text)
        wait_until(lambda: "[404]: GET /<b> - No such file or directory\n" in self.server.log())
        self.assertRegex(self.server.log(), r"\] noted\n\[.{24}\] 127.0.0.1:\d+ \[200\]: GET /eval.php")

    def test_the_combined_log_escapes_what_clients_send(self) -> None:
        self.serve("--access-log=access")
        self.get('/"', 'User-Agent: a" "b\t\\é')
        wait_until((self.folder / "access").read_text)
        line = r'127.0.0.1 - - \[.{26}\] "GET /\\x22 HTTP/1.1" 404 \d+ "-" "a\\x22 \\x22b\\x09\\x5C\\xC3\\xA9"\n'
        self.assertRegex((self.folder / "access").read_text(), line)

    def test_a_server_that_cannot_start_says_why(self) -> None:
        self.serve()
        for options, complaint in [
            (f"-S 127.0.0.1:{self.server.address}", "Address already in use"),
            ("-S 127.0.0.1", "Invalid address: 127.0.0.1"),
            ("-S 127.0.0.1:0 -t missing", "Directory missing does not exist."),
            ("-S 127.0.0.1:0 missing.php", "Cannot read the router missing.php"),
            ("-S 127.0.0.1:0 --workers=0", "The number of workers must be"),
            ("--fastcgi pool --user=no-such-user", "There is no user no-such-user"),
            ("--workers=2 a.php", "--workers only works with -S or --fastcgi"),
        ]:
            done = subprocess.run(
                [TUSK, *options.split()], cwd=self.folder, capture_output=True, text=True, timeout=30, check=False
            )
            self.assertEqual(done.returncode, 1)
            self.assertIn(complaint, done.stdout + done.stderr)
