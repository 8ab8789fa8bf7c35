"""The php-* commands. GDB shows each class's docstring as its help."""

import itertools
import re
from collections.abc import Iterator

import gdb

from .frames import Frame, frames
from .memory import at, span, view
from .tree import describe_node
from .values import describe

GENERATE_SCRIPT = "'tusk::compiler::CodeGenerator::generate_script(tusk::ast::Block const&)'"


def number(argument: str, default: int) -> int:
    if argument and not argument.isdigit():
        raise gdb.GdbError(f"Expected a number, not {argument}.")
    return int(argument or default)


def frame_at(index: int) -> Frame:
    frame = next(itertools.islice(frames(), index, None), None)
    if frame is None:
        raise gdb.GdbError(f"There is no PHP frame {index}.")
    return frame


def print_variables(frame: Frame) -> None:
    if frame.is_in_machine_code:
        raise gdb.GdbError("Machine code keeps its variables in registers; run with -d tusk.jit=off.")
    for name, value in frame.variables():
        print(f"${name} = {describe(value)}")


def register_argument(name: str, kind: str) -> gdb.Value:
    """At a function's first instruction."""
    return at(kind, int(gdb.newest_frame().read_register(name)))


class Backtrace(gdb.Command):
    """Print the PHP call stack: php-backtrace [MOST FRAMES]"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        for index, frame in enumerate(itertools.islice(frames(), number(argument, 200))):
            print(f"#{index} {frame.summary()}")


class Locals(gdb.Command):
    """Print the variables of a PHP frame, or a builtin's arguments: php-locals [FRAME NUMBER]"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        print_variables(frame_at(number(argument, 0)))


class Instruction(gdb.Command):
    """Print the instruction that a PHP frame is at: php-instruction [FRAME NUMBER]"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        print(frame_at(number(argument, 0)).running() or "That frame runs no bytecode.")


class Variable(gdb.Function):
    """The tusk::Value of a PHP variable in the innermost frame that has it: $php("name")"""

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        wanted = arguments[0].string().removeprefix("$")
        for frame in frames():
            if (value := dict(frame.variables()).get(wanted)) is not None:
                return value
        raise gdb.GdbError(f"No frame has ${wanted}.")


class BuiltinBreakpoint(gdb.Breakpoint):
    def stop(self) -> bool:
        frame = Frame(register_argument("rdi", "Frame"))
        print(frame.summary())
        print_variables(frame)
        return True


class CompilerBreakpoint(gdb.Breakpoint):
    def stop(self) -> bool:
        # The declarations of builtins are compiled too.
        file = register_argument("rdi", "compiler::CodeGenerator")["file_"].referenced_value()
        if int(file["options"].referenced_value()["builtin"]):
            return False
        root = register_argument("rsi", "ast::Block")
        gdb.set_convenience_variable("ast", root.address)
        print(describe_node(root))
        return True


def builtins(table: str) -> Iterator[gdb.Value]:
    return span(at("BuiltinTables", int(gdb.parse_and_eval("(long) &'tusk::ext::builtin_tables()::kTables'")))[table])


class Break(gdb.Command):
    """Stop in a builtin and print its arguments: php-break FUNCTION, or php-break CLASS::METHOD"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        wanted = argument.lower().removeprefix("\\")
        owner, _, method = wanted.partition("::")
        row = next((row for row in builtins("classes" if method else "functions") if view(row["key"]) == owner), None)
        if row is not None:
            # A class has an entry for each method, in the order of its declaration.
            methods = re.findall(r"\bfunction &?(\w+)", view(row["source"]).lower())
            for name, entry in zip(methods, span(row["entries"]), strict=False):
                if int(entry) and (not method or name == method):
                    BuiltinBreakpoint(f"*{int(entry):#x}")
                    return
        raise gdb.GdbError(f'There is no builtin "{argument}".')


class BreakOnCompile(gdb.Command):
    """Stop when a script has been parsed, print its syntax tree, and set $ast to it: php-break-ast"""

    def invoke(self, argument: str, from_tty: bool) -> None:
        CompilerBreakpoint(f"*{GENERATE_SCRIPT}")


def register() -> None:
    Backtrace("php-backtrace", gdb.COMMAND_STACK)
    Locals("php-locals", gdb.COMMAND_STACK)
    Instruction("php-instruction", gdb.COMMAND_STACK)
    Break("php-break", gdb.COMMAND_BREAKPOINTS)
    BreakOnCompile("php-break-ast", gdb.COMMAND_BREAKPOINTS)
    Variable("php")
