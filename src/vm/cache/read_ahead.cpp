#include "vm/cache/read_ahead.h"

#include <algorithm>

#include "runtime/pages_ahead.h"

namespace tusk::vm::cache {
namespace {

/// A program with fewer files would gain less than the thread costs.
constexpr size_t kFewestLoads = 8;
constexpr size_t kMostLoads = 20000;
/// So many entries are asked for at a time, when fewer than that are left.
constexpr size_t kBatch = 24;
/// So many files take a huge page for their code.
constexpr size_t kLoadsPerPage = 64;

}  // namespace

std::optional<ReadAhead::Found> ReadAhead::take(Digest alias) {
    const auto found = positions_.find(alias.low);
    if (found == positions_.end() || last_order_[found->second].alias != alias) return std::nullopt;
    Slot& slot = slots_[found->second];
    auto stage = Slot::Stage::Waiting;
    slot.stage.compare_exchange_strong(stage, Slot::Stage::Claimed);
    read_past(found->second);
    if (stage != Slot::Stage::Read) return std::nullopt;
    return Found{last_order_[found->second].key, slot.bytes};
}

void ReadAhead::note(const Store& store, Digest program, Load load) {
    if (store_ && order_.size() < kMostLoads) order_.push_back(load);
    if (++load_count_ == kFewestLoads && background_.has_thread()) start(store, program);
}

void ReadAhead::save() {
    if (order_.empty() || order_ == last_order_) return;
    store_->write(order_key_, {reinterpret_cast<const char*>(order_.data()), order_.size() * sizeof(Load)});
}

void ReadAhead::start(const Store& store, Digest program) {
    store_ = store;
    order_key_ = Digest::of("order", program);
    Arena scratch;
    const std::string_view bytes = store.read(order_key_, scratch).value_or("");
    last_order_.resize(bytes.size() / sizeof(Load));
    std::ranges::copy(bytes.substr(0, last_order_.size() * sizeof(Load)), reinterpret_cast<char*>(last_order_.data()));
    slots_ = std::vector<Slot>(last_order_.size());
    read_past(0);
    positions_.reserve(last_order_.size());
    for (size_t position = 0; position < last_order_.size(); ++position)
        positions_.emplace(last_order_[position].alias.low, position);
}

void ReadAhead::read_past(size_t position) {
    state<PagesAhead>().expect_growth(position >= kLoadsPerPage && slots_.size() - position >= kLoadsPerPage);
    if (posted_end_ > position + kBatch || posted_end_ == slots_.size()) return;
    const size_t first = std::max(posted_end_, position);
    posted_end_ = std::min(first + kBatch, slots_.size());
    background_.post([this, first, end = posted_end_] {
        for (size_t next = first; next < end; ++next) read(next);
    });
}

void ReadAhead::read(size_t position) {
    Slot& slot = slots_[position];
    if (slot.stage.exchange(Slot::Stage::Claimed) != Slot::Stage::Waiting) return;
    const std::optional<std::string_view> bytes = store_->read(last_order_[position].key, arena_);
    if (!bytes) return;
    slot.bytes = *bytes;
    slot.stage = Slot::Stage::Read;
}

}  // namespace tusk::vm::cache
