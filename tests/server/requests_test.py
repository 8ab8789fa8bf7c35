"""Scripts see requests, and clients see responses, as with PHP. compare.py has the requests and records the answers."""

import unittest

from compare import EXPECTED, tusks_answers


class Requests(unittest.TestCase):
    maxDiff = None

    def test_answers_as_phps_server_does(self) -> None:
        self.assertEqual((EXPECTED / "http.txt").read_text(), tusks_answers("http"))

    def test_answers_as_php_cgi_does(self) -> None:
        self.assertEqual((EXPECTED / "fastcgi.txt").read_text(), tusks_answers("fastcgi"))
