#include "ext/standard/serialize/incomplete_class.h"

#include "ext/standard/serialize/incomplete_class.stub.h"
#include "runtime/compare.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

Value refuse_call(Frame& frame) { throw_error("{}", native::self<IncompleteObject>(frame).complaint("call a method")); }

}  // namespace

Ref<IncompleteObject> IncompleteObject::make(std::string_view missing_class) {
    Ref<IncompleteObject> object = make_native<IncompleteObject>(builtin_class(kClassName));
    object->properties->set_name(kNameProperty, Value::string(missing_class));
    return object;
}

// The class has no methods to show, so its `__call` is known only to the engine.
void IncompleteObject::on_create() {
    if (cls().magic.call) return;
    Function& call = *(cls().magic.call = &Function::make());
    call.name = &intern("__call");
    call.scope = &cls();
    call.native = refuse_call;
    call.flags = FunctionFlag::Builtin;
    call.parameters.resize(2);
    for (Parameter& parameter : call.parameters) parameter.name = &String::empty();
    call.finish_signature();
}

const String* IncompleteObject::missing_class() const {
    const Value* name = properties->find_name(kNameProperty);
    return name && name->is_string() ? &name->as_string() : nullptr;
}

std::string IncompleteObject::complaint(std::string_view action) const {
    return fmt::format(
        "The script tried to {} on an incomplete object. Please ensure that the class definition \"{}\" of the object "
        "you are trying to operate on was loaded _before_ unserialize() gets called or provide an autoloader to load "
        "the class definition",
        action, missing_class() ? missing_class()->c_str() : "unknown");
}

std::optional<int> IncompleteObject::compare(const Value& other) {
    if (!other.is_object() || &other.as_object().cls() != &cls()) return std::nullopt;
    return tusk::compare(properties, other.as_object().as<IncompleteObject>().properties);
}

std::optional<Value> IncompleteObject::read_undeclared(String&, bool for_write) {
    if (for_write) throw_error("{}", complaint("modify a property"));
    function_warning("{}", complaint("access a property"));
    return Value();
}

bool IncompleteObject::write_undeclared(String&, const Value&) { throw_error("{}", complaint("modify a property")); }
bool IncompleteObject::unset_undeclared(String&) { throw_error("{}", complaint("modify a property")); }

// PHP code asks whether a property exists only in order to change it in place.
std::optional<bool> IncompleteObject::has_undeclared(String&, Presence presence) {
    if (presence == Presence::Exists && current_frame().is_user_code())
        throw_error("{}", complaint("modify a property"));
    function_warning("{}", complaint("access a property"));
    return false;
}

}  // namespace tusk::ext
