// Trial deletion, after Bacon and Rajan. From the roots, subtract the counts that reachable values hold of each other.
// What then still has a count is held from outside, and so is all that it reaches; the rest is garbage.
#include "runtime/collector.h"

#include <algorithm>
#include <chrono>
#include <unordered_set>

#include "runtime/destructor_runner.h"
#include "runtime/engine.h"
#include "runtime/native_object.h"
#include "runtime/reference.h"
#include "runtime/weak_links.h"

namespace tusk {
namespace {

enum class Colour : uint32_t { Live = 0, Suspect = 1 << 2 };

Colour colour_of(const Collectable& value) { return static_cast<Colour>(value.gc_bits & Collectable::kColourMask); }
void paint(Collectable& value, Colour colour) {
    value.gc_bits = (value.gc_bits & ~Collectable::kColourMask) | static_cast<uint32_t>(colour);
}

Object* as_object(Collectable* value) {
    return value->kind() == Collectable::Kind::Object ? static_cast<Object*>(value) : nullptr;
}

constexpr uint32_t kMostRoots = (1U << (32 - Collectable::kRootShift)) - 1;

}  // namespace

class Collector::Pass {
public:
    explicit Pass(std::vector<Collectable*> roots) : roots_(std::move(roots)) { suspects_.reserve(roots_.size() * 4); }

    /// Leaves all counts as they were.
    std::vector<Collectable*> find_garbage() {
        subtract_inner_counts();
        phase_ = Phase::Restoring;
        for (Collectable* value : suspects_) {
            if (colour_of(*value) == Colour::Suspect && value->refcount > 0) restore(*value);
        }
        phase_ = Phase::Gathering;
        return gather();
    }

    size_t suspect_count() const { return suspects_.size(); }

private:
    enum class Phase : uint8_t { Subtracting, Restoring, Gathering };

    /// A value in a WeakTable has one count and two parents, the table and the key. The first parent to be reached
    /// subtracts the count, and it is restored only once both are live.
    [[gnu::cold]] void trace_weak_values(const Object& object, Tracer& tracer) {
        const auto trace = [&](const Value& value, const Object& other_parent) {
            if (!value.is_collectable() || (phase_ == Phase::Restoring && colour_of(other_parent) != Colour::Live))
                return;
            if (phase_ == Phase::Subtracting ? subtracted_.insert(&value).second : subtracted_.erase(&value))
                tracer(value);
        };
        const WeakLinks* links = find_weak_links(object);
        if (!links) return;
        for (WeakTable* table : links->tables) trace(*table->find(object), *table);
        if (!links->own_table) return;
        for (auto [id, value] : links->own_table->values()) trace(value, WeakTable::key_with_id(id.as_int()));
    }

    template <class Visit>
    [[gnu::always_inline]] void for_each_child(Collectable& parent, Visit visit) {
        const auto visit_all = [&](std::span<const Value> values) __attribute__((always_inline)) {
            for (const Value& value : values) {
                if (value.is_collectable() && !value.counted()->is_immortal()) visit(*value.collectable());
            }
        };
        if (parent.kind() == Collectable::Kind::Array) return visit_all(static_cast<Array&>(parent).slots());
        if (parent.kind() == Collectable::Kind::Reference)
            return visit_all({&static_cast<Reference&>(parent).value, 1});

        auto& object = static_cast<Object&>(parent);
        visit_all({object.slots(), object.cls().slots.size()});
        if (!object.dynamic_properties() && !object.cls().native &&
            !object.flags.has_any({ObjectFlag::Lazy, ObjectFlag::WeaklyReferenced}))
            return;
        traced_.clear();
        Tracer tracer(traced_);
        object.trace_beyond_slots(tracer);
        if (object.flags.has(ObjectFlag::WeaklyReferenced)) trace_weak_values(object, tracer);
        for (Collectable* child : traced_) {
            if (!child->is_immortal()) visit(*child);
        }
    }

    void subtract_inner_counts() {
        const auto suspect = [this](Collectable& value) {
            if (colour_of(value) == Colour::Suspect) return;
            paint(value, Colour::Suspect);
            suspects_.push_back(&value);
        };
        size_t done = 0;
        for (Collectable* root : roots_) {
            for (suspect(*root); done < suspects_.size(); ++done) {
                for_each_child(*suspects_[done], [&](Collectable& child) {
                    --child.refcount;
                    suspect(child);
                });
            }
        }
    }

    void restore(Collectable& live) {
        paint(live, Colour::Live);
        walk(live, [](Collectable& child) {
            ++child.refcount;
            if (colour_of(child) == Colour::Live) return false;
            paint(child, Colour::Live);
            return true;
        });
    }

    // In PHP's order, since that is the order of destructors: the roots, then what they reach.
    std::vector<Collectable*> gather() {
        std::vector<Collectable*> garbage;
        garbage.reserve(suspects_.size());
        for (const std::vector<Collectable*>* values : {&roots_, &suspects_}) {
            for (Collectable* value : *values) {
                if (colour_of(*value) != Colour::Suspect) continue;
                paint(*value, Colour::Live);
                garbage.push_back(value);
                for_each_child(*value, [](Collectable& child) { ++child.refcount; });
            }
        }
        return garbage;
    }

    /// Visits each edge, and goes on through the children for which `enter` says so.
    template <class Enter>
    void walk(Collectable& start, Enter enter) {
        work_.push_back(&start);
        while (!work_.empty()) {
            Collectable* parent = work_.back();
            work_.pop_back();
            for_each_child(*parent, [&](Collectable& child) {
                if (enter(child)) work_.push_back(&child);
            });
        }
    }

    std::vector<Collectable*> roots_;
    std::vector<Collectable*> suspects_;
    std::vector<Collectable*> work_;
    std::vector<Collectable*> traced_;
    Phase phase_ = Phase::Subtracting;
    std::unordered_set<const Value*> subtracted_;
};

namespace {

/// Runs the destructors among `garbage`. Since they may revive any of it, all goes back among the roots.
/// Returns how many objects were left unreferenced by their own destructor.
size_t run_destructors(Collector& collector, const std::vector<Collectable*>& garbage) {
    std::vector<Ref<Object>> objects;
    for (Collectable* value : garbage) {
        if (value->may_become_root()) collector.add_root(*value);
        if (Object* object = as_object(value); object && object->needs_destructor()) objects.emplace_back(*object);
    }
    const auto run_elsewhere = state<DestructorRunner>().run_elsewhere;
    std::vector<std::pair<uint32_t, Object*>> waiting;
    for (const Ref<Object>& object : run_elsewhere ? run_elsewhere(objects) : objects)
        waiting.emplace_back(object->id(), object.get());
    objects.clear();
    size_t freed = 0;
    for (const auto& [id, object] : waiting) {
        // An earlier destructor may have freed it.
        if (engine().objects.find(id) != object || !object->needs_destructor()) continue;
        const Ref<Object> held = *object;
        object->run_destructor();
        freed += object->is_unique();
    }
    return freed;
}

/// Returns how many values PHP counts: arrays and objects, but not an object's own table of properties.
size_t free_garbage(const std::vector<Collectable*>& garbage) {
    size_t count = 0;
    for (Collectable* value : garbage) {
        // Held and unable to become a root, so that releasing its neighbours leaves it alone.
        value->retain();
        value->gc_bits |= Collectable::kAcyclic;
        const Object* object = as_object(value);
        const bool has_own_table = object && object->dynamic_properties() && object->dynamic_properties()->is_unique();
        count += value->kind() != Collectable::Kind::Reference && !has_own_table;
    }
    for (Collectable* value : garbage) {
        if (Object* object = as_object(value)) object->release_contents();
    }
    for (Collectable* value : garbage) {
        if (value->kind() == Collectable::Kind::Array) static_cast<Array*>(value)->release_contents();
        if (value->kind() == Collectable::Kind::Reference) static_cast<Reference*>(value)->value = Value();
    }
    for (Collectable* value : garbage) {
        switch (value->kind()) {
            case Collectable::Kind::Array: static_cast<Array*>(value)->free_block(); break;
            case Collectable::Kind::Object: static_cast<Object*>(value)->free_block(); break;
            case Collectable::Kind::Reference: destroy(value); break;
        }
    }
    return count;
}

/// The interpreter releases temporaries without telling the collector, so what they hold has to stay a root.
void keep_temporaries_as_roots(Collector& collector) {
    for (Frame* frame = engine().frame; frame; frame = frame->caller()) {
        if (!frame->is_user_code()) continue;
        const Value* end = frame == engine().frame ? frame->top() : std::min(frame->top(), engine().frame->slots());
        for (const Value* slot = frame->variables() + frame->function->body->variables.size(); slot < end; ++slot) {
            if (slot->is_collectable() && slot->collectable()->may_become_root())
                collector.add_root(*slot->collectable());
        }
    }
}

}  // namespace

bool Collector::add_free_position() {
    if (roots_.size() > kMostRoots) return false;
    first_free_ = static_cast<uint32_t>(roots_.size());
    roots_.push_back(1);
    return true;
}

std::vector<Collectable*> Collector::take_roots() {
    std::vector<Collectable*> taken;
    taken.reserve(root_count_);
    for (const uintptr_t entry : std::span(roots_).subspan(1)) {
        if (entry & 1) continue;
        taken.push_back(reinterpret_cast<Collectable*>(entry));  // NOLINT(performance-no-int-to-ptr)
        taken.back()->gc_bits &= (1U << Collectable::kRootShift) - 1;
    }
    roots_.resize(1);
    first_free_ = root_count_ = 0;
    return taken;
}

size_t Collector::collect() {
    if (running_ || root_count_ == 0) return 0;
    const auto start = std::chrono::steady_clock::now();
    running_ = true;
    ++runs_;
    size_t freed = 0;
    // Destructors may make more garbage with destructors for ever, so what a second round finds of that kind waits.
    for (int round = 0; round < 2; ++round) {
        Pass pass(take_roots());
        const std::vector<Collectable*> garbage = pass.find_garbage();
        survivors_ = pass.suspect_count() - garbage.size();
        if (std::ranges::none_of(garbage, [](auto* v) { return as_object(v) && as_object(v)->needs_destructor(); })) {
            freed += free_garbage(garbage);
            break;
        }
        freed += run_destructors(*this, garbage);
    }
    keep_temporaries_as_roots(*this);
    running_ = false;
    collected_ += freed;
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return freed;
}

void Collector::collect_when_due() {
    heap().charge(0);  // machine code allocates first, and leaves the limit to be checked here
    if (running_ || trigger_ == 0) return set_enabled(enabled_);
    collect();
    // A collection costs as much as what it reaches, so waiting for as many roots again keeps the total linear.
    threshold_ = static_cast<uint32_t>(std::min<size_t>(kFirstThreshold + survivors_ + root_count_, kMostRoots / 2));
    set_enabled(enabled_);
}

void Collector::reset() {
    std::vector<uintptr_t> roots = std::move(roots_);
    *this = {};
    roots.resize(1);
    roots_ = std::move(roots);
}

void Collector::set_enabled(bool enabled) {
    enabled_ = enabled;
    trigger_ = enabled ? threshold_ : UINT32_MAX;
}

}  // namespace tusk
