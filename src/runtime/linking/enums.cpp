// The properties and methods that every enum has.
#include "runtime/convert.h"
#include "runtime/linking/steps.h"
#include "runtime/members.h"
#include "runtime/native.h"

namespace tusk::linking {
namespace {

constexpr std::string_view kForbiddenMethods[] = {
    "__construct", "__destruct",  "__clone",     "__get",         "__set",   "__unset",  "__isset",
    "__toString",  "__debugInfo", "__serialize", "__unserialize", "__sleep", "__wakeup", "__set_state"};

TypeDecl keyword_type(uint32_t mask) { return {.mask = mask, .classes = {}}; }

Value cases(Frame& frame) {
    const Class& cls = *frame.function->scope;
    Arr result = Array::make(cls.own_constants.size());
    for (const auto& constant : cls.own_constants) {
        if (constant->is_case) result->fill(value_of(*constant));
    }
    return result;
}

[[gnu::cold]] void convert_argument(Value& value, Type wanted) {
    const bool strict = caller_is_strict();
    if (value.is_null() && !strict) {
        function_deprecated("Passing null to parameter #1 ($value) of type string|int is deprecated");
        value = 0;
    }
    // Outside strict mode, a number meant for a string enum goes by way of int.
    const bool takes_either = wanted == Type::String && !strict;
    if (takes_either && value.is_float() && fits_int(value.as_float()))
        value = float_to_int_implicitly(value.as_float());
    const TypeDecl type = keyword_type(type_bit(wanted) | (takes_either ? TypeDecl::kInt : 0));
    if (!type.allows(value.type()) && !coerce(type, value, strict)) {
        throw_argument_type_error(1, "must be of type {}, {} given", type.to_string(), value_name(value));
    }
    if (takes_either) value = to_string(value);
}

Object* find_case(Frame& frame) {
    Class& cls = *frame.function->scope;
    Value& value = native::value(frame, 0);
    if (value.type() != cls.declaration->backing_type) convert_argument(value, cls.declaration->backing_type);
    return find_enum_case(cls, value);
}

Value try_from(Frame& frame) {
    const Object* found = find_case(frame);
    return found ? Value(*found) : Value();
}

Value from(Frame& frame) {
    if (const Object* found = find_case(frame)) return *found;
    const Value& value = native::value(frame, 0);
    const String& name = *frame.function->scope->name;
    if (value.is_int()) throw_value_error("{} is not a valid backing value for enum {}", value.as_int(), name);
    throw_value_error("\"{}\" is not a valid backing value for enum {}", value.as_string(), name);
}

void add_property(Class& cls, std::string_view name, Type type) {
    Property property;
    property.name = &intern(name);
    property.type = keyword_type(type_bit(type));
    property.is_readonly = true;
    property.set_visibility = Visibility::Protected;
    add_own_property(cls, property);
}

Function& add_native_method(const Linker& linker, std::string_view name, NativeEntry entry, uint32_t result) {
    String& key = intern_lowercase(name);
    if (linker.cls.methods.find(key)) linker.fail("Cannot redeclare {}::{}()", linker.name(), key);
    Function& method = Function::make();
    method.name = &intern(name);
    method.native = entry;
    method.flags = {FunctionFlag::Builtin, FunctionFlag::Static};
    method.return_type = keyword_type(result);
    add_method(linker.cls, key, method);
    return method;
}

void add_lookup_method(const Linker& linker, std::string_view name, NativeEntry entry, uint32_t result) {
    Function& method = add_native_method(linker, name, entry, result);
    Parameter& parameter = method.parameters.emplace_back();
    parameter.name = &intern("value");
    parameter.type = keyword_type(TypeDecl::kInt | TypeDecl::kString);
    method.required_count = 1;
    method.finish_signature();
    // The argument is converted to the backing type, not to the declared one.
    parameter.passing_types = TypeDecl::kMixed;
}

}  // namespace

void add_enum_members(Linker& linker) {
    add_property(linker.cls, "name", Type::String);
    add_native_method(linker, "cases", cases, TypeDecl::kArray).finish_signature();
    if (linker.declaration.backing_type == Type::Undefined) return;
    add_property(linker.cls, "value", linker.declaration.backing_type);
    add_lookup_method(linker, "from", from, TypeDecl::kStatic);
    add_lookup_method(linker, "tryFrom", try_from, TypeDecl::kStatic | TypeDecl::kNull);
}

void check_enum(const Linker& linker) {
    for (const std::string_view name : kForbiddenMethods) {
        if (linker.cls.find_method(name)) linker.fail("Enum {} cannot include magic method {}", linker.name(), name);
    }
}

}  // namespace tusk::linking
