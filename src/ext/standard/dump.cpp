// var_dump, debug_zval_dump and print_r.
#include "base/numbers.h"
#include "ext/standard/dump.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/output.h"
#include "runtime/properties.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

class Printer {
public:
    explicit Printer(bool echoes) : echoes_(echoes) {}

    void flush() {
        if (!echoes_ || out_.size() == 0) return;
        echo(out_.view());
        out_.truncate(0);
    }
    Str finish() { return out_.finish(); }

protected:
    template <class... Parts>
    void write(const Parts&... parts) {
        (write_part(parts), ...);
    }
    void indent(size_t depth) {
        if (out_.size() > kFlushSize) flush();
        out_.append_repeated(' ', depth);
    }
    /// What `__debugInfo` prints must come after what has been dumped so far.
    Arr debug_properties(Object& object) {
        if (object.cls().magic.debug_info || object.native()) flush();
        return properties_for(object, PropertyPurpose::Debug);
    }
    /// Writes a property's name and visibility, with `quote` around names.
    void write_property_name(std::string_view mangled, std::string_view quote) {
        const auto [class_name, name] = unmangle(mangled);
        write(quote, name, quote);
        if (class_name == "*") {
            write(":protected");
        } else if (!class_name.empty()) {
            write(":", quote, class_name.substr(0, class_name.find('\0')), quote, ":private");
        }
    }

    StringBuilder out_;

private:
    static constexpr size_t kFlushSize = 1 << 16;

    void write_part(std::string_view text) { out_.append(text); }
    void write_part(int64_t number) { out_.append_int(number); }

    bool echoes_;
};

/// The format of var_dump, and with counts that of debug_zval_dump.
class TypedDump : public Printer {
public:
    explicit TypedDump(bool shows_counts) : Printer(true), shows_counts_(shows_counts) {}

    void dump_all(const Value& first, std::span<Value> others) {
        dump(first, 0);
        for (const Value& value : others) dump(value, 0);
        flush();
    }

private:
    void dump(const Value& place, size_t depth) {
        check_native_stack();
        indent(depth);
        if (shows_counts_ && place.is_reference()) {
            write("reference refcount(", place.counted()->refcount, ") {\n");
            dump(place.deref(), depth + 2);
            return close(depth);
        }
        const std::string_view mark = place.as_element().is_reference() ? "&" : "";
        // The copy keeps the value alive while user code runs; counts are shown without it.
        const Value value = place.deref();
        switch (value.type()) {
            case Type::False: return write(mark, "bool(false)\n");
            case Type::True: return write(mark, "bool(true)\n");
            case Type::Int: return write(mark, "int(", value.as_int(), ")\n");
            case Type::Float:
                return write(mark, "float(", format_double(value.as_float(), ini().serialize_precision).view(), ")\n");
            case Type::String:
                write(mark, "string(", value.as_string().size(), ") \"", value.as_string(), "\"");
                if (shows_counts_) write_count(*value.counted());
                return write("\n");
            case Type::Resource:
                write(mark, "resource(", value.as_resource().id(), ") of type (", value.as_resource().type_name(), ")");
                if (shows_counts_) write_count(*value.counted());
                return write("\n");
            case Type::Array: return dump_array(value.as_array(), mark, depth);
            case Type::Object: return dump_object(value.as_object(), mark, depth);
            default: return write(mark, "NULL\n");
        }
    }

    void write_count(const Counted& counted) {
        if (counted.is_immortal()) return write(" interned");
        write(" refcount(", counted.refcount - 1, ")");
    }

    void open(const Counted& container) {
        if (shows_counts_) write_count(container);
        write(shows_counts_ && !container.is_immortal() ? "{\n" : " {\n");
    }

    void close(size_t depth) {
        indent(depth);
        write("}\n");
    }

    void dump_array(const Array& array, std::string_view mark, size_t depth) {
        const RecursionGuard guard(array);
        if (guard.recursed()) return write("*RECURSION*\n");
        write(mark, "array(", array.size(), ")");
        if (shows_counts_ && !array.keys() && !array.is_empty()) write(" packed");
        open(array);
        for (auto [key, value] : array) {
            indent(depth + 2);
            if (key.is_int()) {
                write("[", key.as_int(), "]=>\n");
            } else {
                write("[\"", key.as_string(), "\"]=>\n");
            }
            dump(value, depth + 2);
        }
        close(depth);
    }

    void write_label(Key key, size_t depth) {
        indent(depth);
        if (key.is_int()) return write("[", key.as_int(), "]=>\n");
        write("[");
        write_property_name(key.as_string(), "\"");
        write("]=>\n");
    }

    static std::string_view lazy_prefix(const Object& object) {
        if (!is_lazy(object)) return "";
        return lazy_state(object).is_proxy ? "lazy proxy " : "lazy ghost ";
    }

    void dump_object(Object& object, std::string_view mark, size_t depth) {
        const Class& cls = object.cls();
        if (cls.kind == ClassKind::Enum) return write(mark, "enum(", *cls.name, "::", enum_case_name(object), ")\n");
        const RecursionGuard guard(object);
        if (guard.recursed()) return write("*RECURSION*\n");
        const Arr properties = debug_properties(object);
        write(mark, lazy_prefix(object), "object(", cls.display_name(), ")#", object.id(), " (", properties->size(),
              ")");
        open(object);
        // Typed properties without a value are not among `properties`, but are shown in their places.
        const bool shows_instance = is_lazy(object) && lazy_state(object).instance;
        size_t slot = cls.magic.debug_info || shows_instance ? cls.slots.size() : 0;
        const auto dump_uninitialized = [&] {
            for (; slot < cls.slots.size() && object.slot(slot).is_undefined(); ++slot) {
                const Property& property = *cls.slots[slot];
                const Key key = Key::name(*property.mangled_name);
                if (!property.type.is_declared() || properties->contains(key)) continue;
                write_label(key, depth + 2);
                indent(depth + 2);
                write("uninitialized(", property.type.to_string(), ")\n");
            }
        };
        for (auto [key, value] : *properties) {
            dump_uninitialized();
            ++slot;
            write_label(key, depth + 2);
            dump(as_stored(object, key, value, slot - 1), depth + 2);
        }
        dump_uninitialized();
        close(depth);
    }

    /// `value` came in a copy of the properties, whose count would make an unshared reference look shared.
    static const Value& as_stored(Object& object, Key key, const Value& value, size_t slot) {
        if (!value.is_reference() || value.counted()->refcount != 2) return value;
        const bool declared =
            slot < object.cls().slots.size() && Key::name(*object.cls().slots[slot]->mangled_name) == key;
        return declared && object.slot(slot).payload() == value.payload() ? value.deref() : value;
    }

    bool shows_counts_;
};

/// The format of print_r.
class ReadableDump : public Printer {
public:
    using Printer::Printer;

    void dump(const Value& place, size_t depth) {
        check_native_stack();
        const Value value = place.deref();
        if (value.is_array()) {
            write("Array\n");
            const RecursionGuard guard(value.as_array());
            if (guard.recursed()) return write(" *RECURSION*");
            dump_elements(value.as_array(), false, depth);
        } else if (value.is_object()) {
            dump_object(value.as_object(), depth);
        } else if (value.is_float()) {
            write(format_double(value.as_float(), ini().precision).view());
        } else {
            append_as_string(out_, value);
        }
    }

private:
    void dump_object(Object& object, size_t depth) {
        const Class& cls = object.cls();
        write(cls.display_name(), cls.kind == ClassKind::Enum ? " Enum" : " Object");
        if (cls.kind == ClassKind::Enum && cls.declaration->backing_type != Type::Undefined) {
            write(cls.declaration->backing_type == Type::Int ? ":int" : ":string");
        }
        write("\n");
        const RecursionGuard guard(object);
        if (guard.recursed()) return write(" *RECURSION*");
        dump_elements(*debug_properties(object), true, depth);
    }

    void dump_elements(const Array& elements, bool are_properties, size_t depth) {
        indent(depth);
        write("(\n");
        for (auto [key, value] : elements) {
            indent(depth + 4);
            write("[");
            if (key.is_int()) {
                write(key.as_int());
            } else if (are_properties) {
                write_property_name(key.as_string(), "");
            } else {
                write(key.as_string());
            }
            write("] => ");
            dump(value, depth + 8);
            write("\n");
        }
        indent(depth);
        write(")\n");
    }
};

}  // namespace

static void php_var_dump(const Value& value, std::span<Value> values) { TypedDump(false).dump_all(value, values); }

static void php_debug_zval_dump(const Value& value, std::span<Value> values) {
    TypedDump(true).dump_all(value, values);
}

static Value php_print_r(const Value& value, bool returns) {
    ReadableDump printer(!returns);
    printer.dump(value, 0);
    if (returns) return printer.finish();
    printer.flush();
    return true;
}

}  // namespace tusk::ext
