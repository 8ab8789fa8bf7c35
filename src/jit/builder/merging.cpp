// Joining paths.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

TagFact join_tags(TagFact a, TagFact b) {
    if (a == b) return a;
    return (a | b) & Value::kCounted ? kAnyTag : kSomeUncountedTag;
}

const Class* common_ancestor(const Class* a, const Class* b) {
    while (a && b && !b->is_subtype_of(*a)) a = a->parent;
    return b ? a : nullptr;
}

bool is_identical(const Known& a, const Known& b) {
    return same(a.payload, b.payload) && same(a.tag, b.tag) && a.is_borrowed == b.is_borrowed && a.anchor == b.anchor &&
           a.types == b.types;
}

const UnallocatedValue* find_unallocated(const State& state, const Node* node) {
    const auto found = std::ranges::find(state.unallocated, node, &UnallocatedValue::node);
    return found != state.unallocated.end() ? &*found : nullptr;
}

/// Whether what a value is borrowed from is still known by its node once the paths have been joined.
bool stays_anchored(const Known& value, std::span<const Edge> edges) {
    const Node* root = value.payload;
    for (const Anchor* anchor = value.anchor; anchor; anchor = anchor->outer) root = anchor->container;
    if (!root) return true;
    const auto owns = [&](const Known& holder) { return holder.payload == root && !holder.is_borrowed; };
    const State& first = edges[0].state;
    for (size_t i = 0; i < first.slots.size(); ++i) {
        if (std::ranges::all_of(edges, [&](const Edge& edge) { return owns(edge.state.slots[i].value); })) return true;
    }
    return std::ranges::any_of(first.unallocated,
                               [&](const UnallocatedValue& outer) { return std::ranges::any_of(outer.fields, owns); });
}

bool stays_unallocated(const UnallocatedValue& value, std::span<const Edge> edges) {
    for (const Edge& edge : edges) {
        const UnallocatedValue* other = find_unallocated(edge.state, value.node);
        if (!other || !std::ranges::equal(value.fields, other->fields, is_identical)) return false;
        for (size_t i = 0; i < edge.state.slots.size(); ++i) {
            const Known& here = edge.state.slots[i].value;
            const Known& first = edges[0].state.slots[i].value;
            if ((here.payload == value.node || first.payload == value.node) && !is_identical(here, first)) return false;
        }
    }
    return std::ranges::all_of(value.fields,
                               [&](const Known& field) { return !field.is_borrowed || stays_anchored(field, edges); });
}

}  // namespace

Summary Summary::of(const Slot& slot) {
    const Known& value = slot.value;
    if (value.is_empty()) return {.types = kUndefined, .tag = 0, .stored_tag = slot.stored_tag};
    const TagFact tag = value.tag && value.tag->is_constant() ? static_cast<TagFact>(value.tag->number) : kAnyTag;
    return {value.types & kObject ? value.cls : nullptr, value.types, tag, slot.stored_tag,
            (value.types & kObject) && value.is_exact,   false};
}

void Summary::join(const Summary& other) {
    if (!types) {
        *this = other;
        return;
    }
    if (other.types & kObject) {
        is_exact = other.is_exact && (!(types & kObject) || (is_exact && cls == other.cls));
        cls = types & kObject ? common_ancestor(cls, other.cls) : other.cls;
    }
    types |= other.types;
    tag = tag == other.tag ? tag : kAnyTag;
    stored_tag = join_tags(stored_tag, other.stored_tag);
    is_empty &= other.is_empty;
}

bool Builder::merge(std::span<Edge> edges) {
    if (edges.size() <= 1) {
        if (!edges.empty()) resume(std::move(edges[0]));
        return !edges.empty();
    }
    while (allocate_differing(edges) || own_differing(edges)) {
    }
    const Block* dominator = edges[0].block;
    for (const Edge& edge : edges) {
        while (!dominator->dominates(*edge.block)) dominator = dominator->dominator;
    }
    Block& target = graph_.make_block(dominator);
    State merged;
    merged.unallocated = edges[0].state.unallocated;
    merged.linked_frames = UINT32_MAX;
    merged.slots.reserve(edges[0].state.slots.size());
    for (uint32_t i = 0; i < edges[0].state.slots.size(); ++i) merged.slots.push_back(merge_slot(edges, i, target));

    Versions versions = edges[0].versions;
    const uint32_t changed = next_version();
    for (Edge& edge : edges) {
        for (size_t area = 0; area < kAreaCount; ++area)
            versions[area] = versions[area] == edge.versions[area] ? versions[area] : changed;
        merged.linked_frames = std::min(merged.linked_frames, edge.state.linked_frames);
        merged.has_released |= edge.state.has_released;
        swap_with(edge);
        jump_to(target);
    }
    state_ = std::move(merged);
    versions_ = versions;
    start_block(target);
    return true;
}

/// These two do one step towards paths that can be joined, and tell whether there was one to do.
bool Builder::allocate_differing(std::span<Edge> edges) {
    for (Edge& edge : edges) {
        for (const UnallocatedValue& value : edge.state.unallocated) {
            if (stays_unallocated(value, edges)) continue;
            Node* node = value.node;
            swap_with(edge);
            allocate(node);
            swap_with(edge);
            return true;
        }
    }
    return false;
}

bool Builder::own_differing(std::span<Edge> edges) {
    bool has_changed = false;
    for (uint32_t i = 0; i < edges[0].state.slots.size(); ++i) {
        const auto value_on = [i](const Edge& edge) -> const Known& { return edge.state.slots[i].value; };
        const auto borrowing =
            std::ranges::find_if(edges, [&](const Edge& edge) { return value_on(edge).is_borrowed; });
        if (borrowing == edges.end()) continue;
        const Known& value = value_on(*borrowing);
        const auto agrees = [&](const Known& other) {
            const bool is_alike =
                other.is_borrowed ? other.anchor == value.anchor : !other.is_receiver && !other.may_be_counted();
            return same(other.payload, value.payload) && is_alike;
        };
        if (std::ranges::all_of(edges, [&](const Edge& edge) { return agrees(value_on(edge)); }) &&
            stays_anchored(value, edges))
            continue;
        for (Edge& edge : edges) {
            swap_with(edge);
            own_slot(i);
            swap_with(edge);
        }
        has_changed = true;
    }
    return has_changed;
}

Known Builder::from_summary(const Summary& summary) {
    return {.tag = summary.tag == kAnyTag ? nullptr : constant(summary.tag),
            .cls = summary.cls,
            .types = summary.types,
            .is_exact = summary.is_exact};
}

Slot Builder::merge_slot(std::span<Edge> edges, uint32_t index, Block& target) {
    const auto slot_on = [index](const Edge& edge) -> const Slot& { return edge.state.slots[index]; };
    const Known first = slot_on(edges[0]).value;
    Summary summary;
    Slot merged{.value = {}, .is_stored = true};
    bool has_same_payload = true;
    for (const Edge& edge : edges) {
        const Slot& slot = slot_on(edge);
        summary.join(Summary::of(slot));
        merged.is_stored &= slot.is_stored;
        has_same_payload &= same(slot.value.payload, first.payload);
        if (slot.value.is_borrowed || merged.value.is_empty()) merged.value = slot.value;
    }
    if (summary.is_empty) return {.value = {}, .stored_tag = summary.stored_tag};

    Known& value = merged.value;
    const Known common = from_summary(summary);
    value.types = common.types;
    value.tag = common.tag;
    value.cls = common.cls;
    value.is_exact = common.is_exact;
    if (!has_same_payload) {
        value.payload = nullptr;
        value.area = Area::Volatile;
        value.is_pinned = value.is_this = false;
    }
    // It stays in the frame if the path that is taken most has it only there.
    const Slot& usual = slot_on(*std::ranges::max_element(edges, {}, &Edge::weight));
    const bool stays_in_frame = merged.is_stored || (!has_same_payload && usual.is_stored && !usual.value.payload);
    std::vector<Node*> payloads;
    std::vector<Node*> tags;
    for (Edge& edge : merged.is_stored ? std::span<Edge>() : edges) {
        swap_with(edge);
        const Known incoming = view(index);
        if (stays_in_frame) {
            if (slot(index).value.is_empty()) put(index, incoming);
            store_slot(index);
        } else {
            payloads.push_back(has_same_payload && value.payload ? value.payload : phi_input(incoming, value.types));
            tags.push_back(incoming.tag);
        }
        swap_with(edge);
    }
    merged.is_stored = stays_in_frame;
    merged.stored_tag = stays_in_frame ? summary.tag : summary.stored_tag;
    if (stays_in_frame && !(value.types & kOnHeap)) merged.stored_tag &= ~Value::kCounted;
    if (value.types == kFunctionWord && stays_in_frame) merged.stored_tag = kSomeUncountedTag;
    if (stays_in_frame) return merged;
    value.payload = make_phi(target, payloads);
    value.tag = make_phi(target, tags);
    return merged;
}

Node* Builder::phi_input(const Known& value, Types merged) {
    if (merged == kFloat) return float_of(value);
    return value.has_payload() ? word_of(value) : constant(0);
}

Node* Builder::make_phi(Block& block, std::span<Node* const> inputs) {
    if (std::ranges::all_of(inputs, [&](const Node* input) { return same(input, inputs[0]); })) return inputs[0];
    Node& phi = graph_.make_node(Opcode::Phi, inputs);
    phi.width = inputs[0]->is_float() ? Width::Float : Width::Word;
    block.append(phi);
    return &phi;
}

}  // namespace tusk::jit
