"""The GDB scripts, loaded as GDB loads them with the binary."""

import os

from support import TUSK, Case, run

NESTED = """<?php
class Point { public $x = 1.5; private array $tags = ['a' => [true], 7 => null]; }
function show(Point $point, $count) {
    $alias = &$count;
    var_dump($point);
}
new Fiber(fn() => show(new Point, -2))->start();
"""
POINT = 'object(Point)#3 {x: float(1.5), tags: array(2) {"a" => array(1) {0 => true}, 7 => null}}'


def debug(commands: list[str], *arguments: str) -> str:
    trusted = os.path.dirname(TUSK)
    options = ["-batch", "-nx", "-iex", "set debuginfod enabled off", "-iex", f"add-auto-load-safe-path {trusted}"]
    return run("gdb", *options, *(word for command in commands for word in ("-ex", command)), *arguments)


class Gdb(Case):
    def test_stops_in_print_r_and_prints_its_argument(self) -> None:
        script = self.script("<?php $x = 123; print_r($x); $x = 'abcdef'; print_r($x);")
        commands = ["php-break print_r", "run", "continue", 'print $php("x")']
        self.assertRegex(
            debug(commands, "--args", TUSK, str(script)),
            r'(?s)\$value = int\(123\).*\$value = string\(6\) "abcdef".*\$1 = string\(6\) "abcdef"',
        )

    def test_prints_the_syntax_tree(self) -> None:
        output = debug(["php-break-ast", "run"], "--args", TUSK, str(self.script("<?php $b = $a + $b + $c;")))
        expected = """Block @1
  ExpressionStatement @1
    expression: Assign @1
      target: Variable name='b' @1
      value: Binary Add @1
        left: Binary Add @1
          left: Variable name='a' @1
          right: Variable name='b' @1
        right: Variable name='c' @1
"""
        self.assertIn(expected, output)

    def test_reads_a_core_file(self) -> None:
        script, core = self.script(NESTED), self.folder / "core"
        debug(["php-break var_dump", "run", f"generate-core-file {core}"], "--args", TUSK, str(script))
        point = '(tusk::Object*) $php("point").payload_'
        commands = ["php-backtrace", "php-locals 1", "php-instruction 1", f"print *({point})->class_"]
        output = debug(commands, TUSK, str(core))
        self.assertIn(f"#1 show(object(Point)#3 {{...}}, &int(-2)) at {script}:5", output)
        self.assertIn(f"#3 Fiber::start() [builtin]\n#4 {{script}}() at {script}:7", output)
        self.assertIn(f"$point = {POINT}\n$count = &int(-2)\n$alias = &int(-2)\nCallFunction t0", output)
        self.assertIn("class Point {public Point::$x, private Point::$tags}", output)

    def test_finds_the_frame_of_machine_code(self) -> None:
        script = self.script("<?php function spin() { for ($i = 0;; ++$i); }\nspin();")
        commands = ["handle SIGPROF stop", "run", "php-backtrace"]
        output = debug(commands, "--args", TUSK, "-d", "max_execution_time=1", str(script))
        self.assertIn(f"#0 spin(...) at {script}:1 [machine code]\n#1 {{script}}() at {script}:2", output)
