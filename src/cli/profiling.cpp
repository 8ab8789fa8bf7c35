#include "cli/profiling.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "inspect/sampler.h"
#include "runtime/extension_state.h"

namespace tusk::cli {
namespace {

/// The file is opened first, since the script may change folder.
struct ProfileFile : LastingState {
    std::FILE* file = nullptr;
    /// Processes that the script forks write nothing.
    pid_t process = getpid();
};

bool complain(const std::string& path, std::string_view reason) {
    fmt::print(stderr, "Could not write the profile to {}: {}\n", path, reason);
    return false;
}

}  // namespace

bool start_profile(const std::string& path) {
    // `--profile script.php` would overwrite the script.
    if (path.ends_with(".php")) return complain(path, "that is the name of a script; use --profile=OUT FILE");
    std::FILE* file = state<ProfileFile>().file = std::fopen(path.c_str(), "we");
    if (!file) return complain(path, std::strerror(errno));
    inspect::start_sampling();
    return true;
}

bool finish_profile(const std::string& path, std::string_view title) {
    const ProfileFile& output = state<ProfileFile>();
    if (!output.file || output.process != getpid()) return true;
    const inspect::Profile profile = inspect::finish_sampling();
    const std::string text =
        path.ends_with(".svg") ? inspect::flame_graph(profile, title) : inspect::folded_stacks(profile);
    const bool is_written = std::fwrite(text.data(), 1, text.size(), output.file) == text.size();
    return (std::fclose(output.file) == 0 && is_written) || complain(path, std::strerror(errno));
}

}  // namespace tusk::cli
