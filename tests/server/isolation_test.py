"""Nothing of one request is visible to the next, in the same worker."""

import os
import shutil
import time

from servers import EVAL, Case, running_code

LIBRARY = """<?php
class Counter { static $count = 0; static function next() { static $n = 0; return ++$n; } }
class Settings { const LIMIT = LIMIT; }
function counter() { static $n = 0; return ++$n; }
"""

# What a request changes, and code whose output would show it.
CHANGES = {
    "globals": (
        "$GLOBALS['g'] = 1; $_SERVER['S'] = $_ENV['E'] = $_POST['p'] = 1;",
        "var_dump(isset($g), isset($_SERVER['S']), isset($_ENV['E']), $_POST);",
    ),
    "statics": (
        "Counter::$count = 5; Counter::next(); counter();",
        "echo Counter::$count, Counter::next(), counter();",
    ),
    "constants": (
        "define('LIMIT', 1); echo Settings::LIMIT;",
        "var_dump(defined('LIMIT')); define('LIMIT', 2); echo Settings::LIMIT;",
    ),
    "declarations": (
        "class A {} function f() {} class_alias('Counter', 'B');",
        "var_dump(class_exists('A'), function_exists('f'), class_exists('B'));",
    ),
    "included files": ("require_once 'other.php';", "require_once 'other.php'; echo count(get_included_files());"),
    "autoloaders": (
        "spl_autoload_register(fn () => print 'leak');",
        "class_exists('A'); var_dump(spl_autoload_functions());",
    ),
    "shutdown functions": (
        "register_shutdown_function(fn () => exit); register_shutdown_function(fn () => print 'leak');",
        "",
    ),
    "error handlers": (
        "set_error_handler(fn () => print 'leak'); set_exception_handler(fn () => print 'leak');",
        "echo $x; f();",
    ),
    "last errors": (
        "echo $x; json_decode('{'); @preg_match('/a/u', \"\\xff\");",
        "var_dump(error_get_last(), json_last_error(), preg_last_error());",
    ),
    "ini": (
        "ini_set('precision', 3); error_reporting(0); ini_set('memory_limit', '3M'); set_include_path('/x'); ini_set('open_basedir', '/x');",
        "echo M_PI, error_reporting(), get_include_path(), strlen(str_repeat('x', 9999999)), is_dir('/');",
    ),
    "time zone": ("date_default_timezone_set('Asia/Tokyo');", "echo date('c', 0);"),
    "time zone setting": ("ini_set('date.timezone', 'Asia/Tokyo');", "echo date('c', 0);"),
    "random seed": ("mt_srand(1); srand(1);", "var_dump(mt_rand() == 895547922);"),
    "stream wrappers": (
        "stream_wrapper_register('mine', 'Counter'); stream_wrapper_unregister('file'); stream_filter_register('mine', 'Counter');",
        "print_r(stream_get_wrappers()); print_r(stream_get_filters());",
    ),
    "stream context": (
        "stream_context_set_default(['a' => ['b' => 1]]);",
        "print_r(stream_context_get_options(stream_context_get_default()));",
    ),
    "output": (
        "ob_start(null, 0, 0); output_add_rewrite_var('a', 'b'); header_register_callback(fn () => header('A: b'));",
        "echo ob_get_level(), '<form></form>';",
    ),
    "headers": (
        "header('A: b', true, 404); setcookie('a', 'b');",
        "print_r(headers_list()); echo http_response_code();",
    ),
    "session": (
        "session_save_path('.'); session_name('n'); session_start(); $_SESSION['a'] = 1;",
        "var_dump(session_status(), session_id(), session_name(), isset($_SESSION), defined('SID'));",
    ),
    "ids": (
        "$a = new stdClass; $a->a = $a; $f = tmpfile();",
        "var_dump(new stdClass, count(get_resources('stream')));",
    ),
    "library state": (
        "strtok('a b', ' '); mb_internal_encoding('ASCII'); bcscale(5); libxml_use_internal_errors(true); gc_disable();",
        "var_dump(strtok(' '), mb_internal_encoding(), bcscale(), libxml_use_internal_errors(), gc_enabled());",
    ),
    "locale": ("setlocale(LC_ALL, 'C.UTF-8');", "echo setlocale(LC_ALL, 0);"),
    "environment": (
        "putenv('NEW=1'); putenv('PATH=/x'); putenv('PATH=/y'); putenv('TUSK');",
        "var_dump(getenv('NEW'), getenv('PATH'), getenv('TUSK'), shell_exec('echo $NEW'));",
    ),
    "working directory": ("chdir('/');", "echo getcwd();"),
    "umask": ("umask(0777);", "echo umask();"),
    "limits": (
        "posix_setrlimit(POSIX_RLIMIT_NOFILE, 50, posix_getrlimit(POSIX_RLIMIT_NOFILE)[1]);",
        "print_r(posix_getrlimit());",
    ),
    "signals": (
        "pcntl_signal(SIGUSR1, SIG_IGN); pcntl_signal(SIGPIPE, 'counter'); pcntl_alarm(99); pcntl_sigprocmask(SIG_BLOCK, [SIGTERM]); posix_kill(getmypid(), SIGTERM);",
        "echo pcntl_alarm(0); print_r(preg_grep('/^Sig(Blk|Ign)/', file('/proc/self/status')));",
    ),
    "locks": (
        "$f = fopen('lock', 'c'); flock($f, LOCK_EX); $o = new stdClass; $o->o = [$o, $f];",
        "var_dump(flock(fopen('lock', 'c'), LOCK_EX | LOCK_NB));",
    ),
    "transactions": (
        "Counter::$count = $db = new PDO('sqlite:db'); $db->exec('BEGIN EXCLUSIVE; CREATE TABLE t (a)');",
        "var_dump((new PDO('sqlite:db', options: [PDO::ATTR_TIMEOUT => 0]))->exec('CREATE TABLE t (a); DROP TABLE t'));",
    ),
    "persistent transactions": (
        "$db = new PDO('sqlite:db', options: [PDO::ATTR_PERSISTENT => true]); $db->beginTransaction();",
        "var_dump((new PDO('sqlite:db', options: [PDO::ATTR_PERSISTENT => true]))->inTransaction());",
    ),
}


class Isolation(Case):
    def check_each_change(self, ending: str, *options: str) -> None:
        self.write("library.php", LIBRARY)
        self.write("other.php", "other")
        self.serve(*options)
        worker = self.evaluate("echo getmypid();")
        for name, (change, probe) in CHANGES.items():
            with self.subTest(name):
                before = self.get(running_code(f"require 'library.php'; {probe}"))
                self.assertIn("changed", self.evaluate(f"require 'library.php'; {change} echo 'changed'; {ending}"))
                after = self.get(running_code(f"require 'library.php'; {probe}"))
                self.assertEqual((after.text, after.status, after.header("A")), (before.text, 200, None))
        self.assertEqual(self.evaluate("echo getmypid();"), worker)

    def test_after_a_normal_end(self) -> None:
        self.check_each_change("")

    def test_after_a_fatal_error(self) -> None:
        self.check_each_change("eval('class Counter {}');")

    def test_in_machine_code(self) -> None:
        self.check_each_change("", "-dtusk.jit=eager")

    def test_a_change_that_cannot_be_undone_ends_the_worker(self) -> None:
        self.serve()
        before = self.evaluate("echo pcntl_getpriority(); proc_nice(1);")
        self.assertEqual(self.evaluate("echo pcntl_getpriority();"), before)

    def test_a_forked_script_neither_answers_nor_serves(self) -> None:
        self.serve()
        self.assertEqual(
            self.evaluate("if (!pcntl_fork()) exit('child'); pcntl_wait($status); echo 'parent';"), "parent"
        )

    def test_a_script_passes_on_no_descriptor_of_the_server(self) -> None:
        self.serve()
        self.assertNotIn("socket", self.evaluate("echo shell_exec('ls -l /proc/self/fd');"))

    def test_an_edit_takes_effect_on_the_next_request(self) -> None:
        self.serve()
        # A file that has settled is known by its status, and a new one by its contents.
        self.write("a.php", "<?php class A { const V = 0; } echo A::V;")
        os.utime(self.root / "a.php", (1e9, 1e9))
        time.sleep(3)
        self.assertEqual([self.get("/a.php").text for _ in range(2)], ["0", "0"])
        for version in "123":
            # The same size and time, as a careless cache would compare them.
            os.utime(self.write("a.php", f"<?php class A {{ const V = {version}; }} echo A::V;"), (1e9, 1e9))
            self.assertEqual(self.get("/a.php").text, version)
        (self.root / "a.php").unlink()
        self.assertEqual(self.get("/a.php").status, 404)

    def test_a_root_that_is_removed_and_made_again_is_seen_afresh(self) -> None:
        self.serve()
        code = f"echo (int) file_exists('{self.root}/new'), (int) file_exists('new');"
        self.assertEqual({self.evaluate(code) for _ in range(4)}, {"00"})
        # The kernel holds back a folder's own report while a process uses it.
        self.addCleanup(os.close, os.open(self.root, os.O_RDONLY))
        shutil.rmtree(self.root)
        self.write("eval.php", EVAL)
        self.write("new", "")
        self.assertEqual(self.evaluate(code), "11")
