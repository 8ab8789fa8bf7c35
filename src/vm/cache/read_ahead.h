// A program loads much the same files each time. The cache keeps their order, and the background reads their entries a
// little before they are wanted. A wrong guess costs some memory: each file is still looked at when it is included.
#pragma once

#include <atomic>
#include <unordered_map>
#include <vector>

#include "runtime/background.h"
#include "vm/cache/store.h"

namespace tusk::vm::cache {

class ReadAhead : public LastingState {
public:
    struct Load {
        Digest alias;
        Digest key;

        bool operator==(const Load&) const = default;
    };
    struct Found {
        Digest key;
        std::string_view bytes;
    };

    ~ReadAhead() override { background_.finish(); }

    /// Nothing unless it has been read already.
    std::optional<Found> take(Digest alias);
    /// Notes a file of the running program, which `program` names.
    void note(const Store& store, Digest program, Load load);
    /// Keeps the order for the next run.
    void save();

private:
    struct Slot {
        enum class Stage : uint8_t { Waiting, Claimed, Read };

        std::atomic<Stage> stage = Stage::Waiting;
        std::string_view bytes;
    };

    void start(const Store& store, Digest program);
    void read_past(size_t position);
    void read(size_t position);

    Background& background_ = state<Background>();
    size_t load_count_ = 0;
    /// Set once the program has proved large enough.
    std::optional<Store> store_;
    Digest order_key_{};
    std::vector<Load> order_;
    std::vector<Load> last_order_;
    /// One for each of `last_order_`.
    std::vector<Slot> slots_;
    std::unordered_map<uint64_t, size_t> positions_;
    size_t posted_end_ = 0;
    /// The background's own.
    Arena arena_;
};

}  // namespace tusk::vm::cache
