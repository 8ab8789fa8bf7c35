// var_export.
#include "base/numbers.h"
#include "ext/standard/bytes.h"
#include "ext/standard/export.stub.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/members.h"
#include "runtime/output.h"
#include "runtime/properties.h"

namespace tusk::ext {

static void export_value(StringBuilder& out, const Value& place, size_t depth);

static void export_string(StringBuilder& out, std::string_view text) {
    out.append('\'');
    for (size_t done = 0; done < text.size(); ++done) {
        const size_t hit = scan_until(text, done, [](auto c) { return (c == '\'') | (c == '\\') | (c == 0); });
        out.append(text.substr(done, hit - done));
        done = hit;
        if (hit == text.size()) break;
        if (text[hit] == '\0') {
            out.append(R"(' . "\0" . ')");
        } else {
            out.append('\\');
            out.append(text[hit]);
        }
    }
    out.append('\'');
}

static void export_elements(StringBuilder& out, const Array& elements, bool are_properties, size_t depth) {
    for (auto [key, value] : elements) {
        out.append_repeated(' ', depth + (are_properties ? 3 : 2));
        if (key.is_int()) {
            out.append_int(key.as_int());
        } else {
            export_string(out, are_properties ? unmangle(key.as_string()).name : key.as_string().view());
        }
        out.append(" => ");
        export_value(out, value, depth + 2);
        out.append(",\n");
    }
    out.append_repeated(' ', depth);
}

static void export_object(StringBuilder& out, Object& object, size_t depth) {
    const Class& cls = object.cls();
    if (*cls.name == "stdClass") {
        out.append("(object) array(\n");
        export_elements(out, *properties_for(object, PropertyPurpose::Export), true, depth);
        return out.append(')');
    }
    out.append('\\');
    out.append(*cls.name);
    out.append("::");
    if (cls.kind == ClassKind::Enum) return out.append(enum_case_name(object));
    out.append("__set_state(array(\n");
    export_elements(out, *properties_for(object, PropertyPurpose::Export), true, depth);
    out.append("))");
}

static void export_container(StringBuilder& out, const Value& container, size_t depth) {
    check_native_stack();
    const RecursionGuard guard(*container.collectable());
    if (guard.recursed()) {
        out.append("NULL");
        return warning("var_export does not handle circular references");
    }
    if (depth > 0) {
        out.append('\n');
        out.append_repeated(' ', depth);
    }
    if (container.is_object()) return export_object(out, container.as_object(), depth);
    out.append("array (\n");
    export_elements(out, container.as_array(), false, depth);
    out.append(')');
}

static void export_value(StringBuilder& out, const Value& place, size_t depth) {
    const Value value = place.deref();
    switch (value.type()) {
        case Type::False: return out.append("false");
        case Type::True: return out.append("true");
        case Type::Int:
            // As a literal the smallest integer would read back as a float.
            return value.as_int() == INT64_MIN ? out.append("-9223372036854775807-1") : out.append_int(value.as_int());
        case Type::Float: return out.append(format_double(value.as_float(), ini().serialize_precision, true).view());
        case Type::String: return export_string(out, value.as_string());
        case Type::Array:
        case Type::Object: return export_container(out, value, depth);
        default: return out.append("NULL");
    }
}

static Value php_var_export(const Value& value, bool returns) {
    StringBuilder out;
    export_value(out, value, 0);
    if (returns) return out.finish();
    echo(out.view());
    return nullptr;
}

}  // namespace tusk::ext
