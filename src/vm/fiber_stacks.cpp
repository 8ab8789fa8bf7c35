#include "vm/fiber_stacks.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>

#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

#ifdef TUSK_SANITIZE
#include <sanitizer/asan_interface.h>
#endif

namespace tusk::vm {
namespace {

constexpr size_t kGuardSize = size_t{64} << 10;
constexpr size_t kDefaultNativeSize = size_t{2} << 20;
/// PHP refuses less than the first; the engine needs the second to report that a stack is used up.
constexpr size_t kLeastAllowed = 8192;
constexpr size_t kLeastUsable = size_t{512} << 10;
constexpr size_t kMostSpare = 32;

struct SpareStacks : ExtensionState {
    std::vector<std::unique_ptr<FiberStacks>> stacks;
};

size_t address_space_for_frames() {
    rlimit limit{};
    getrlimit(RLIMIT_AS, &limit);
    return limit.rlim_cur == RLIM_INFINITY ? size_t{256} << 20 : size_t{8} << 20;
}

size_t configured_native_size() {
    const std::optional<std::string_view> setting = ini().get("fiber.stack_size");
    const size_t size = setting ? static_cast<size_t>(parse_quantity(*setting)) : kDefaultNativeSize;
    if (size < kLeastAllowed) {
        throw_exception("Exception", "Fiber stack size is too small, it needs to be at least {} bytes", kLeastAllowed);
    }
    return (std::max(size, kLeastUsable) + kGuardSize - 1) / kGuardSize * kGuardSize;
}

}  // namespace

std::unique_ptr<FiberStacks> FiberStacks::acquire() {
    const size_t size = configured_native_size();
    auto& spare = state<SpareStacks>().stacks;
    if (spare.empty() || spare.back()->native_size_ != size) return std::make_unique<FiberStacks>(size);
    std::unique_ptr<FiberStacks> stacks = std::move(spare.back());
    spare.pop_back();
    return stacks;
}

void FiberStacks::recycle(std::unique_ptr<FiberStacks> stacks) {
#ifdef TUSK_SANITIZE
    // The fiber's outermost function never returned.
    __asan_unpoison_memory_region(stacks->native_bottom_, stacks->native_size_);
#endif
    auto& spare = state<SpareStacks>().stacks;
    const bool has_grown = stacks->frames_.limit() != stacks->first_limit_;
    if (!has_grown && spare.size() < kMostSpare) spare.push_back(std::move(stacks));
}

FiberStacks::FiberStacks(size_t native_size) : frames_(address_space_for_frames()), native_size_(native_size) {
    void* memory =
        mmap(nullptr, kGuardSize + native_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED) {
        throw_exception("Exception", "Fiber stack allocate failed: mmap failed: {} ({})", std::strerror(errno), +errno);
    }
    if (mprotect(memory, kGuardSize, PROT_NONE) != 0) {
        const int error = errno;
        munmap(memory, kGuardSize + native_size);
        throw_exception("Exception", "Fiber stack protect failed: mprotect failed: {} ({})", std::strerror(error),
                        error);
    }
    native_bottom_ = static_cast<std::byte*>(memory) + kGuardSize;
}

FiberStacks::~FiberStacks() { munmap(native_bottom_ - kGuardSize, kGuardSize + native_size_); }

}  // namespace tusk::vm
