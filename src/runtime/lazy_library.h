// Heavy libraries load at the first call of one of their functions, so that start-up pays for none.
//
// The build makes a stub for each function (tools/generate-lazy-stubs), which jumps through a LazyFunction. The first
// jump lands in `tusk_bind_lazy_function`, which loads the library, or ends the script with the name of its package.
// As in the dynamic linker's own tables, threads that race store the same address.
#pragma once

#include <atomic>

namespace tusk {

struct LazyLibrary {
    const char* soname;
    const char* package;
};

/// Followed by the function's name.
struct LazyFunction {
    std::atomic<void*> address;
    const LazyLibrary* library;
};

/// The address of a function or, as stubs cannot give it, a variable.
void* find_in_library(const LazyLibrary& library, const char* name);

}  // namespace tusk
