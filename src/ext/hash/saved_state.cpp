#include "ext/hash/saved_state.h"

namespace tusk::ext {

/// Null after a fault, whose code tells the offset of the field.
const Value* SavedState::next(Type type, size_t size) {
    constexpr int kBadField = -1000;
    const Value* found = fields_->find(index_++);
    const Value* value = found ? &found->deref() : nullptr;
    if (!fault_ && (!value || value->type() != type || (value->is_string() && value->as_string().size() != size)))
        fault_ = kBadField - static_cast<int>(offset_);
    offset_ += size;
    return fault_ ? nullptr : value;
}

void SavedState::field(uint32_t& word) {
    if (!is_restoring_) {
        fields_->append(static_cast<int32_t>(word));
    } else if (const Value* value = next(Type::Int, sizeof word)) {
        word = static_cast<uint32_t>(value->as_int());
    }
}

void SavedState::field(uint64_t& word) {
    auto low = static_cast<uint32_t>(word);
    auto high = static_cast<uint32_t>(word >> 32);
    field(low);
    field(high);
    word = uint64_t{high} << 32 | low;
}

void SavedState::bytes(void* block, size_t size) {
    if (!is_restoring_) {
        fields_->append(Value::string({static_cast<char*>(block), size}));
    } else if (const Value* value = next(Type::String, size)) {
        std::memcpy(block, value->as_string().data(), size);
    }
}

void SavedState::buffer(void* block, size_t size, size_t used) {
    // The rest may never have been written.
    std::memset(static_cast<char*>(block) + used, 0, size - used);
    bytes(block, size);
}

void SavedState::require(bool is_consistent) {
    constexpr int kInconsistent = -2000;
    if (!is_consistent && !fault_) fault_ = kInconsistent;
}

}  // namespace tusk::ext
