// The cycle collector: trial deletion over the values whose count fell without reaching zero.
#pragma once

#include <vector>

#include "runtime/value.h"

namespace tusk {

class Collector {
public:
    static constexpr uint32_t kFirstThreshold = 10001;

    void add_root(Collectable& value) {
        if (has_free_position() || add_free_position()) add_root_in_free_position(value);
    }
    bool has_free_position() const { return first_free_ != 0; }
    void add_root_in_free_position(Collectable& value) {
        const uint32_t index = first_free_;
        first_free_ = static_cast<uint32_t>(roots_[index] >> 1);
        roots_[index] = reinterpret_cast<uintptr_t>(&value);
        value.gc_bits |= index << Collectable::kRootShift;
        ++root_count_;
    }
    void remove_root(Collectable& value) {
        const uint32_t index = value.root_index();
        roots_[index] = uintptr_t{first_free_} << 1 | 1;
        first_free_ = index;
        value.gc_bits &= (1U << Collectable::kRootShift) - 1;
        --root_count_;
    }

    /// The VM asks where it allocates, so that a collection never starts inside a release.
    bool is_due() const { return root_count_ >= trigger_; }
    /// Makes the VM stop by at its next allocation.
    void make_due() { trigger_ = 0; }
    /// A collection that the script did not ask for; it also adapts the threshold.
    void collect_when_due();
    /// Returns the number of values freed. Destructors may leave an exception pending.
    size_t collect();

    /// For a new request. There must be no roots.
    void reset();

    bool is_enabled() const { return enabled_; }
    void set_enabled(bool enabled);
    bool is_running() const { return running_; }
    uint32_t root_count() const { return root_count_; }
    uint32_t threshold() const { return threshold_; }
    size_t runs() const { return runs_; }
    size_t collected() const { return collected_; }
    double seconds() const { return seconds_; }

private:
    friend struct FieldOffsets;

    class Pass;

    bool add_free_position();
    std::vector<Collectable*> take_roots();

    uint32_t root_count_ = 0;
    uint32_t trigger_ = kFirstThreshold;
    /// Position 0 is never used. A free position holds the next free one, shifted and with its low bit set.
    std::vector<uintptr_t> roots_{0};
    uint32_t first_free_ = 0;
    uint32_t threshold_ = kFirstThreshold;
    bool enabled_ = true;
    bool running_ = false;
    size_t survivors_ = 0;
    size_t runs_ = 0;
    size_t collected_ = 0;
    double seconds_ = 0;
};

}  // namespace tusk
