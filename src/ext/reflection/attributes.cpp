#include <algorithm>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "ext/reflection/export.h"
#include "ext/reflection/reflectors.h"
#include "runtime/arguments.h"
#include "runtime/convert.h"
#include "runtime/engine.h"

// The stub needs the types above.
#include "ext/reflection/attributes.stub.h"
#include "runtime/members.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedAttribute;

constexpr int64_t kIsInstanceOf = 2;
constexpr int64_t kAllTargets = 127;
constexpr int64_t kRepeatable = 128;

std::string target_names(int64_t targets) {
    std::string names;
    for (const std::string_view name :
         {"class", "function", "method", "property", "class constant", "parameter", "constant"}) {
        if (targets & 1) names.append(names.empty() ? "" : ", ").append(name);
        targets >>= 1;
    }
    return names;
}

/// What the #[Attribute] of an attribute class says.
int64_t flags_of(Class& cls) {
    const Attribute* marker = find_attribute(cls.declaration->attributes, "Attribute");
    if (!marker) throw_error("Attempting to use non-attribute class \"{}\" as attribute", cls.display_name());
    if (marker->arguments.empty()) return kAllTargets;
    const Value flags = evaluate(marker->arguments[0].value, &cls);
    if (!flags.is_int())
        throw_error("Attribute::__construct(): Argument #1 ($flags) must be of type int, {} given", value_name(flags));
    if (flags.as_int() & ~(kAllTargets | kRepeatable)) throw_error("Invalid attribute flags specified");
    return flags.as_int();
}

/// Code of one instruction at the place of an attribute, which stands as the caller of its constructor.
struct CallSites : LastingState {
    Function& of(const Attribute& attribute, String& file) {
        Function*& site = sites[&attribute];
        if (site) return *site;
        Body& body = Body::make();
        body.frame_slots = Frame::kHeaderSlots;
        body.code.emplace_back().line = attribute.line;
        site = &Function::make();
        site->body = &body;
        site->entry = engine().boundary_pc;
        site->origin.file = &file;
        site->flags = FunctionFlag::Script;
        site->flags.set(FunctionFlag::StrictTypes, attribute.strict_types);
        return *site;
    }

    std::unordered_map<const Attribute*, Function*> sites;
};

void run_constructor(const Self& self, Object& object, const Array& arguments) {
    const Callable constructor = Callable::method(object, *object.cls().magic.constructor);
    Frame& site = push_boundary(0);
    if (self.list.file) site.function = &state<CallSites>().of(*self.attribute, *self.list.file);
    const ScopedValue calling(engine().frame, &site);
    try {
        constructor.call({}, &arguments);
    } catch (const Unwind&) {
        object.flags.set(ObjectFlag::Destructed);
        throw;
    }
}

}  // namespace

Arr reflection::reflect_attributes(const AttributeList& list, const String* name, int64_t flags) {
    if (flags & ~kIsInstanceOf) throw_argument_value_error(2, "must be a valid attribute filter flag");
    const Class* base = name && flags ? &require_class(*name) : nullptr;
    const auto is_wanted = [&](const Attribute& attribute) {
        if (!base)
            return !name ||
                   ascii::equal_ignoring_case(*attribute.name, name->view().substr(name->view().starts_with('\\')));
        const Class* cls = load_class(*attribute.name);
        return cls && cls->is_subtype_of(*base);
    };
    Arr reflectors = Array::make();
    for (const Attribute& attribute : *list.attributes) {
        if (!is_wanted(attribute)) continue;
        Ref<Self> reflector = make_native<Self>(builtin_class("ReflectionAttribute"));
        reflector->attribute.set(attribute);
        reflector->list = list;
        reflector->label(*attribute.name);
        reflectors->append(std::move(reflector));
    }
    return reflectors;
}

static void ReflectionAttribute___construct(Self&) { fail("Cannot directly instantiate ReflectionAttribute"); }
static Str ReflectionAttribute___toString(Self& self) { return String::make(export_attribute(*self.attribute)); }
static Str ReflectionAttribute_getName(Self& self) { return *self.attribute->name; }
static int64_t ReflectionAttribute_getTarget(Self& self) { return static_cast<int64_t>(self.list.target); }

static bool ReflectionAttribute_isRepeated(Self& self) {
    const String& name = *self.attribute->name;
    return std::ranges::count_if(*self.list.attributes, [&](const Attribute& other) {
               return ascii::equal_ignoring_case(*other.name, name);
           }) > 1;
}

static Arr ReflectionAttribute_getArguments(Self& self) {
    Arr arguments = Array::make();
    for (const auto& [name, value] : self.attribute->arguments) {
        arguments->add(name ? Key::name(*name) : Key(arguments->size()), evaluate(value, self.list.scope));
    }
    return arguments;
}

static Value ReflectionAttribute_newInstance(Self& self) {
    const Attribute& attribute = *self.attribute;
    Class* cls = load_class(*attribute.name);
    if (!cls) throw_error("Attribute class \"{}\" not found", *attribute.name);
    const int64_t flags = flags_of(*cls);
    if (const int64_t target = ReflectionAttribute_getTarget(self); !(flags & target)) {
        throw_error("Attribute \"{}\" cannot target {} (allowed targets: {})", *attribute.name, target_names(target),
                    target_names(flags));
    }
    if (!(flags & kRepeatable) && ReflectionAttribute_isRepeated(self))
        throw_error("Attribute \"{}\" must not be repeated", *attribute.name);
    if (attribute.delayed_error) throw_error("{}", *attribute.delayed_error);

    const Arr arguments = ReflectionAttribute_getArguments(self);
    Ref<Object> object = Object::make(*cls);
    if (find_constructor(*cls, nullptr)) {
        run_constructor(self, *object, *arguments);
    } else if (!arguments->is_empty()) {
        throw_error("Attribute class {} does not have a constructor, cannot pass arguments", *cls->name);
    }
    return object;
}

}  // namespace tusk::ext
