"""Static files, and what is never sent as one."""

import os

from servers import Case


class Files(Case):
    def test_a_file_has_its_type_and_length(self) -> None:
        large = os.urandom(5_000_000)
        self.write("a b.CSS", "p {}")
        self.write("docs/index.html", "index")
        self.write("large.bin", large)
        self.write("empty.txt", "")
        self.serve()
        self.assertEqual(self.get("/a%20b.CSS").header("Content-Type"), "text/css; charset=UTF-8")
        self.assertEqual([self.get(path).text for path in ("/docs/", "/empty.txt")], ["index", ""])
        self.assertTrue(self.get("/large.bin").body == large)
        self.assertEqual(self.get("/large.bin", method="HEAD").header("Content-Length"), "5000000")
        self.assertEqual(self.get("/large.bin", method="DELETE").status, 405)

    def test_ranges(self) -> None:
        self.write("a.txt", "0123456789")
        self.serve()
        for wanted, status, text, described in [
            ("2-4", 206, "234", "bytes 2-4/10"),
            ("7-", 206, "789", "bytes 7-9/10"),
            ("-2", 206, "89", "bytes 8-9/10"),
            ("8-99999999999999999999999", 206, "89", "bytes 8-9/10"),
            ("10-", 416, "<!doctype ", "bytes */10"),
            ("-0", 416, "<!doctype ", "bytes */10"),
            ("4-2", 200, "0123456789", None),
            ("0-1,3-4", 200, "0123456789", None),
        ]:
            response = self.get("/a.txt", f"Range: bytes={wanted}")
            self.assertEqual(
                (response.status, response.text[:10], response.header("Content-Range")), (status, text, described)
            )

    def test_conditions(self) -> None:
        os.utime(self.write("a.txt", "abc"), (1e9, 1e9))
        self.serve()
        tag, date, earlier = (
            self.get("/a.txt").header("ETag"),
            "Sun, 09 Sep 2001 01:46:40 GMT",
            "Sun, 09 Sep 2001 01:46:39 GMT",
        )
        for headers, status in [
            (f'If-None-Match: "x", W/{tag}', 304),
            (f"If-Modified-Since: {date}", 304),
            (f"If-Modified-Since: {earlier}", 200),
            (f'If-None-Match: "x"\nIf-Modified-Since: {date}', 200),
            ('If-Match: "x"', 412),
            (f"If-Unmodified-Since: {earlier}", 412),
            (f"Range: bytes=1-\nIf-Range: {tag}", 206),
            ('Range: bytes=1-\nIf-Range: "x"', 200),
        ]:
            self.assertEqual(self.get("/a.txt", headers).status, status, headers)

    def test_secrets_are_never_sent(self) -> None:
        names = [
            ".env",
            ".git/config",
            "a/.b.txt",
            ".well-known/.x",
            "a.phtml",
            "a.php5",
            "a.php~",
            "a.PHP.bak",
            "a.inc",
        ]
        for name in [*names, "../outside.txt", "../root2/a.txt"]:
            self.write(name, "secret")
        self.write("code.php", "<?php // secret")
        links = {"out.txt": "../outside.txt", "up": "..", "env.txt": ".env", "code.txt": "code.php", "two": "../root2"}
        for name, target in links.items():
            (self.root / name).symlink_to(target)
        os.mkfifo(self.root / "pipe")
        self.serve()
        tricks = ["../outside.txt", "%2e%2e/outside.txt", "a/..%2f..%2foutside.txt", "%2eenv", "a/../.env", ".env/x"]
        for path in [
            *names,
            *tricks,
            "out.txt",
            "up/outside.txt",
            "env.txt",
            "code.txt",
            "two/a.txt",
            "code.php.",
            "pipe",
        ]:
            self.assertEqual(self.get("/" + path).status, 404, path)
        self.assertEqual([self.get(path).text for path in ("/code.php/", "/code.ph%70", "/code.php/a.txt")], [""] * 3)

    def test_what_only_looks_secret_is_sent(self) -> None:
        names = [".well-known/acme-challenge/token", "highlight.php.js", "include.txt"]
        for name in names:
            self.write(name, "public")
        (self.root / "link.txt").symlink_to(self.root / "include.txt")
        self.serve()
        self.assertEqual({self.get("/" + name).text for name in [*names, "link.txt"]}, {"public"})

    def test_links_out_of_the_root_can_be_allowed(self) -> None:
        (self.root / "storage").symlink_to(self.write("../storage/a.txt", "public").parent)
        self.serve("--follow-symlinks")
        self.assertEqual(self.get("/storage/a.txt").text, "public")
