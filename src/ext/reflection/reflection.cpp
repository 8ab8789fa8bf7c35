// The class Reflection, and ReflectionReference.
#include <nettle/sha1.h>

#include "ext/reflection/declarations.h"
#include "ext/reflection/reflectors.h"

// The stub needs the types above.
#include "ext/reflection/reflection.stub.h"

namespace tusk::ext {

using namespace reflection;

static Arr Reflection_getModifierNames(Class&, int64_t modifiers) {
    Arr names = Array::make();
    for (const std::string_view name : modifier_names(modifiers)) names->append(intern(name));
    return names;
}

static Value ReflectionReference_fromArrayElement(Class& called, const Array& array, const Value& key) {
    const Value* element = array.find(key.is_int() ? Key(key.as_int()) : Key::name(key.as_string()));
    if (!element) fail("Array key not found");
    if (!element->is_reference()) return {};
    // One that nothing else shares is not a reference to PHP code, unless it leads back to its array.
    const Value& target = element->deref();
    if (element->as_reference().is_unique() && !(target.is_array() && &target.as_array() == &array)) return {};
    Ref<ReflectedReference> reflector = make_native<ReflectedReference>(called);
    reflector->reference = element->as_reference();
    return reflector;
}

/// A keyed hash, so that it gives away no address.
static Str ReflectionReference_getId(ReflectedReference& self) {
    const uint64_t words[] = {reinterpret_cast<uint64_t>(self.reference.get()), running_engine->hash_seed};
    sha1_ctx context;
    sha1_init(&context);
    sha1_update(&context, sizeof words, reinterpret_cast<const uint8_t*>(words));
    Str id = String::allocate(SHA1_DIGEST_SIZE);
    sha1_digest(&context, id->size(), reinterpret_cast<uint8_t*>(id->data()));
    return id;
}

static void ReflectionReference___clone(ReflectedReference&) { fail("Cannot clone object using __clone()"); }
static void ReflectionReference___construct(ReflectedReference&) {
    fail("Use ReflectionReference::fromArrayElement() instead");
}

}  // namespace tusk::ext
