// Appends nodes to a graph, folding constants and reusing what has been computed, loaded or tested before.
//
// Memory is divided into areas that do not overlap, each with a version that a store advances. A load is reused while
// its area has the same version. A call into PHP advances them all, so that no value lives across one.
#pragma once

#include <bit>
#include <optional>

#include "jit/ir/graph.h"

namespace tusk::jit {

/// Where PHP values live, the area holds their payloads and the next one their tags.
enum class Area : uint8_t {
    Immutable,
    Counts,
    Collector,
    ArrayHeaders,
    Elements,
    References = Elements + 2,
    /// The first of kPropertyAreas, which share out the names of properties.
    Properties = References + 2,
    /// Loads from here are never reused.
    Volatile = Properties + 2 * 13,
};

constexpr size_t kPropertyAreas = 13;
constexpr size_t kAreaCount = static_cast<size_t>(Area::Volatile);

constexpr Area tags_of(Area area) {
    return area < Area::Elements || area == Area::Volatile ? area
                                                           : Area{static_cast<uint8_t>(static_cast<int>(area) + 1)};
}

using Versions = std::array<uint32_t, kAreaCount>;

struct Test {
    Condition condition;
    Node* a;
    Node* b;

    Test operator!() const { return {opposite(condition), a, b}; }
};

/// What has been computed. It forgets where two keys collide, and outlasts a graph since versions are never reused.
class KnownNodes {
public:
    struct Key {
        uint32_t version;
        uint32_t kind;
        int64_t number;
        const Node* a;
        const Node* b;

        bool operator==(const Key&) const = default;
    };
    struct Entry {
        Key key;
        Node* node;
        const Block* block;
    };

    Entry& entry_for(const Key& key);
    uint32_t next_version() { return ++version_; }

private:
    std::array<Entry, 2048> entries_{};
    uint32_t version_ = 0;
};

class GraphWriter {
public:
    GraphWriter(Graph& graph, KnownNodes& known);

    Node* constant(int64_t number);
    template <class T>
    Node* address(T* pointer) {
        return constant(reinterpret_cast<int64_t>(pointer));
    }
    Node* real(double number);
    Node* frame() const { return frame_; }
    Node* engine() const { return engine_; }

    Node* unary(Opcode op, Node* a);
    /// The bits of a float. Any payload may turn out to be one, so tests and helpers take their inputs through this.
    Node* word(Node* a) { return a->is_float() ? unary(Opcode::FloatToBits, a) : a; }
    Node* binary(Opcode op, Node* a, Node* b);
    Node* binary(Opcode op, Node* a, int64_t b) { return binary(op, a, constant(b)); }
    Node* add(Node* a, int64_t b) { return binary(Opcode::Add, a, b); }
    /// `base + (index << shift)`
    Node* indexed(Node* base, Node* index, int shift);
    /// Null if the result has to be computed, and checked for overflow.
    Node* try_unchecked(Opcode op, Node* a, Node* b);
    Node* checked(Opcode op, Node* a, Node* b, const Snapshot& exit);

    Node* load(Width width, Node* base, int64_t offset, Area area);
    void store(Width width, Node* base, int64_t offset, Node* value, Area area);
    /// Records what a load would give.
    void assume_loaded(Width width, Node* base, int64_t offset, Node* value, Area area);
    /// Makes the loads from an area unusable.
    void clobber(Area area);
    void clobber_all();

    Test test(Condition condition, Node* a, int64_t b) { return {condition, a, constant(b)}; }
    Test always(bool truth) { return test(Condition::Equal, constant(truth), 1); }
    /// Simplifies the test, and gives its outcome if that is known.
    std::optional<bool> decide(Test& test);
    void assume(const Test& test);
    Node* flag(Test test);
    Node* select(Test test, Node* if_true, Node* if_false);
    Test both(const Test& first, const Test& second);

    template <class Function, class... Nodes>
    Node* call(Function* helper, Nodes... arguments) {
        return &emit(Opcode::Helper, {word(arguments)...}, reinterpret_cast<int64_t>(helper));
    }
    /// For a helper that finds an element. The answer holds until the header of some array changes.
    template <class Function, class... Nodes>
    Node* search(Function* helper, Node* array, Node* key, Nodes... rest) {
        Node* known = known_element(array, key);
        return known ? known : assume_element(array, key, call(helper, array, key, rest...));
    }
    /// What `search` would give, or null if that takes a call.
    Node* known_element(Node* array, Node* key) { return find(key_for_search(array, key)); }
    Node* assume_element(Node* array, Node* key, Node* element) {
        return remember(key_for_search(array, key), element);
    }
    template <class Function, class... Nodes>
    Node* call_if(Test test, Node* otherwise, Function* helper, Nodes... arguments) {
        if (const std::optional<bool> outcome = decide(test)) return *outcome ? call(helper, arguments...) : otherwise;
        Node& node = emit(Opcode::HelperIf, {test.a, test.b, word(otherwise), word(arguments)...},
                          reinterpret_cast<int64_t>(helper));
        node.condition = test.condition;
        return &node;
    }

    Node& emit(Opcode op, std::initializer_list<Node*> inputs = {}, int64_t number = 0);
    Node& emit(Opcode op, const Test& test);

protected:
    uint32_t next_version() { return known_.next_version(); }

    Graph& graph_;
    Block* block_ = nullptr;
    Versions versions_{};

private:
    using NodeKey = KnownNodes::Key;

    NodeKey key_for(Opcode op, int detail, const Node* a, const Node* b, int64_t number = 0,
                    Area area = Area::Immutable) const;
    NodeKey key_for_search(Node* array, Node* key) const {
        return key_for(Opcode::Helper, 0, array, key, 0, Area::ArrayHeaders);
    }
    Node* find(const NodeKey& key);
    Node* remember(const NodeKey& key, Node* node);
    Node* make_constant(Opcode op, int64_t bits);
    Node* fold(Opcode op, Node* a, Node* b);
    bool simplify(Test& test);
    Node& access(Opcode op, Width width, Node* value, Node* base, int64_t offset);

    KnownNodes& known_;
    uint32_t first_version_;
    Node* frame_;
    Node* engine_;
};

}  // namespace tusk::jit
