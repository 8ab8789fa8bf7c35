#include "runtime/lazy_library.h"

#include <dlfcn.h>

#include "runtime/errors.h"

namespace tusk {

void* find_in_library(const LazyLibrary& library, const char* name) {
    void* handle = dlopen(library.soname, RTLD_LAZY | RTLD_LOCAL);
    void* address = handle ? dlsym(handle, name) : nullptr;
    if (!address) fatal_error("This function needs the Debian package {}: {}", library.package, dlerror());
    return address;
}

extern "C" [[gnu::used]] void* tusk_find_lazy_function(LazyFunction& function) {
    return function.address = find_in_library(*function.library, reinterpret_cast<const char*>(&function + 1));
}

/// Called with the LazyFunction in r11. It keeps the registers that carry arguments.
extern "C" [[gnu::naked]] void tusk_bind_lazy_function() {
    asm(R"(
        .irp saved, rax, rdi, rsi, rdx, rcx, r8, r9
        push %\saved
        .endr
        sub $128, %rsp
        .cfi_adjust_cfa_offset 184
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        movups %xmm\n, 16 * \n(%rsp)
        .endr
        mov %r11, %rdi
        call tusk_find_lazy_function
        mov %rax, %r11
        .irp n, 0, 1, 2, 3, 4, 5, 6, 7
        movups 16 * \n(%rsp), %xmm\n
        .endr
        add $128, %rsp
        .irp saved, r9, r8, rcx, rdx, rsi, rdi, rax
        pop %\saved
        .endr
        .cfi_adjust_cfa_offset -184
        jmp *%r11
    )");
}

}  // namespace tusk
