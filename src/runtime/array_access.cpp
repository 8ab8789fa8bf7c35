#include "runtime/array_access.h"

#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk {
namespace {

Function& array_access_method(const Object& object, Function* MagicMethods::* method) {
    Function* found = object.cls().magic.*method;
    if (!found) throw_error("Cannot use object of type {} as array", object.cls().display_name());
    return *found;
}

}  // namespace

Value call_offset_get(Object& object, const Value* key) {
    const Value argument = key ? *key : Value();
    return Callable::method(object, array_access_method(object, &MagicMethods::offset_get))
        .call_keeping_reference({&argument, 1});
}

void call_offset_set(Object& object, const Value* key, const Value& value) {
    const Value arguments[] = {key ? *key : Value(), value};
    call_method(object, array_access_method(object, &MagicMethods::offset_set), arguments);
}

bool call_offset_exists(Object& object, const Value& key, Presence presence) {
    if (!to_bool(call_method(object, array_access_method(object, &MagicMethods::offset_exists), {&key, 1})))
        return false;
    return presence != Presence::NotEmpty || to_bool(call_offset_get(object, &key));
}

void call_offset_unset(Object& object, const Value& key) {
    call_method(object, array_access_method(object, &MagicMethods::offset_unset), {&key, 1});
}

Value NativeObject::read_dimension(const Value* key, bool) { return call_offset_get(*this, key); }
void NativeObject::write_dimension(const Value* key, const Value& value) { call_offset_set(*this, key, value); }
bool NativeObject::has_dimension(const Value& key, Presence presence) {
    return call_offset_exists(*this, key, presence);
}
void NativeObject::unset_dimension(const Value& key) { call_offset_unset(*this, key); }

}  // namespace tusk
