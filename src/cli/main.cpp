#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/command.h"
#include "ext/standard/streams/source_files.h"

namespace {

void tune_malloc() {
    // Large arrays and strings come and go; giving their pages back each time costs more than it saves.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);

    // Loading a program's code is a long run of page faults. Huge pages begin past what a small script needs.
    constexpr int kReserved = 64 << 20;
    constexpr int kSmallScript = 1 << 20;
    constexpr int kUsualPadding = 128 << 10;
    rlimit address_space{};
    if (getrlimit(RLIMIT_AS, &address_space) != 0 || address_space.rlim_cur != RLIM_INFINITY) return;
    mallopt(M_TOP_PAD, kReserved);
    void* volatile growth = std::malloc(kSmallScript);
    if (growth) madvise(static_cast<char*>(sbrk(0)) - kReserved, kReserved, MADV_HUGEPAGE);
    std::free(growth);
    mallopt(M_TOP_PAD, kUsualPadding);
}

}  // namespace

int main(int argc, char** argv) {
    using namespace tusk;

    // A closed pipe is an error of the write, as in PHP.
    std::signal(SIGPIPE, SIG_IGN);
    tune_malloc();

    vm::Request request(ext::builtin_tables(), ext::source_files());
    const int status = cli::run_command(request, {argv, argv + argc});
#if !defined(TUSK_SANITIZE) && !defined(TUSK_TRAINING)
    // The process is the quickest way to drop the heap. Sanitizer builds free every value, so that leaks show.
    std::fflush(nullptr);
    _exit(status);
#endif
    return status;
}
