"""Sends the same requests to `php -S`, to `php-cgi` and to Tusk, and shows where the answers differ.

    python3 compare.py PHP PHP-CGI [--record]

With --record, PHP's answers become those that requests_test.py expects.
"""

import difflib
import gzip
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from servers import (
    EVAL,
    TUSK,
    Response,
    fastcgi_request,
    free_port,
    http_request,
    running,
    running_code,
    send,
    send_fastcgi,
)

EXPECTED = Path(__file__).parent / "expected"
SETTINGS = [
    "-n",
    *("-dpost_max_size=100000", "-dupload_max_filesize=50000", "-dmax_input_vars=10", "-dmax_file_uploads=6"),
    *("-ddisplay_errors=1", "-dlog_errors=0", "-dcgi.force_redirect=0", "-dsession.gc_probability=0"),
]
SHOW = "<?php echo json_encode({}, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE);"
PLACE = SHOW.format("[array_diff_key($_SERVER, ['SERVER_SOFTWARE' => 0]), getcwd(), getallheaders()]")
FILES = {
    "eval.php": EVAL,
    "input.php": SHOW.format("[$_GET, $_POST, $_COOKIE, $_FILES, $_REQUEST, strlen(file_get_contents('php://input'))]"),
    "index.php": PLACE,
    "sub/index.php": PLACE,
    "sub/page.php": PLACE,
}
FORM = "Content-Type: application/x-www-form-urlencoded"
MULTIPART = "Content-Type: multipart/form-data; boundary=B"


@dataclass
class Request:
    name: str
    target: str = "/input.php"
    headers: str = ""
    body: bytes | None = None
    method: str = ""
    is_http_only: bool = False


def parts(*each: tuple[str, str]) -> bytes:
    texts = [f"--B\r\nContent-Disposition: form-data; {about}\r\n\r\n{value}\r\n" for about, value in each]
    return "".join([*texts, "--B--\r\n"]).encode()


def upload(name: str, body: bytes, code: str = "", method: str = "") -> Request:
    return Request(name, running_code(code) if code else "/input.php", MULTIPART, body, method)


def script(name: str, code: str, headers: str = "", is_http_only: bool = False) -> Request:
    return Request(name, running_code(code), headers, is_http_only=is_http_only)


FILE = ('name=f; filename="a.txt"\r\nContent-Type: text/plain; charset=x', "abc")
TRY = "try {{ {} }} catch (Throwable $e) {{ echo get_class($e), ': ', $e->getMessage(); }}"
REQUESTS = [
    *(
        Request(f"path {path}", path, is_http_only=True)
        for path in (
            "/",
            "/sub",
            "/sub/",
            "/sub/x/y%20z?a=1",
            "/sub/page.php/a.b/",
            "/no.txt?",
            "//sub/./../sub/page.php",
        )
    ),
    Request("repeated header", "/", "X-A: 1\nX-A: 2\nProxy: p\nX-Empty:", is_http_only=True),
    Request("server of a post", "/", FORM, b"a=1", is_http_only=True),
    Request("query", "/input.php?a=1+2&b&c[]=%41&c[x][]=2&d.e%20f=3&[g]=4&h[=5&i=%zz&7=n"),
    Request("too many in the query", "/input.php?" + "a[]=1&" * 12),
    Request("cookies", headers="Cookie: a=1; a=2; b[]=1; b[]=2; c%20d=e+f%20g;  x ;=3; ._Host-a=4"),
    Request("too many cookies", headers="Cookie: " + "".join(f"a{i}=1;" for i in range(12))),
    Request("request order", "/input.php?a=g&b[x]=g", FORM + "\nCookie: b[y]=c", b"a=p&b[z]=p"),
    Request("odd form", headers=FORM + "; charset=utf-8", body=b"a=1\0b&c&=3&d%00e=f%00"),
    Request("too many fields", headers=FORM, body="".join(f"a{i}=1&" for i in range(14)).encode()),
    Request("form by PUT", headers=FORM, body=b"a=1", method="PUT"),
    Request("JSON", headers="Content-Type: application/json", body=b'{"a":1}'),
    Request("HEAD", method="HEAD"),
    Request(
        "input twice",
        running_code("$f = fopen('php://input', 'r'); fseek($f, 49998); echo fread($f, 9), md5_file('php://input');"),
        "Content-Type: a/b",
        b"0123456789" * 5000,
    ),
    upload("over post_max_size", parts(("name=a", "x" * 100000))),
    upload("fields", parts(("name=a.b", "1"), ('name="c[]"', "x\r\n"), ("name='c[]'", ""))),
    upload("bare line feeds", parts(("name=a", "1")).replace(b"\r\n", b"\n")),
    upload("files", parts(FILE, (r'name="g[x][]"; filename="d/e\\f\"g"', ""), ("filename=unnamed", "x"))),
    upload("no file chosen", parts(('name=e; filename=""\r\nContent-Type: a/b', ""))),
    upload("over upload_max_filesize", parts(("name=big; filename=b", "x" * 50001), FILE)),
    upload("over MAX_FILE_SIZE", parts(("name=MAX_FILE_SIZE", "2"), FILE)),
    upload("unpaired bracket", parts(('name="k[a"; filename=g', "x"), FILE)),
    upload("field cut short", parts(("name=a", "1"))[:-9]),
    upload("file cut short", parts(FILE)[:-9]),
    upload("no name", parts(("x=a", "1"))),
    upload("too many parts", parts(*[(f"name=a{i}", "1") for i in range(18)])),
    upload("too many files", parts(*[(f"name=a{i}; filename=x", "") for i in range(7)])),
    upload(
        "moving a file",
        parts(FILE),
        """$t = $_FILES['f']['tmp_name']; var_dump(is_uploaded_file($t), move_uploaded_file(__FILE__, 'x'),
           move_uploaded_file($t, 'moved'), is_uploaded_file($t), file_get_contents('moved'), fileperms('moved') & 0400);""",
    ),
    upload("request_parse_body", parts(("name=a", "1"), FILE), "echo json_encode(request_parse_body(), 64);", "PUT"),
    upload("its limits", parts(FILE), TRY.format("request_parse_body(['max_file_uploads' => 0]);"), "PUT"),
    Request("no boundary", headers="Content-Type: multipart/form-data", body=b"x"),
    script("no body to parse", TRY.format("request_parse_body();"), is_http_only=True),
    script("bad options", "".join(TRY.format(f"request_parse_body({o});") for o in ("[1]", "['a' => 1]"))),
    script(
        "filter_input",
        """$_GET = []; var_dump(filter_has_var(INPUT_GET, 'code'), filter_input(INPUT_COOKIE, 'n', FILTER_VALIDATE_INT),
           filter_input_array(INPUT_POST));""",
        "Cookie: n=5",
    ),
    script("basic", "echo $_SERVER['PHP_AUTH_USER'], ' ', $_SERVER['PHP_AUTH_PW'];", "Authorization: Basic YTpiOmM="),
    script("digest", "echo $_SERVER['PHP_AUTH_DIGEST'];", "Authorization: Digest a=b"),
    script(
        "headers",
        """header('X: 1'); header('x: 2', false); header('Y: 1'); header('y: 2'); header('Z: 1'); header_remove('z');
           header('Content-type: text/plain'); print_r(headers_list());""",
    ),
    script("header with a line feed", 'header("A: b\\nC: d");'),
    script("all removed", "header('A: b'); header_remove();"),
    script("default type", "ini_set('default_mimetype', 'text/x'); ini_set('default_charset', 'ISO-8859-1');"),
    script("own type", "header('Content-Type: application/json'); echo 1;"),
    script(
        "setting cookies",
        """setcookie('a', 'b c+', ['expires' => 5, 'path' => '/', 'domain' => 'localhost', 'secure' => 1,
           'httponly' => 1, 'samesite' => 'Lax', 'partitioned' => 1]); setcookie('d'); setrawcookie('e', '%');""",
    ),
    script("status line", "header('HTTP/1.1 404 Nope'); echo http_response_code();"),
    script("status line wins", "header('HTTP/1.1 404 Nope'); http_response_code(201);"),
    script("redirect", "header('HTTP/1.1 404 Nope'); header('Location: /a');"),
    script("permanent redirect", "header('Location: /a', true, 301);"),
    script("challenge", "header('WWW-Authenticate: Basic');"),
    script("Status header", "header('Status: 404 Gone fishing'); echo http_response_code();"),
    script("not modified", "http_response_code(304);"),
    *(script(f"status {code}", f"http_response_code({code});") for code in (299, 308, 413, 414, 416, 418, 422, 451)),
    script("too late", "echo 1; header('A: b'); setcookie('a'); http_response_code(500);"),
    script("flush sends the headers", "flush(); var_dump(headers_sent()); header('A: b');", is_http_only=True),
    script("header callback", "header_register_callback(fn () => header('N: ' . count(headers_list()))); echo 1;"),
    script("shown error", "echo $a['<b>']; f();"),
    script(
        "hidden error",
        "ini_set('display_errors', 0); register_shutdown_function(fn () => print(http_response_code())); f();",
    ),
    script("new session", "session_save_path('.'); session_start(); session_regenerate_id();"),
    script("old session", "session_save_path('.'); session_start(); echo session_id();", "Cookie: PHPSESSID=abc"),
    script("private session", "session_save_path('.'); session_cache_limiter('private'); session_start();"),
    script("ob_gzhandler", "ob_start('ob_gzhandler'); echo 'a';", "Accept-Encoding: gzip"),
    script("compression", "ini_set('zlib.output_compression', 1); echo 'a';", "Accept-Encoding: gzip"),
    script(
        "compression with a length",
        "ini_set('zlib.output_compression', 1); header('Content-Length: 1'); echo 'a';",
        "Accept-Encoding: gzip",
    ),
    script(
        "not a command",
        """var_dump(defined('STDIN'), isset($argv), ini_get('max_execution_time'), ini_get('html_errors'),
           ini_get('implicit_flush'), @fopen('php://fd/1', 'w'), connection_status());""",
    ),
]


def describe(request: Request, response: Response, root: Path) -> str:
    """Without what belongs to the connection, or differs from run to run."""
    if response.header("Content-Encoding") == "gzip":
        response.body = gzip.decompress(response.body)
    of_connection = ("Host", "Date", "Connection", "Content-Length", "Transfer-Encoding")
    headers = [f"{name}: {value}" for name, value in response.headers if name not in of_connection]
    text = "\n".join([f"=== {request.name}", f"{response.status} {response.reason}", *headers, "", response.text, ""])
    text = text.replace(str(root), "ROOT")
    varying = r'PHP/|_PORT":"|_TIME":|_FLOAT":|PHPSESSID=|Last-Modified: |tmp_name":(?:{"x":\[)?"(?=/)'
    return re.sub(rf"({varying})(?:[\w, :]+GMT|[\w./-]+)", r"\1*", text)


def answers(command: list[str], is_fastcgi: bool) -> str:
    """`command` lacks only the address."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name).resolve()
        for file, source in FILES.items():
            (root / file).parent.mkdir(exist_ok=True)
            (root / file).write_text(source)
        port = free_port()

        def ask(each: Request) -> Response:
            if not is_fastcgi:
                return send(port, http_request(each.target, each.headers, each.body, each.method))
            variables = {"REQUEST_METHOD": each.method} if each.method else {}
            for header, value in re.findall("(.*): (.*)", each.headers):
                variables[("" if header == "Content-Type" else "HTTP_") + header.upper().replace("-", "_")] = value
            return send_fastcgi(port, fastcgi_request(root, each.target, each.body or b"", False, **variables))

        with running([command[0], *SETTINGS, *command[1:], f"127.0.0.1:{port}"], port, root):
            return "".join(
                describe(each, ask(each), root) for each in REQUESTS if not (is_fastcgi and each.is_http_only)
            )


def tusks_answers(protocol: str) -> str:
    return answers([TUSK, "--workers=1", "-S" if protocol == "http" else "--fastcgi"], protocol == "fastcgi")


def main(php: str, php_cgi: str, *options: str) -> bool:
    are_equal = True
    for protocol, command in ("http", [php, "-S"]), ("fastcgi", [php_cgi, "-b"]):
        expected, actual = answers(command, protocol == "fastcgi"), tusks_answers(protocol)
        if "--record" in options:
            (EXPECTED / f"{protocol}.txt").write_text(expected)
        sys.stdout.writelines(
            difflib.unified_diff(expected.splitlines(True), actual.splitlines(True), protocol, "Tusk")
        )
        are_equal &= expected == actual
    return are_equal


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
