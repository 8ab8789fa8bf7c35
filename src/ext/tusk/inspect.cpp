// Tusk\inspect: how a value is stored. docs/inspecting.md lists the keys.
#include "ext/tusk/inspect.stub.h"
#include "jit/offsets.h"
#include "runtime/unit.h"

namespace tusk::ext {
namespace {

Value address_of(const void* block) { return Value::string(fmt::format("{}", block)); }

size_t heap_bytes(size_t size) { return (size + Heap::kGranule - 1) / Heap::kGranule * Heap::kGranule; }

template <class T>
T field(const Array& array, int offset) {
    return *reinterpret_cast<const T*>(reinterpret_cast<const std::byte*>(&array) + offset);
}

/// Its header and its values, without its keys.
size_t bytes_of(const Array& array) {
    const size_t block = sizeof(Array) + field<uint8_t>(array, FieldOffsets::kInlineCapacity) * sizeof(Value);
    const size_t gap = field<uint32_t>(array, FieldOffsets::kFrontGap);
    const bool is_one_block = array.slots().data() - gap == reinterpret_cast<const Value*>(&array + 1);
    return heap_bytes(block) +
           (is_one_block ? 0 : (gap + field<uint32_t>(array, FieldOffsets::kCapacity)) * sizeof(Value));
}

std::string_view tag_name(Type type) {
    constexpr std::string_view kNames[] = {"undefined", "null",  "false",  "true",     "int",       "float",
                                           "string",    "array", "object", "resource", "reference", "pointer"};
    return kNames[static_cast<size_t>(type)];
}

Arr describe(const Value& place, int64_t depth);

void describe_string(Array& out, const String& string) {
    const size_t block = String::block_size(string.size());
    out.set_name("interned", string.is_interned());
    out.set_name("length", string.size());
    out.set_name("bytes", string.is_immortal() ? block : Heap::usable_size(&string, block));
}

Arr describe_keys(const KeyTable& keys) {
    Arr out = Array::make();
    out->set_name("address", address_of(&keys));
    out->set_name("count", keys.is_immortal() ? Value() : Value(keys.refcount));
    out->set_name("shared", !keys.is_unique());
    out->set_name("bytes", heap_bytes(FieldOffsets::block_size_of(keys)));
    return out;
}

void describe_array(Array& out, const Array& array, int64_t depth) {
    const KeyTable* keys = array.keys();
    out.set_name("layout", Value::string(!keys ? "list" : array.is_record() ? "record" : "map"));
    out.set_name("size", array.size());
    out.set_name("holes", array.end_position() - array.size());
    out.set_name("capacity", field<uint32_t>(array, FieldOffsets::kCapacity));
    out.set_name("keys", keys ? Value(describe_keys(*keys)) : Value());
    out.set_name("bytes", bytes_of(array));
    const RecursionGuard guard(array);
    if (depth == 0 || guard.recursed()) return;
    // The description shares the string keys, so it takes them only after all counts have been read.
    std::vector<Arr> described;
    for (const Value& element : array.values()) described.push_back(describe(element, depth - 1));
    Arr elements = Array::make(array.size());
    for (const auto [key, element] : array) elements->add(key, std::move(described[elements->size()]));
    out.set_name("elements", std::move(elements));
}

void describe_object(Array& out, const Object& object, int64_t depth) {
    const Class& cls = object.cls();
    out.set_name("class", Value::literal(*cls.name));
    out.set_name("id", object.id());
    out.set_name("bytes", heap_bytes(cls.instance_size));
    const RecursionGuard guard(object);
    if (depth == 0 || guard.recursed()) return;
    Arr slots = Array::make(cls.slots.size());
    for (const Property* property : cls.slots) {
        const Value& value = object.slot(property->slot);
        Arr slot = Array::make();
        slot->set_name("name", Value::literal(*property->name));
        slot->set_name("class", Value::literal(*property->owner->name));
        slot->set_name("offset",
                       cls.slots_offset + property->slot * sizeof(Value) + (cls.native ? kNativeHeaderOffset : 0));
        constexpr std::string_view kReasons[] = {"unset", "uninitialized", "lazy"};
        value.is_undefined() ? slot->set_name("empty", Value::string(kReasons[static_cast<size_t>(why_empty(value))]))
                             : slot->set_name("value", describe(value, depth - 1));
        slots->append(std::move(slot));
    }
    out.set_name("slots", std::move(slots));
    const Array* dynamic = object.dynamic_properties();
    out.set_name("dynamic", dynamic ? Value(describe(Value::literal(*dynamic), depth)) : Value());
}

Arr describe(const Value& place, int64_t depth) {
    check_native_stack();
    const Value& value = place.deref();
    Arr out = Array::make();
    out->set_name("type", Value::string(tag_name(value.type())));
    out->set_name("references", place.is_reference() ? place.as_reference().refcount : 0);
    if (value.is_number()) out->set_name("value", value);
    if (value.type() < Type::String) {
        out->set_name("bytes", 0);
        return out;
    }
    const Counted& header = *value.counted();
    const Value& argument = current_frame().variables()[0];
    const uint32_t own_counts = argument.is_counted() && argument.counted() == &header;
    out->set_name("address", address_of(&header));
    out->set_name("count", header.is_immortal() ? Value() : Value(header.refcount - own_counts));
    if (value.is_string()) describe_string(*out, value.as_string());
    if (value.is_array()) describe_array(*out, value.as_array(), depth);
    if (value.is_object()) describe_object(*out, value.as_object(), depth);
    if (value.is_resource()) out->set_name("kind", Value::string(value.as_resource().type_name()));
    return out;
}

/// The caller's variable if that was the first argument, and otherwise the argument. To take it by reference would
/// change what is being described.
const Value& source_of(const Value& argument) {
    Frame* caller = current_frame().caller();
    if (!caller || !caller->is_user_code()) return argument;
    const Body& body = *caller->function->body;
    for (uint32_t position = caller->position(); position-- > 0;) {
        const Instruction& instruction = body.code[position];
        if (!instruction.a.is_temporary() || caller->slots() + body.slot_of(instruction.a) != &argument) continue;
        if ((instruction.op != Op::Move && instruction.op != Op::PassVariable) || !instruction.b.is_variable()) break;
        const Value& variable = caller->variables()[instruction.b.index];
        const bool is_same = variable.deref().type() == argument.type() &&
                             (argument.type() < Type::Int || variable.deref().payload() == argument.payload());
        return is_same ? variable : argument;
    }
    return argument;
}

}  // namespace

static Arr php_Tusk_inspect(const Value& value, int64_t depth) {
    if (depth < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return describe(source_of(value), depth);
}

}  // namespace tusk::ext
