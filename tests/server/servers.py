"""Servers on loopback and private sockets, and raw clients for them. CTest gives the binary in the variable TUSK."""

import contextlib
import http.client
import io
import os
import re
import socket
import struct
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

TUSK = os.path.abspath(os.environ.get("TUSK", "build/tusk"))
EVAL = '<?php eval($_GET["code"]);'
BEGIN, ABORT, END, PARAMS, STDIN, STDOUT, STDERR, GET_VALUES, VALUES, UNKNOWN = 1, 2, 3, 4, 5, 6, 7, 9, 10, 11

Address = int | Path


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the condition never held")
        time.sleep(0.005)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def connect(address: Address) -> socket.socket:
    client = socket.socket(socket.AF_UNIX if isinstance(address, Path) else socket.AF_INET)
    try:
        client.connect(str(address) if isinstance(address, Path) else ("127.0.0.1", address))
    except OSError:
        client.close()
        raise
    client.settimeout(30)
    return client


def is_listening(address: Address) -> bool:
    try:
        connect(address).close()
    except OSError:
        return False
    return True


@dataclass
class Server:
    process: "subprocess.Popen[bytes]"
    address: Address
    log_file: Path

    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    def workers(self) -> list[int]:
        pid = self.process.pid
        return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@contextlib.contextmanager
def running(command: list[str], address: Address, folder: Path, **environment: str) -> Iterator[Server]:
    """The server ends with the block, or with this process."""
    with tempfile.NamedTemporaryFile(dir=folder, suffix=".log") as log:
        process = subprocess.Popen(
            ["setpriv", "--pdeathsig", "TERM", *command],
            cwd=folder,
            env=os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin"} | environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        server = Server(process, address, Path(log.name))
        try:
            wait_until(lambda: process.poll() is not None or is_listening(address))
            assert process.poll() is None, server.log()
            yield server
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
                process.wait()


def nginx(folder: Path, root: Path, pool: Path, keeps_alive: bool = True) -> contextlib.AbstractContextManager[Server]:
    """In front of a pool, as docs/server.md sets it up."""
    port = free_port()
    temporary = " ".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    configuration = folder / f"nginx-{port}.conf"
    configuration.write_text(f"""
        daemon off; master_process off; pid {folder}/nginx-{port}.pid; error_log stderr;
        events {{ worker_connections 4096; }}
        http {{
            include /etc/nginx/mime.types; access_log off; keepalive_requests 1000000; {temporary}
            upstream pool {{ server unix:{pool}; {"keepalive 64;" if keeps_alive else ""} }}
            server {{
                listen 127.0.0.1:{port}; root {root}; index index.php; client_max_body_size 16m;
                location / {{ try_files $uri $uri/ /index.php$is_args$args; }}
                location ~ \\.php(/|$) {{
                    include /etc/nginx/fastcgi.conf;
                    fastcgi_param HTTP_HOST $http_host;
                    fastcgi_pass pool;
                    fastcgi_keep_conn {"on" if keeps_alive else "off"};
                }}
            }}
        }}""")
    return running(["nginx", "-e", "stderr", "-c", str(configuration)], port, folder)


@dataclass
class Response:
    status: int
    reason: str
    headers: list[tuple[str, str]]
    body: bytes
    errors: str = ""

    @property
    def text(self) -> str:
        return self.body.decode(errors="backslashreplace")

    def header(self, name: str) -> str | None:
        return next((value for key, value in self.headers if key.lower() == name.lower()), None)


def http_request(target: str, headers: str = "", body: bytes | None = None, method: str = "") -> bytes:
    """`headers` has one to a line."""
    lines = [f"{method or ('GET' if body is None else 'POST')} {target} HTTP/1.1", "Host: localhost"]
    lines += headers.splitlines() + ([] if body is None else [f"Content-Length: {len(body)}"])
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


def read_response(client: socket.socket, method: str = "GET") -> Response:
    response = http.client.HTTPResponse(client, method=method)
    response.begin()
    return Response(response.status, response.reason, response.getheaders(), response.read())


def read_all(client: socket.socket) -> bytes:
    return b"".join(iter(lambda: client.recv(1 << 16), b""))


def send(address: Address, request: bytes) -> Response:
    with connect(address) as client:
        client.sendall(request)
        return read_response(client, "HEAD" if request.startswith(b"HEAD") else "GET")


def running_code(code: str) -> str:
    """The target that has the script EVAL run `code`."""
    return "/eval.php?code=" + quote(code)


def record(kind: int, content: bytes = b"", number: int = 1) -> bytes:
    return struct.pack(">BBHHBx", 1, kind, number, len(content), 0) + content


def stream(kind: int, content: bytes) -> bytes:
    return b"".join(record(kind, content[at : at + 65535]) for at in range(0, len(content), 65535)) + record(kind)


def pairs(variables: dict[str, str]) -> bytes:
    def length(text: bytes) -> bytes:
        return bytes([len(text)]) if len(text) < 128 else struct.pack(">I", len(text) | 1 << 31)

    encoded = [(name.encode(), value.encode()) for name, value in variables.items()]
    return b"".join(length(name) + length(value) + name + value for name, value in encoded)


def fastcgi_request(root: Path, target: str, body: bytes = b"", keeps_alive: bool = False, **more: str) -> bytes:
    path, _, query = target.partition("?")
    variables = {
        "REQUEST_METHOD": "POST" if body else "GET",
        "REQUEST_URI": target,
        "DOCUMENT_ROOT": str(root),
        "SCRIPT_FILENAME": f"{root}{path}",
        "SCRIPT_NAME": path,
        "QUERY_STRING": query,
        "CONTENT_LENGTH": str(len(body)),
    }
    begin = record(BEGIN, struct.pack(">HB5x", 1, keeps_alive))
    return begin + stream(PARAMS, pairs(variables | more)) + stream(STDIN, body)


def read_record(client: socket.socket) -> tuple[int, bytes]:
    def read(size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (more := client.recv(size - len(data))):
                raise EOFError
            data += more
        return data

    kind, size, padding = struct.unpack(">xBxxHBx", read(8))
    return kind, read(size + padding)[:size]


def read_fastcgi_response(client: socket.socket) -> Response:
    streams = {STDOUT: io.BytesIO(), STDERR: io.BytesIO()}
    while (each := read_record(client))[0] != END:
        streams[each[0]].write(each[1])
    head, _, body = streams[STDOUT].getvalue().partition(b"\r\n\r\n")
    headers = re.findall(r"(?m)^([^:\n]*): *([^\r\n]*)", head.decode())
    status, _, reason = dict(headers).get("Status", "200 OK").partition(" ")
    return Response(int(status), reason, headers, body, streams[STDERR].getvalue().decode())


def send_fastcgi(address: Address, request: bytes) -> Response:
    with connect(address) as client:
        client.sendall(request)
        return read_fastcgi_response(client)


class Case(unittest.TestCase):
    """Has a document root with eval.php in it, and the last server that it started."""

    server: Server

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.folder / "root"
        self.write("eval.php", EVAL)

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def serve(self, *options: str, workers: int = 1) -> None:
        port = free_port()
        command = [TUSK, "-n", "-S", f"127.0.0.1:{port}", "-t", "root", f"--workers={workers}", *options]
        self.server = self.enterContext(running(command, port, self.folder))

    def serve_fastcgi(self, *options: str, workers: int = 1) -> Path:
        path = self.folder / "pool"
        command = [TUSK, "-n", "--fastcgi", str(path), f"--workers={workers}", *options]
        self.server = self.enterContext(running(command, path, self.folder))
        return path

    def connect(self, request: bytes = b"") -> socket.socket:
        client = self.enterContext(connect(self.server.address))
        client.sendall(request)
        return client

    def get(self, target: str, headers: str = "", body: bytes | None = None, method: str = "") -> Response:
        return send(self.server.address, http_request(target, headers, body, method))

    def evaluate(self, code: str) -> str:
        return self.get(running_code(code)).text

    def start_waiting(self, name: str) -> tuple[socket.socket, int]:
        """A request that runs until `release`, and its worker."""
        code = f"""file_put_contents('{name}.new', getmypid()); rename('{name}.new', '{name}');
                   while (!file_exists('released')) usleep(2000); echo 'done';"""
        client = self.connect(http_request(running_code(code)))
        wait_until((self.root / name).exists)
        return client, int((self.root / name).read_text())

    def release(self) -> None:
        self.write("released", "")
