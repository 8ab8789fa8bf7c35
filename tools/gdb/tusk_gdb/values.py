"""PHP values, classes and instructions as text."""

import itertools
import json
import struct
from collections.abc import Iterable, Iterator

import gdb

from .memory import address_of, at, enum_name, name_of, text, type_of, vector, vector_at

DEEPEST = 3
MOST_ELEMENTS = 32
LONGEST_STRING = 200


def type_name(value: gdb.Value) -> str:
    return enum_name(gdb.Value(int(value["tag_"]) & 0xFF).cast(type_of("Type")))


def describe(value: gdb.Value, depth: int = 0) -> str:
    """A tusk::Value."""
    kind, payload = type_name(value), int(value["payload_"])
    match kind:
        case "Int":
            return f"int({struct.unpack('q', struct.pack('Q', payload))[0]})"
        case "Float":
            return f"float({struct.unpack('d', struct.pack('Q', payload))[0]})"
        case "String":
            return describe_string(at(kind, payload))
        case "Array":
            return describe_array(at(kind, payload), depth)
        case "Object":
            return describe_object(at(kind, payload), depth)
        case "Reference":
            return "&" + describe(at(kind, payload)["value"], depth)
        case "Resource":
            # The payload points at the count, which follows the virtual table.
            return f"resource({int(at(kind, payload - 8)['id_'])})"
        case "Pointer":
            return f"pointer({payload:#x})"
    return kind.lower()


def quote(string: gdb.Value) -> str:
    is_cut = int(string["size_"]) > LONGEST_STRING
    return json.dumps(text(string, LONGEST_STRING), ensure_ascii=False) + ("..." if is_cut else "")


def describe_string(string: gdb.Value) -> str:
    return f"string({int(string['size_'])}) {quote(string)}"


def braced(items: Iterable[str], depth: int) -> str:
    if depth >= DEEPEST:
        return "{...}"
    shown = list(itertools.islice(items, MOST_ELEMENTS + 1))
    return "{" + ", ".join(shown[:MOST_ELEMENTS] + ["..."] * (len(shown) > MOST_ELEMENTS)) + "}"


def elements(array: gdb.Value, depth: int) -> Iterator[str]:
    keys, entry_type = int(array["keys_"]), type_of("KeyTable::Entry")
    for position in range(int(array["used_"])):
        value = array["values_"][position]
        if type_name(value) == "Undefined":
            continue
        key = str(position)
        if keys:
            entry = at("KeyTable::Entry", keys + type_of("KeyTable").sizeof + position * entry_type.sizeof)
            key = quote(entry["string"].dereference()) if int(entry["bits"]) >> 31 else str(int(entry["index"]))
        yield f"{key} => {describe(value, depth + 1)}"


def describe_array(array: gdb.Value, depth: int = 0) -> str:
    return f"array({int(array['size_'])}) {braced(elements(array, depth), depth)}"


def properties(instance: gdb.Value, depth: int) -> Iterator[str]:
    cls = instance["class_"].dereference()
    first = address_of(instance) + int(cls["slots_offset"])
    for index, declared in enumerate(vector(cls["slots"])):
        yield f"{name_of(declared)}: {describe(at('Value', first + index * type_of('Value').sizeof), depth + 1)}"
    if int(dynamic := instance["dynamic_"]["pointer_"]):
        yield from elements(dynamic.dereference(), depth)


def describe_object(instance: gdb.Value, depth: int = 0) -> str:
    cls = instance["class_"]
    name = name_of(cls) if int(cls["name"]) else "internal"
    return f"object({name})#{int(instance['id_'])} {braced(properties(instance, depth), depth)}"


def describe_class(cls: gdb.Value) -> str:
    parent = f" extends {name_of(cls['parent'])}" if int(cls["parent"]) else ""
    slots = (
        f"{enum_name(slot['visibility']).lower()} {name_of(slot['owner'])}::${name_of(slot)}"
        for slot in vector(cls["slots"])
    )
    return f"{enum_name(cls['kind']).lower()} {name_of(cls)}{parent} {braced(slots, 0)}"


def function_name(function: gdb.Value) -> str:
    if not int(function["name"]):
        return "{script}"
    return f"{name_of(function['scope'])}::{name_of(function)}" if int(function["scope"]) else name_of(function)


def describe_operand(operand: gdb.Value, body: gdb.Value | None) -> str:
    kind, index = enum_name(operand["kind"]), int(operand["index"])
    if body is not None and kind == "Constant":
        return describe(vector_at(body["constants"], index), DEEPEST - 1)
    if body is not None and kind == "Variable" and int(name := vector_at(body["variables"], index)):
        return "$" + text(name.dereference())
    forms = {"None": "_", "Temporary": f"t{index}", "Held": f"t{index}?", "This": "$this", "Number": f"#{index}"}
    return forms.get(kind, f"{kind.lower()}{index}")


def describe_instruction(instruction: gdb.Value, body: gdb.Value | None = None) -> str:
    """With its tusk::Body, variables have names and constants have values."""
    result, *operands = (describe_operand(instruction[name], body) for name in "abcd")
    while operands and operands[-1] == "_":
        operands.pop()
    target = int(instruction["target"])
    words = [
        f"{result} =" if result != "_" else "",
        "not" if instruction["negated"] else "",
        enum_name(instruction["op"]),
        ", ".join(operands),
        f"-> {target}" if target != 0xFFFFFFFF else "",
    ]
    return " ".join(filter(None, words))
