#include <malloc.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "cli/command.h"
#include "ext/standard/streams/source_files.h"

int main(int argc, char** argv) {
    using namespace tusk;

    // A closed pipe is an error of the write, as in PHP.
    std::signal(SIGPIPE, SIG_IGN);
    // Large arrays and strings come and go; giving their pages back each time costs more than it saves.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);

    vm::Request request(ext::builtin_tables(), ext::source_files());
    const int status = cli::run_command(request, {argv, argv + argc});
#ifndef TUSK_SANITIZE
    // The process is the quickest way to drop the heap. Sanitizer builds free every value, so that leaks show.
    std::fflush(nullptr);
    _exit(status);
#endif
    return status;
}
