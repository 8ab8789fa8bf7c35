"""Serves each page with Tusk, and with PHP and opcache behind nginx, checks that the pages are equal, and runs wrk.

It needs Debian's wrk, nginx, mariadb-server, php-fpm, php-mysql, wordpress, wordpress-theme-twentytwentythree,
php-laravel-framework, php-symfony-framework-bundle, php-symfony-twig-bundle and php-symfony-yaml.
"""

import argparse
import contextlib
import difflib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

from servers import TUSK, Server, free_port, http_request, nginx, running, send
from wordpress import copy_wordpress

SUBJECTS = ["hello", "symfony", "laravel", "wordpress"]
CONTENDERS = ["php", "php-jit", "tusk", "tusk-fastcgi"]
SETTINGS = ["-ddisplay_errors=0", "-dlog_errors=1", "-derror_reporting=22527", "-dinclude_path=.:/usr/share/php"]
OPCACHE = ["-dopcache.enable=1", "-dopcache.memory_consumption=256", "-dopcache.max_accelerated_files=20000"]
POOL = "[global]\nerror_log=/dev/stderr\n[www]\nlisten={socket}\npm=static\npm.max_children={workers}\n"
INSTALLATION = b"weblog_title=Blog&user_name=a&admin_password=b&admin_password2=b&admin_email=a@example.org"


@dataclass
class Result:
    rate: float
    median: float
    slowest_percent: float


class Options(argparse.Namespace):
    subjects: list[str]
    only: list[str]
    php_cgi: str
    php_fpm: str
    workers: int
    connections: int
    seconds: int
    rounds: int
    warm_up: int
    define: list[str]


def php_command(contender: str, subject: str, folder: Path, options: Options) -> list[str]:
    jit = (
        ["-dopcache.jit=tracing", "-dopcache.jit_buffer_size=128M"]
        if contender == "php-jit"
        else ["-dopcache.jit=disable"]
    )
    socket = folder / contender
    if subject != "wordpress":
        return [options.php_cgi, "-n", *SETTINGS, *OPCACHE, *jit, "-b", str(socket)]
    # The reference has no mysqli.
    configuration = folder / f"{contender}.conf"
    configuration.write_text(POOL.format(socket=socket, workers=options.workers))
    return [options.php_fpm, "-F", "-R", "-y", str(configuration), *SETTINGS, *OPCACHE, *jit]


@contextlib.contextmanager
def serving(contender: str, subject: str, folder: Path, options: Options) -> Iterator[Server]:
    root, socket = folder / "public", folder / contender
    tusk = [TUSK, "-n", *SETTINGS, *(f"-d{each}" for each in options.define), f"--workers={options.workers}"]
    if contender == "tusk":
        port = free_port()
        with running([*tusk, "-q", "-S", f"127.0.0.1:{port}", "-t", str(root)], port, folder) as server:
            yield server
        return
    is_tusk = contender == "tusk-fastcgi"
    command = [*tusk, "--fastcgi", str(socket)] if is_tusk else php_command(contender, subject, folder, options)
    pool = running(command, socket, folder, PHP_FCGI_CHILDREN=str(options.workers), PHP_FCGI_MAX_REQUESTS="0")
    # A kept connection would hold one of PHP's workers.
    with pool, nginx(folder, root, socket, keeps_alive=is_tusk) as server:
        yield server


def run_wrk(server: Server, seconds: int, options: Options) -> Result:
    load = ["-t1", f"-c{options.connections}", f"-d{seconds}", "--timeout=30", "--latency", "-HHost: localhost"]
    report = subprocess.check_output(["wrk", *load, f"http://127.0.0.1:{server.address}/"], text=True)
    fetch_page(server)  # waits for the requests that wrk has left behind
    if "Non-2xx" in report or "Socket errors" in report:
        sys.exit(f"Requests failed:\n{report}{server.log()[-2000:]}")

    def milliseconds(percent: int) -> float:
        number, unit = re.findall(rf"{percent}%\s+([\d.]+)(\w+)", report)[0]
        return float(number) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit]

    return Result(float(re.findall(r"Requests/sec:\s*([\d.]+)", report)[0]), milliseconds(50), milliseconds(99))


def fetch_page(server: Server) -> str:
    response = send(server.address, http_request("/"))
    if response.status != 200 or not response.body:
        sys.exit(f"The page has status {response.status}:\n{response.text[:2000]}{server.log()[-2000:]}")
    return response.text


def set_up(subject: str, folder: Path, options: Options) -> str:
    """Installs the application and lets it fill its caches. Gives the page that all must serve."""
    if subject == "wordpress":
        copy_wordpress(folder / "public", "http://localhost")
    else:
        shutil.copytree(Path(__file__).parent / subject, folder, dirs_exist_ok=True)
    with serving("php", subject, folder, options) as server:
        if subject == "wordpress":
            form = "Content-Type: application/x-www-form-urlencoded"
            send(server.address, http_request("/wp-admin/install.php?step=2", form, INSTALLATION))
        fetch_page(server)
        page = fetch_page(server)
    # Neither engine trusts a file that has just been written.
    time.sleep(3)
    return page


def middle_of(results: list[Result]) -> Result:
    return Result(*(statistics.median(figures) for figures in zip(*map(astuple, results), strict=True)))


def measure(subject: str, folder: Path, options: Options) -> None:
    expected = set_up(subject, folder, options)
    with contextlib.ExitStack() as stack:
        contenders = [each for each in CONTENDERS if each in options.only]
        servers = {each: stack.enter_context(serving(each, subject, folder, options)) for each in contenders}
        for server in servers.values() if options.warm_up else []:
            run_wrk(server, options.warm_up, options)
        # They take turns, so that a slow spell of the machine falls on all.
        rounds = [
            {each: run_wrk(server, options.seconds, options) for each, server in servers.items()}
            for _ in range(options.rounds)
        ]
        for contender, server in servers.items():
            if (page := fetch_page(server)) != expected:
                sys.exit(
                    "".join(difflib.unified_diff(expected.splitlines(True), page.splitlines(True), "php", contender))
                )
    results = {each: middle_of([turns[each] for turns in rounds]) for each in contenders}
    best_of_php = max((result.rate for each, result in results.items() if each.startswith("php")), default=0.0)
    for contender, result in results.items():
        ratio = f"{result.rate / best_of_php:.2f}" if best_of_php and contender.startswith("tusk") else ""
        print(
            f"{subject:10} {contender:13} {result.rate:10.1f} {result.median:8.2f} {result.slowest_percent:8.2f} {ratio:>9}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/web/run", description=__doc__)
    parser.add_argument("subjects", nargs="*", default=SUBJECTS, help=f"of {', '.join(SUBJECTS)}; all by default")
    parser.add_argument("--php-cgi", required=True, help="PHP 8.5's")
    parser.add_argument("--php-fpm", default="php-fpm8.2", help="for WordPress")
    parser.add_argument("--only", type=lambda text: text.split(","), default=CONTENDERS, help=",".join(CONTENDERS))
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--connections", type=int, default=16)
    parser.add_argument("--seconds", type=int, default=3, help="for each server in each round")
    parser.add_argument("--rounds", type=int, default=5, help="the medians of which are shown")
    parser.add_argument("--warm-up", type=int, default=8, help="in seconds")
    parser.add_argument("-d", "--define", action="append", default=[], help="a setting for Tusk")
    options = parser.parse_args(namespace=Options())
    print(f"{'page':10} {'server':13} {'requests/s':>10} {'50% ms':>8} {'99% ms':>8} {'over PHP':>9}")
    for subject in options.subjects:
        with tempfile.TemporaryDirectory() as folder:
            measure(subject, Path(folder), options)


if __name__ == "__main__":
    main()
