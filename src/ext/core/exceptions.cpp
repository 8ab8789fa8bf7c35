#include <unordered_set>

#include "ext/core/exceptions.stub.h"
#include "runtime/backtrace.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

using Slot = ThrowableSlot;

const Property& property_in(const Object& exception, Slot slot) {
    return *exception.cls().slots[static_cast<size_t>(slot)];
}

// A subclass may have unset a property or given it hooks; only then is more than its slot needed.
bool is_plain(const Object& exception, Slot slot) {
    return !exception.flags.has(ObjectFlag::Hooked) && !exception.slot(static_cast<size_t>(slot)).is_undefined() &&
           !exception.slot(static_cast<size_t>(slot)).is_reference();
}

Value get(Object& exception, Slot slot, Access access = Access::Read) {
    if (is_plain(exception, slot)) return slot_of(exception, slot);
    return read_property(exception, *property_in(exception, slot).name, property_in(exception, slot).owner, access);
}

void set(Object& exception, Slot slot, Value value) {
    if (is_plain(exception, slot)) {
        slot_of(exception, slot) = std::move(value);
    } else {
        write_property(exception, *property_in(exception, slot).name, std::move(value),
                       property_in(exception, slot).owner);
    }
}

std::string describe(Object& exception) {
    std::string message(to_string(get(exception, Slot::Message))->view());
    const std::string_view name = exception.cls().display_name();
    if ((name == "TypeError" || name == "ArgumentCountError") && message.find(", called in ") != std::string::npos)
        message += " and defined";
    const Str file = to_string(get(exception, Slot::File));
    const int64_t line = to_int(get(exception, Slot::Line));
    return fmt::format("{}{}{} in {}:{}\nStack trace:\n{}", name, message.empty() ? "" : ": ", message, *file, line,
                       *Exception_getTraceAsString(exception));
}

}  // namespace

static void Exception___clone(Object&) { throw_exception("Exception", "Cannot clone object using __clone()"); }

static void Exception___construct(Object& self, String& message, int64_t code, Object* previous) {
    if (current_frame().argument_count > 0) set(self, Slot::Message, message);
    if (code) set(self, Slot::Code, code);
    if (previous) set(self, Slot::Previous, *previous);
}

static void Exception___wakeup(Object& self) {
    for (const auto& [slot, type] : {std::pair(Slot::Message, Type::String), std::pair(Slot::Code, Type::Int)}) {
        const Value value = get(self, slot, Access::Quiet);
        if (!value.is_null() && value.type() != type) unset_property(self, *property_in(self, slot).name, &self.cls());
    }
}

static Str Exception_getMessage(Object& self) { return to_string(get(self, Slot::Message)); }
static Value Exception_getCode(Object& self) { return get(self, Slot::Code); }
static Str Exception_getFile(Object& self) { return to_string(get(self, Slot::File)); }
static int64_t Exception_getLine(Object& self) { return to_int(get(self, Slot::Line)); }
static Arr Exception_getTrace(Object& self) { return to_array(get(self, Slot::Trace)); }
static Value Exception_getPrevious(Object& self) { return get(self, Slot::Previous, Access::Quiet); }
static Str Exception_getTraceAsString(Object& self) {
    return String::make(format_backtrace(*Exception_getTrace(self), true));
}

static Str Exception___toString(Object& self) {
    std::vector<std::string> parts;
    std::unordered_set<const Object*> seen;
    for (Value link = self; link.is_object() && seen.insert(&link.as_object()).second;
         link = Exception_getPrevious(link.as_object())) {
        parts.push_back(describe(link.as_object()));
    }
    std::string text;
    for (size_t i = parts.size(); i-- > 0;) text.append(parts[i]).append(i ? "\n\nNext " : "");
    Str result = String::make(text);
    set(self, Slot::String, result);
    return result;
}

static void ErrorException___construct(Object& self, String& message, int64_t code, int64_t severity, String* filename,
                                       std::optional<int64_t> line, Object* previous) {
    Exception___construct(self, message, code, previous);
    write_property(self, intern("severity"), severity, &self.cls());
    if (filename) set(self, Slot::File, *filename);
    if (filename || line) set(self, Slot::Line, line.value_or(0));
}

static int64_t ErrorException_getSeverity(Object& self) {
    return to_int(read_property(self, intern("severity"), &self.cls()));
}

}  // namespace tusk::ext
