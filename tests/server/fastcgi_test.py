"""The FastCGI pool, spoken to directly."""

import json
import os
import struct
import unittest

import servers
from servers import (
    Case,
    Response,
    fastcgi_request,
    read_all,
    read_fastcgi_response,
    read_record,
    record,
    running_code,
)


class Pool(Case):
    def ask(self, target: str, body: bytes = b"", **variables: str) -> Response:
        return servers.send_fastcgi(self.server.address, fastcgi_request(self.root, target, body, False, **variables))

    def test_a_kept_connection_holds_no_worker(self) -> None:
        self.serve_fastcgi()
        clients = [self.connect(), self.connect()]
        for client in clients * 2:
            client.sendall(fastcgi_request(self.root, running_code("echo PHP_SAPI;"), keeps_alive=True))
            self.assertEqual(read_fastcgi_response(client).text, "fpm-fcgi")

    def test_large_bodies_pass_both_ways(self) -> None:
        self.serve_fastcgi()
        body = os.urandom(1_000_000)
        self.assertTrue(self.ask(running_code("readfile('php://input');"), body).body == body)

    def test_only_php_files_run(self) -> None:
        self.write("upload.jpg", "<?php echo 'ran';")
        self.write("../outside.php", "<?php echo 'ran';")
        self.serve_fastcgi()
        for path, status in (
            ("/upload.jpg", 403),
            ("/upload.jpg/a.php", 403),
            ("/../outside.php", 403),
            ("/no.php", 404),
        ):
            response = self.ask(path)
            self.assertEqual(
                (response.status, response.text), (status, "Access denied.\n" if status == 403 else "File not found.\n")
            )

    def test_a_link_to_the_release_is_followed_afresh(self) -> None:
        self.serve_fastcgi()
        for release in "ab":
            self.write(f"{release}/index.php", f"<?php echo '{release}', basename(getcwd());")
            (self.root / "next").symlink_to(release)
            (self.root / "next").rename(self.root / "current")
            self.assertEqual({self.ask("/current/index.php").text for _ in range(4)}, {release * 2})

    def test_the_path_after_the_script_becomes_path_info(self) -> None:
        self.write(
            "a.php", "<?php echo $_SERVER['SCRIPT_NAME'], ' ', $_SERVER['PATH_INFO'], ' ', $_SERVER['PHP_SELF'];"
        )
        self.serve_fastcgi()
        self.assertEqual(self.ask("/a.php/b/c").text, "/a.php /b/c /a.php/b/c")

    def test_variables_are_in_the_environment_but_for_the_proxy(self) -> None:
        self.serve_fastcgi()
        code = "echo json_encode([getenv('A'), getenv('HTTP_PROXY') == 'x', isset($_SERVER['HTTP_PROXY']), getallheaders()]);"
        seen = json.loads(self.ask(running_code(code), A="b", HTTP_PROXY="x", HTTP_X_Y="z").text)
        self.assertEqual(seen, ["b", False, False, {"Content-Length": "0", "X-Y": "z"}])

    def test_errors_go_to_the_web_servers_log_and_not_the_page(self) -> None:
        self.serve_fastcgi()
        response = self.ask(running_code("f();"))
        self.assertEqual((response.status, response.text), (500, ""))
        self.assertIn("PHP message: PHP Fatal error:  Uncaught Error: Call to undefined function f()", response.errors)

    def test_a_script_goes_on_after_finishing_the_request(self) -> None:
        self.serve_fastcgi()
        code = "ob_start(); echo 'sent'; fastcgi_finish_request(); echo 'lost'; while (!is_file('released')) usleep(2000); touch('after');"
        self.assertEqual(self.ask(running_code(code)).text, "sent")
        self.server.process.terminate()
        self.release()
        self.assertEqual(self.server.process.wait(30), 0)
        self.assertTrue((self.root / "after").exists())
        self.assertFalse((self.folder / "pool").exists())

    def test_settings_of_the_web_server_last_one_request(self) -> None:
        self.serve_fastcgi()
        target = running_code(
            "ini_set('precision', 9); ini_restore('post_max_size'); echo M_PI, ' ', ini_get('post_max_size');"
        )
        self.assertEqual(self.ask(target, PHP_VALUE="precision=3\npost_max_size=1M").text, "3.14159265 1M")
        self.assertEqual(self.ask(target, PHP_ADMIN_VALUE="precision=3").text, "3.14 8M")
        self.assertEqual(self.ask(target).text, "3.14159265 8M")

    def test_user_ini_files_apply_from_the_root_down(self) -> None:
        self.write(".user.ini", "precision=3\r\nupload_max_filesize=5M\r\nallow_url_fopen=0")
        self.write("sub/.user.ini", "precision=4")
        for name in "a.php", "sub/a.php":
            self.write(name, "<?php echo M_PI, ' ', ini_get('upload_max_filesize'), ' ', ini_get('allow_url_fopen');")
        self.serve_fastcgi()
        self.assertEqual([self.ask(path).text for path in ("/sub/a.php", "/a.php")], ["3.142 5M 1", "3.14 5M 1"])
        self.assertEqual(self.ask("/a.php", PHP_ADMIN_VALUE="precision=2").text, "3.1 5M 1")

    def test_user_ini_files_cannot_widen_open_basedir(self) -> None:
        self.write(".user.ini", "open_basedir=/")
        self.serve_fastcgi(f"-dopen_basedir={self.root}")
        self.assertEqual(self.ask(running_code("echo ini_get('open_basedir');")).text, str(self.root))

    def test_settings_that_change_how_a_file_compiles_last_one_request(self) -> None:
        self.write("a.php", "<? echo 'ran';")
        self.serve_fastcgi()
        pages = [self.ask("/a.php", PHP_VALUE=f"short_open_tag={is_on}").text for is_on in (1, 0, 1)]
        self.assertEqual(pages, ["ran", "<? echo 'ran';", "ran"])

    def test_only_listed_web_servers_may_use_a_port(self) -> None:
        port = servers.free_port()
        command = [servers.TUSK, "-n", "--fastcgi", str(port)]
        with servers.running(command, port, self.folder, FCGI_WEB_SERVER_ADDRS="127.0.0.11") as self.server:
            self.assertEqual(read_all(self.connect()), b"")

    def test_the_status_page(self) -> None:
        self.serve_fastcgi("--status=/status", workers=3)
        self.ask(running_code(""))
        status = json.loads(self.ask("/status?json").text)
        self.assertEqual((status["accepted conn"], status["total processes"]), (1, 3))

    def test_management_records_and_other_roles(self) -> None:
        self.serve_fastcgi()
        client = self.connect(
            record(servers.GET_VALUES, servers.pairs({"FCGI_MPXS_CONNS": ""}), 0) + record(99, b"", 0)
        )
        self.assertEqual(read_record(client), (servers.VALUES, servers.pairs({"FCGI_MPXS_CONNS": "0"})))
        self.assertEqual(read_record(client)[0], servers.UNKNOWN)
        client.sendall(record(servers.BEGIN, struct.pack(">H6x", 2)))
        self.assertEqual(read_record(client), (servers.END, b"\0\0\0\0\3\0\0\0"))

    def test_bad_requests_are_refused(self) -> None:
        self.serve_fastcgi("--max-body=10", "--client-timeout=1")
        stalled = self.connect(fastcgi_request(self.root, "/eval.php")[:-1])
        self.assertEqual(read_all(self.connect(b"GET / HTTP/1.1\r\n\r\n")), b"")
        self.assertEqual(self.ask("/eval.php", b"a", CONTENT_LENGTH="2").status, 400)
        self.assertEqual(self.ask("/eval.php", b"a" * 11).status, 413)
        self.assertEqual(self.ask("/eval.php", A="a" * 140000).status, 431)
        self.assertEqual(read_fastcgi_response(stalled).status, 408)

    @unittest.skipUnless(os.geteuid() == 0, "only root can become another user")
    def test_the_pool_becomes_the_given_user(self) -> None:
        self.folder.chmod(0o755)
        path = self.serve_fastcgi("--user=nobody")
        self.assertEqual(
            self.ask(running_code("echo posix_getpwuid(posix_getuid())['name'], (int) posix_setuid(0);")).text,
            "nobody0",
        )
        self.assertEqual((path.owner(), path.stat().st_mode & 0o777), ("nobody", 0o660))
