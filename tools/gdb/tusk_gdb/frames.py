"""The PHP call stack."""

from collections.abc import Iterator
from dataclasses import dataclass

import gdb

from .memory import address_of, at, engine, name_of, text, type_of, vector, vector_at
from .values import DEEPEST, describe, describe_instruction, function_name, type_name


@dataclass
class Frame:
    header: gdb.Value
    # Machine code keeps its variables and its position in registers.
    is_in_machine_code: bool = False

    @property
    def function(self) -> gdb.Value:
        return self.header["function"].dereference()

    @property
    def is_builtin(self) -> bool:
        return not int(self.function["body"])

    def variable(self, index: int) -> gdb.Value:
        return at("Value", address_of(self.header) + type_of("Frame").sizeof + index * type_of("Value").sizeof)

    def variables(self) -> Iterator[tuple[str, gdb.Value]]:
        if int(self.function["scope"]) and type_name(self.header["self"]) == "Object":
            yield "this", self.header["self"]
        if not self.is_builtin:
            for index, name in enumerate(vector(self.function["body"]["variables"])):
                if int(name):
                    yield text(name.dereference()), self.variable(index)
            return
        names = [name_of(parameter) for parameter in vector(self.function["parameters"])]
        declared = int(self.function["parameter_count"])
        for index in range(max(int(self.header["argument_count"]), declared)):
            yield names[index] if index < declared else f"{names[-1]}[{index - declared}]", self.variable(index)

    def instruction(self) -> gdb.Value | None:
        """As of the last call or slow path; see Frame::position()."""
        if self.is_builtin or self.is_in_machine_code:
            return None
        code, pc = self.function["body"]["code"], self.header["pc"]
        size = int(code["_M_impl"]["_M_finish"] - code["_M_impl"]["_M_start"])
        position = (int(pc) - int(self.function["entry"])) // type_of("Cell").sizeof
        if not 0 <= position < size:
            position = int(pc["b"])
        return vector_at(code, position) if 0 <= position < size else None

    def summary(self) -> str:
        count = int(self.header["argument_count"])
        if not self.is_builtin:
            count = min(count, int(self.function["parameter_count"]))
        arguments = ", ".join(describe(self.variable(index), DEEPEST) for index in range(count))
        call = f"{function_name(self.function)}({'...' if self.is_in_machine_code else arguments})"
        file = self.function["origin"]["file"]
        if self.is_builtin or not int(file):
            return f"{call} [builtin]"
        instruction = self.instruction()
        line = int((self.function["origin"] if instruction is None else instruction)["line"])
        return f"{call} at {text(file.dereference())}:{line}" + " [machine code]" * self.is_in_machine_code

    def running(self) -> str:
        instruction = self.instruction()
        return "" if instruction is None else describe_instruction(instruction, self.function["body"])


def innermost(vm: gdb.Value) -> Frame:
    """Machine code has no symbols, and keeps its outermost function's frame in rbx."""
    native = gdb.newest_frame()
    if native.name() is None and gdb.solib_name(int(native.pc())) is None:
        address = int(native.read_register("rbx"))
        if int(vm["stack"]["bottom_"]) <= address <= int(vm["stack"]["limit_"]):
            return Frame(at("Frame", address), is_in_machine_code=True)
    return Frame(vm["frame"].dereference())


def frames() -> Iterator[Frame]:
    """From the innermost, and on through the frames that resumed each fiber."""
    vm = engine()
    resumers = list(vector(vm["fiber_resumers"]))
    frame = innermost(vm)
    while True:
        if int(frame.header["function"]):
            yield frame
        if distance := int(frame.header["caller_distance"]):
            frame = Frame(at("Frame", address_of(frame.header) - distance))
        elif resumers:
            frame = Frame(resumers.pop().dereference())
        else:
            return
