// New objects and arrays, which get memory only when they escape. An object takes its id at once, as programs see it.
#include <algorithm>

#include "jit/builder/builder.h"
#include "runtime/members.h"

namespace tusk::jit {
namespace {

constexpr size_t kMostUnallocatedFields = 12;
constexpr size_t kMostUnallocated = 12;
constexpr size_t kMostSlots = 60;

size_t capacity_for(size_t size) { return size ? size : 4; }

}  // namespace

Known Builder::make_unallocated(Unallocated<Node*> shape, std::vector<Known> fields) {
    Known value = make(shape.cls ? Type::Object : Type::Array, &graph_.make_node(Opcode::Unallocated));
    value.cls = shape.cls;
    value.is_exact = shape.cls;
    state_.unallocated.push_back({value.payload, shape, std::move(fields)});
    const bool is_special = shape.cls && (shape.cls->magic.destructor || shape.cls->is(ClassFlag::HasHooks));
    if (is_special || shape.size > kMostUnallocatedFields || state_.unallocated.size() > kMostUnallocated)
        value.payload = allocate(value.payload);
    return value;
}

UnallocatedValue& Builder::unallocated(const Node* node) {
    return *std::ranges::find(state_.unallocated, node, &UnallocatedValue::node);
}

bool Builder::contains(const Known& outer, const Node* inner) {
    if (!outer.is_unallocated()) return false;
    return outer.payload == inner || std::ranges::any_of(unallocated(outer.payload).fields,
                                                         [&](const Known& field) { return contains(field, inner); });
}

Node* Builder::allocate_block(size_t size) {
    if (size > Heap::kLargestSmall) return call(helpers::allocate, constant(static_cast<int64_t>(size)));
    const auto granules = static_cast<int64_t>((size + Heap::kGranule - 1) / Heap::kGranule);
    const int64_t free_list = At::kFreeLists + granules * int64_t{sizeof(void*)};
    Node* first = load(Width::Word, engine(), free_list, Area::Volatile);
    Node* block =
        call_if(test(Condition::Equal, first, 0), first, helpers::refill, constant(static_cast<int64_t>(size)));
    store(Width::Word, engine(), free_list, load(Width::Word, block, 0, Area::Volatile), Area::Volatile);
    Node* used = load(Width::Word, engine(), At::kHeapUsed, Area::Volatile);
    store(Width::Word, engine(), At::kHeapUsed, add(used, granules * int64_t{Heap::kGranule}), Area::Volatile);
    return block;
}

/// Nothing else can know the block yet, so no area changes.
void Builder::initialize(Node* block, int64_t offset, const Known& value, Area area) {
    if (!is_within(value.types, kWithoutPayload)) {
        store(Width::Word, block, offset, value.payload, Area::Volatile);
        assume_loaded(Width::Word, block, offset, value.payload, area);
    }
    store(Width::Half, block, offset + At::kTag, value.tag, Area::Volatile);
    assume_loaded(Width::Half, block, offset + At::kTag, value.tag, tags_of(area));
}

Node* Builder::allocate(Node* node) {
    const Unallocated<Node*> shape = unallocated(node).shape;
    const Class* cls = shape.cls;
    const auto capacity = static_cast<int64_t>(capacity_for(shape.size));
    Node* block = allocate_block(cls ? cls->instance_size : sizeof(Array) + capacity_for(shape.size) * sizeof(Value));
    const auto set = [&](int offset, Node* value, Width width = Width::Word) {
        store(width, block, offset, value, Area::Volatile);
    };
    const auto set_pair = [&](int offset, int64_t low, int64_t high) { set(offset, constant(high << 32 | low)); };
    if (cls) {
        set_pair(At::kCount, 1,
                 static_cast<int64_t>(Collectable::Kind::Object) |
                     (cls->is(ClassFlag::Acyclic) ? Collectable::kAcyclic : 0));
        set(At::kObjectFlags, constant(cls->is(ClassFlag::HasHooks) ? static_cast<int64_t>(ObjectFlag::Hooked) : 0),
            Width::Half);
        set(At::kObjectId, shape.id, Width::Half);
        set(At::kClass, address(cls));
        set(At::kDynamicProperties, constant(0));
        Node* table = load(Width::Word, engine(), At::kObjectTable, Area::Volatile);
        store(Width::Word, indexed(table, shape.id, 3), 0, block, Area::Volatile);
    } else {
        const KeyTable* keys = shape.model ? shape.model->keys() : nullptr;
        set_pair(At::kCount, 1, static_cast<int64_t>(Collectable::Kind::Array));
        set(At::kValues, add(block, sizeof(Array)));
        set(At::kKeys, address(keys));
        set_pair(At::kUsed, shape.size, shape.size);
        set_pair(At::kCapacity, capacity, 0);
        set(At::kNextIndex, constant(At::next_index_of(keys ? *shape.model : Array::empty())));
        set_pair(At::kFrontGap, 0, capacity);
        assume_loaded(Width::Word, block, At::kKeys, address(keys), Area::ArrayHeaders);
        assume_loaded(Width::Half, block, At::kUsed, constant(shape.size), Area::ArrayHeaders);
    }

    unallocated(node).node = block;
    while (Known* holder = find_holder([&](const Known& value) { return value.payload == node; }))
        holder->payload = block;
    for (uint32_t i = 0; i < shape.size; ++i) {
        const Known field = escape(std::exchange(unallocated(block).fields[i], {}));
        const size_t offset = (cls ? cls->slots_offset : sizeof(Array)) + i * sizeof(Value);
        initialize(block, static_cast<int64_t>(offset), field,
                   cls ? area_of_property(*cls->slots[i]->name) : Area::Volatile);
    }
    std::erase_if(state_.unallocated, [&](const UnallocatedValue& value) { return value.node == block; });
    return block;
}

void Builder::drop_unallocated(Node* node) {
    const Unallocated<Node*> shape = unallocated(node).shape;
    for (uint32_t i = 0; i < shape.size; ++i) {
        const Known field = std::exchange(unallocated(node).fields[i], {});
        if (!field.is_borrowed && (field.types & kOnHeap)) emit_release(field, false);
    }
    std::erase_if(state_.unallocated, [&](const UnallocatedValue& value) { return value.node == node; });
    if (!shape.cls) return;
    Node* table = load(Width::Word, engine(), At::kObjectTable, Area::Volatile);
    Node* next = load(Width::Half, engine(), At::kFirstFreeId, Area::Volatile);
    store(Width::Word, indexed(table, shape.id, 3), 0, add(binary(Opcode::Add, next, next), 1), Area::Volatile);
    store(Width::Half, engine(), At::kFirstFreeId, shape.id, Area::Volatile);
    if (!state_.has_released) return;
    Node* has_deferred = load(Width::Byte, engine(), At::kHasDeferred, Area::Volatile);
    call_if(test(Condition::NotEqual, has_deferred, 0), constant(0), helpers::defer_freed_id);
}

/// Its entry in the table goes on looking free until the object is allocated.
Node* Builder::take_id() {
    Node* first = load(Width::Half, engine(), At::kFirstFreeId, Area::Volatile);
    Node* id = call_if(test(Condition::Equal, first, 0), first, helpers::add_free_id);
    Node* table = load(Width::Word, engine(), At::kObjectTable, Area::Volatile);
    Node* entry = load(Width::Word, indexed(table, id, 3), 0, Area::Volatile);
    store(Width::Half, engine(), At::kFirstFreeId, binary(Opcode::ShiftRight, entry, 1), Area::Volatile);
    return id;
}

bool Builder::build_new() {
    auto* cls = const_cast<Class*>(named_class(ins().b));
    if (!cls || cls->kind != ClassKind::Class || cls->is(ClassFlag::Abstract) ||
        !cls->flags.has_any({ClassFlag::Initialized, ClassFlag::InitializedByCode}))
        return false;
    if (cls->native || cls->is(ClassFlag::Throwable) || cls->slots.size() > kMostSlots) return false;
    Function* constructor = cls->magic.constructor;
    if (constructor ? !can_call(*constructor, scope()) : ins().target == Instruction::kNoTarget) return false;

    if (serves_many_ && cls->is(ClassFlag::InitializedByCode)) {
        require(test(Condition::AnyBits, load(Width::Half, address(&cls->flags), 0, Area::Immutable),
                     static_cast<int64_t>(ClassFlag::Initialized)),
                ExitReason::Undeclared);
    }
    check_collector();
    std::vector<Known> fields;
    for (const Value& initial : cls->defaults) {
        fields.push_back(is_fixed(cls->slots[fields.size()]->default_value)
                             ? make(initial)
                             : borrow(load_cell(address(&initial), Area::Immutable, kMixed, kMixed), &lasting_));
    }
    const auto size = static_cast<uint32_t>(fields.size());
    const Known object = make_unallocated({cls, nullptr, size, take_id()}, std::move(fields));
    const uint32_t index = index_of(ins().a);
    put(index, object);
    if (!constructor) {
        go_to(ins().target);
        return true;
    }
    Known self = borrow(object);
    self.is_pinned = true;
    prepare_frame(index + 1, address(constructor), self);
    return true;
}

bool Builder::build_array_literal() {
    const uint32_t first = ins().b.index;
    std::vector<Use> items;
    for (uint32_t i = first; here_->body.operand_lists[i]; ++i)
        items.push_back({here_->body.operand_lists[i], here_->feedback.list_items[i]});
    if (!ins().a || items.size() > At::kMostInline) return false;
    std::vector<Known> fields;
    for (const Use& item : items) {
        if (likely(item) & ~kMixed) return false;
        fields.push_back(peek(item, loosened(likely(item))));
    }
    check_collector();
    for (size_t i = 0; i < items.size(); ++i) fields[i] = take(items[i].operand, fields[i]);
    const Array* model = ins().op == Op::NewRecord ? &literal(ins().c).as_array() : nullptr;
    give(make_unallocated({nullptr, model, static_cast<uint32_t>(items.size()), constant(0)}, std::move(fields)));
    return true;
}

}  // namespace tusk::jit
