#include "runtime/vm_stack.h"

#include <sys/mman.h>

#include "runtime/errors.h"

namespace tusk {
namespace {

constexpr size_t kFirstSlots = 1024;
constexpr size_t kStepSlots = 16384;
/// Kept free past the limit, for the frame that was being entered when the stack ran out.
constexpr size_t kSpareSlots = 65536;

}  // namespace

VmStack::VmStack(size_t reserved_bytes) : reserved_bytes_(reserved_bytes) {
    heap().charge(kFirstSlots * sizeof(Value));
    void* memory =
        mmap(nullptr, reserved_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) fatal_error("Out of memory (tried to reserve {} bytes for a call stack)", reserved_bytes);
    bottom_ = static_cast<Value*>(memory);
    limit_ = bottom_ + kFirstSlots;
}

VmStack::~VmStack() {
    heap().refund(static_cast<size_t>(limit_ - bottom_) * sizeof(Value));
    munmap(bottom_, reserved_bytes_);
}

void VmStack::extend(const Value* top) {
    if (top <= limit_) return;
    const size_t growth = (static_cast<size_t>(top - limit_) + kStepSlots - 1) / kStepSlots * kStepSlots;
    if ((static_cast<size_t>(limit_ - bottom_) + growth + kSpareSlots) * sizeof(Value) > reserved_bytes_) {
        fatal_error("Maximum call stack size of {} bytes reached. Infinite recursion?", reserved_bytes_);
    }
    heap().charge(growth * sizeof(Value));
    limit_ += growth;
}

void VmStack::shrink() {
    const auto slots = static_cast<size_t>(limit_ - bottom_);
    if (slots > kSpareSlots) madvise(bottom_ + kSpareSlots, slots * sizeof(Value), MADV_DONTNEED);
    heap().refund((slots - kFirstSlots) * sizeof(Value));
    limit_ = bottom_ + kFirstSlots;
}

}  // namespace tusk
