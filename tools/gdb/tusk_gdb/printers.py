"""`print` for the engine's types, and for pointers to them."""

from collections.abc import Callable

import gdb

from . import values
from .frames import Frame
from .tree import describe_node

DESCRIBERS: dict[str, Callable[[gdb.Value], str]] = {
    "tusk::Value": values.describe,
    "tusk::String": values.describe_string,
    "tusk::Array": values.describe_array,
    "tusk::Object": values.describe_object,
    "tusk::Class": values.describe_class,
    "tusk::Function": values.function_name,
    "tusk::Instruction": values.describe_instruction,
    "tusk::Frame": lambda header: Frame(header).summary() if int(header["function"]) else "boundary",
    "tusk::ast::Node": describe_node,
}


class Printer:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


def describer_for(kind: gdb.Type) -> Callable[[gdb.Value], str] | None:
    if not (kind.tag or "").startswith("tusk::") or kind.code != gdb.TYPE_CODE_STRUCT:
        return None
    is_node = any("tusk::ast::NodeOf" in str(field.type) for field in kind.fields() if field.is_base_class)
    return describe_node if is_node else DESCRIBERS.get(str(kind.tag))


def find_printer(value: gdb.Value) -> Printer | None:
    kind, prefix = value.type.strip_typedefs(), ""
    try:
        if kind.code == gdb.TYPE_CODE_REF or (kind.code == gdb.TYPE_CODE_PTR and int(value)):
            prefix = f"{int(value):#x} " if kind.code == gdb.TYPE_CODE_PTR else ""
            kind = kind.target().strip_typedefs()
            if not describer_for(kind):
                return None
            value = value.referenced_value()
        describer = describer_for(kind)
        return Printer(prefix + describer(value)) if describer else None
    except gdb.error:
        # Damaged memory is best shown raw.
        return None


def register(owner: "gdb.Objfile | gdb.Progspace | None") -> None:
    if owner is not None:
        owner.pretty_printers.append(find_printer)
