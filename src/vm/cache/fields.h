// The fields that the compiler sets, listed once for both packing and unpacking. What linking and running set is not
// here.
#pragma once

#include "runtime/unit.h"

namespace tusk::vm::cache {

void fields(auto& io, Origin& it) { io(it.file, it.line, it.end_line, it.doc_comment); }
void fields(auto& io, TypeDecl& it) { io(it.mask, it.classes); }
void fields(auto& io, Attribute::Argument& it) { io(it.name, it.value); }
void fields(auto& io, Attribute& it) { io(it.name, it.arguments, it.line, it.strict_types, it.delayed_error); }

void fields(auto& io, Initializer& it) {
    io(it.literal, it.code, it.source);
    io.bits(it.is_constant_name, it.makes_objects);
}

void fields(auto& io, Parameter& it) {
    io(it.passing_types, it.type, it.name, it.default_value, it.attributes, it.line);
    io.bits(it.by_reference, it.prefers_reference, it.is_variadic, it.is_promoted, it.is_sensitive);
}

void fields(auto& io, Function& it) {
    io(it.reference_arguments, it.parameter_count, it.required_count, it.flags, it.visibility, it.name,
       it.hooked_property, it.parameters, it.return_type, it.attributes, it.origin);
    io.body_of(it);
}

void fields(auto& io, Property& it) {
    io(it.type, it.name, it.mangled_name, it.visibility, it.set_visibility, it.get_hook, it.set_hook, it.default_value,
       it.attributes, it.origin);
    io.bits(it.is_static, it.is_readonly, it.is_final, it.is_abstract, it.is_virtual, it.is_promoted);
}

void fields(auto& io, ClassConstant& it) {
    io(it.value, it.name, it.initializer, it.type, it.visibility, it.attributes, it.origin);
    io.bits(it.is_final, it.is_case, it.is_deprecated);
}

void fields(auto& io, ClassDecl::TraitPrecedence& it) { io(it.trait, it.method, it.instead_of); }

void fields(auto& io, ClassDecl::TraitAlias& it) {
    io(it.trait, it.method, it.alias, it.changes_visibility, it.visibility, it.is_final);
}

void fields(auto& io, ClassDecl& it) {
    io(it.name, it.kind, it.flags, it.parent, it.interfaces, it.traits, it.trait_precedences, it.trait_aliases,
       it.constants, it.properties, it.methods, it.backing_type, it.attributes, it.origin);
}

void fields(auto& io, ConstantDecl& it) { io(it.name, it.value, it.attributes, it.is_deprecated); }
void fields(auto& io, LiveRange& it) { io(it.kind, it.begin, it.end, it.temporary, it.target); }
void fields(auto& io, Body::Capture& it) { io.bits(it.by_reference, it.is_implicit); }
void fields(auto& io, Body::StaticVariable& it) { io(it.name, it.literal); }

void fields(auto& io, Instruction& it) {
    // Bit-fields have no references, and kNoTarget is short as 0.
    bool negated = it.negated;
    bool quiet = it.quiet;
    bool falls_back = it.falls_back;
    uint32_t past_target = it.target + 1;
    io(it.op, it.mode, it.a, it.b, it.c, it.d, past_target, it.outer_frame, it.line);
    io.bits(negated, quiet, falls_back);
    it.negated = negated;
    it.quiet = quiet;
    it.falls_back = falls_back;
    it.target = past_target - 1;
}

/// All but `frame_slots`, which callers need before the rest is unpacked.
void fields(auto& io, Body& it) {
    io(it.code, it.constants, it.operand_lists, it.ranges, it.variables, it.scope_variable, it.generator_variable,
       it.captures, it.static_variables, it.functions, it.classes, it.constant_declarations);
}

void fields(auto& io, Unit::Diagnostic& it) { io(it.severity, it.message, it.line); }

void fields(auto& io, Unit& it) {
    io(it.script, it.diagnostics, it.halt_offset, it.superglobals, it.anonymous_class_count, it.names_its_path);
    io.hoisted_of(it);
}

/// How a string starts; a longer one has its length plus `Text`.
enum class StringMark : uint8_t { Null, Path, Text };

enum class BodyMark : uint8_t { None, Immediate, Deferred };

/// How an array's keys are kept.
enum class ArrayMark : uint8_t { List, Keyed, MapOfSequentialKeys };

}  // namespace tusk::vm::cache
