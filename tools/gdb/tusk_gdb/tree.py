"""The syntax tree. Children and details are found from the fields of each node's type."""

from collections.abc import Iterator

import gdb

from .memory import address_of, at, enum_name, span, view

MOST_NODES = 2000
UNSHOWN = {"doc_comment", "end_line", "first_line"}


def fields(value: gdb.Value) -> Iterator[tuple[str, gdb.Value]]:
    """Those of a node, without the ones that all nodes have."""
    for field in value.type.strip_typedefs().fields():
        if not hasattr(field, "bitpos") or "NodeOf" in str(field.type) or field.name in UNSHOWN:
            continue
        if field.is_base_class or str(field.type) == "tusk::ast::Arguments":
            yield from fields(value[field])
        else:
            yield str(field.name), value[field]


def detail(name: str, value: gdb.Value) -> str:
    kind = value.type.strip_typedefs()
    if "basic_string_view" in str(kind):
        return f"{name}={view(value)!r}" if view(value) or name == "value" else ""
    if kind.code == gdb.TYPE_CODE_ENUM:
        return "" if enum_name(value) == "None" else enum_name(value)
    if kind.code == gdb.TYPE_CODE_BOOL:
        return name if value else ""
    if name == "value":
        return str(value)
    return f"{name}={int(value)}" if value else ""


def describe_node(root: gdb.Value) -> str:
    """A tusk::ast::Node and all below it, one on each line."""
    lines: list[str] = []
    waiting = [(address_of(root), "", 0)]
    while waiting and len(lines) < MOST_NODES:
        address, role, depth = waiting.pop()
        node = at("ast::Node", address)
        kind = enum_name(node["kind"])
        words, children = [role, kind], []
        for name, value in fields(at(f"ast::{kind}", address)):
            if value.type.strip_typedefs().code == gdb.TYPE_CODE_PTR:
                children.append((int(value), f"{name}:", depth + 1))
            elif str(value.type.strip_typedefs()).startswith("std::span"):
                children += [(int(child), "", depth + 1) for child in span(value)]
            else:
                words.append(detail(name, value))
        lines.append("  " * depth + " ".join(filter(None, words)) + f" @{int(node['line'])}")
        waiting += [child for child in reversed(children) if child[0]]
    return "\n".join(lines + ["..."] * bool(waiting))
