// Between arrays and the caller's variables.
#include "ext/standard/arrays/variables.stub.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/arrays/elements.h"
#include "runtime/scope.h"

namespace tusk::ext {
namespace {

enum class Extraction : uint8_t { Overwrite, Skip, PrefixSame, PrefixAll, PrefixInvalid, PrefixIfExists, IfExists };

constexpr int64_t kExtractReferences = 256;

bool is_identifier(std::string_view name) {
    const auto is_part = [](char c) { return ascii::is_alnum(c) || c == '_' || static_cast<uint8_t>(c) >= 0x7f; };
    return !name.empty() && !ascii::is_digit(name[0]) && std::ranges::all_of(name, is_part);
}

/// The variable that `key` goes to, or null.
Str target_name(Scope& scope, Key key, Extraction extraction, std::string_view prefix) {
    using enum Extraction;
    const auto prefixed = [&] { return String::make(fmt::format("{}_{}", prefix, *to_string(key.to_value()))); };
    if (key.is_int()) return extraction == PrefixAll || extraction == PrefixInvalid ? prefixed() : nullptr;
    const Str name = key.as_string();
    const bool is_this = *name == "this";
    const bool exists = scope.find(*name);
    switch (extraction) {
        case Overwrite: return *name == "GLOBALS" ? nullptr : name;
        case Skip: return exists || is_this ? nullptr : name;
        case PrefixSame: return exists || is_this ? prefixed() : name;
        case PrefixAll: return name->is_empty() ? nullptr : prefixed();
        case PrefixInvalid: return is_identifier(*name) && !is_this ? name : prefixed();
        case PrefixIfExists: return exists ? prefixed() : nullptr;
        case IfExists: return exists && !is_this && *name != "GLOBALS" ? name : nullptr;
    }
    return nullptr;
}

void add_variables(Array& result, Frame& caller, const Value& names, size_t position) {
    if (names.is_array()) {
        check_native_stack();
        const RecursionGuard guard(names.as_array());
        if (guard.recursed()) throw_error("Recursion detected");
        for (const Value& name : names.as_array().values())
            add_variables(result, caller, Value(name.deref()), position);
    } else if (!names.is_string()) {
        function_warning("Argument #{} must be string or array of strings, {} given", position, value_name(names));
    } else if (const Value* variable = Scope::find_in(caller, names.as_string())) {
        result.set(Key::of(names.as_string()), variable->deref());
    } else if (names.as_string() != "this") {
        function_warning("Undefined variable ${}", names.as_string());
    } else if (Object* self = caller.this_object()) {
        result.set_name("this", *self);
    }
}

}  // namespace

int64_t php_extract(Value& source, int64_t flags, String& prefix) {
    const bool by_reference = flags & kExtractReferences;
    const int64_t kind = flags & ~kExtractReferences;
    if (kind < 0 || kind > static_cast<int64_t>(Extraction::IfExists)) {
        throw_argument_value_error(2, "must be a valid extract type");
    }
    const auto extraction = static_cast<Extraction>(kind);
    if (extraction > Extraction::Skip && extraction < Extraction::IfExists && current_frame().argument_count < 3) {
        throw_argument_value_error(3, "is required when using this extract type");
    }
    if (!prefix.is_empty() && !is_identifier(prefix)) throw_argument_value_error(3, "must be a valid identifier");
    forbid_dynamic_call();

    require_array(source.deref(), 1);
    if (by_reference) {
        for (Value& element : source.deref().mutable_array().mutable_slots()) {
            if (!element.is_undefined()) make_reference(element);
        }
    }
    const Arr array(source.deref().as_array());
    Scope& scope = Scope::of(*user_frame());
    int64_t count = 0;
    for (auto [key, value] : *array) {
        const Str name = target_name(scope, key, extraction, prefix);
        if (!name || !is_identifier(*name)) continue;
        if (*name == "this") throw_error("Cannot re-assign $this");
        if (by_reference) {
            scope.place(*name) = value;
        } else {
            assign(scope.place(*name), value.deref());
        }
        ++count;
    }
    return count;
}

Arr php_compact(const Value& first, std::span<Value> rest) {
    forbid_dynamic_call();
    Arr result = Array::make(rest.size() + 1);
    Frame& caller = *user_frame();
    add_variables(*result, caller, first, 1);
    for (size_t i = 0; i < rest.size(); ++i) add_variables(*result, caller, rest[i], i + 2);
    return result;
}

}  // namespace tusk::ext
