// tusk-serial: checks, shows, converts, repairs and edits serialized data. See docs/tusk-serial.md.
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "serial/command/arguments.h"
#include "serial/command/input.h"
#include "serial/text.h"

namespace tusk::serial {
namespace {

enum ExitStatus : uint8_t { kDone = 0, kRefused = 1, kWrongUsage = 2, kBrokenValuesLeft = 3 };

void print(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (count < 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
        bytes.remove_prefix(static_cast<size_t>(count));
    }
}

void report(const std::string& message) { std::fprintf(stderr, "tusk-serial: %s\n", message.c_str()); }

/// Prints the bytes around `offset`, with a mark under it.
void report_context(std::string_view input, size_t offset) {
    constexpr size_t kContext = 36;
    offset = std::min(offset, input.size());
    const size_t start = offset - std::min(offset, kContext);
    const std::string before = (start > 0 ? "..." : "") + printable(input.substr(start, offset - start));
    const std::string after =
        printable(input.substr(offset, kContext)) + (input.size() - offset > kContext ? "..." : "");
    const auto columns = std::count_if(before.begin(), before.end(), [](char c) { return (c & 0xC0) != 0x80; });
    std::fprintf(stderr, "  %s%s\n  %*s^\n", before.c_str(), after.c_str(), static_cast<int>(columns), "");
}

/// A line on the terminal that says how much of a dump has been read.
class Progress {
public:
    explicit Progress(size_t total)
        : total_(total), enabled_(isatty(STDERR_FILENO) != 0 && isatty(STDOUT_FILENO) == 0) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    void add(size_t bytes) {
        constexpr size_t kMegabyte = 1'000'000;
        constexpr size_t kStep = 8 * kMegabyte;
        done_ += bytes;
        if (!enabled_ || done_ < next_update_) return;
        next_update_ = done_ + kStep;
        std::fprintf(stderr, "\r%zu MB", done_ / kMegabyte);
        if (total_ != 0) std::fprintf(stderr, " of %zu MB (%zu%%)", total_ / kMegabyte, 100 * done_ / total_);
        std::fflush(stderr);
    }

    void clear() const {
        if (enabled_) std::fputs("\r\x1B[K", stderr);
    }

private:
    size_t total_;
    bool enabled_;
    size_t done_ = 0;
    size_t next_update_ = 0;
};

ExitStatus rewrite_dump(const Arguments& arguments, Input& input) {
    Progress progress(input.known_size());
    const SqlStreams streams{
        .read =
            [&](char* buffer, size_t size) {
                const size_t count = input.read(buffer, size);
                progress.add(count);
                return count;
            },
        .write = print,
        .report =
            [&](size_t line, std::string_view message) {
                progress.clear();
                report("line " + std::to_string(line) + ": " + std::string(message));
            },
    };
    return replace_in_sql(streams, arguments.substitution, arguments.options) == 0 ? kDone : kBrokenValuesLeft;
}

void print_rewritten(const Rewritten& result, std::string_view line_ending) {
    for (const Note& note : result.notes) report("offset " + std::to_string(note.offset) + ": " + note.message);
    print(result.bytes);
    print(line_ending);
}

void run_on(std::string_view contents, const Arguments& arguments, Input& input) {
    const size_t ending_size = contents.ends_with("\r\n") ? 2 : contents.ends_with('\n') ? 1 : 0;
    const std::string_view data = contents.substr(0, contents.size() - ending_size);
    const std::string_view line_ending = contents.substr(data.size());
    const Options& options = arguments.options;
    switch (arguments.command) {
        case Command::Help: break;
        case Command::Check: check(data, options, [&](size_t offset) { input.release_before(offset); }); break;
        case Command::Show: print(arguments.dot ? show_dot(data, options) : show_tree(data, options)); break;
        case Command::Classes:
            for (const std::string& name : list_classes(data, options)) print(name + '\n');
            break;
        case Command::ToJson: print(to_json(data, options) + '\n'); break;
        case Command::FromJson: print(from_json(data, options)); break;
        case Command::Repair: print_rewritten(repair(data, options), line_ending); break;
        case Command::Replace: print_rewritten(replace(data, arguments.substitution, options), line_ending); break;
    }
}

ExitStatus run(const Arguments& arguments) {
    if (arguments.command == Command::Help) {
        print(usage());
        return kDone;
    }
    Input input(arguments.path);
    if (arguments.sql) return rewrite_dump(arguments, input);
    const std::string_view contents = input.contents();
    try {
        run_on(contents, arguments, input);
        return kDone;
    } catch (const Error& error) {
        report(error.what());
        if (error.offset() != Error::kNoOffset && !contents.empty()) report_context(contents, error.offset());
        return kRefused;
    }
}

}  // namespace
}  // namespace tusk::serial

int main(int argc, char** argv) {
    using namespace tusk::serial;
    try {
        return run(parse_arguments({argv + 1, argv + argc}));
    } catch (const UsageError& error) {
        report(std::string(error.what()) + "\nTry 'tusk-serial --help'.");
        return kWrongUsage;
    } catch (const std::bad_alloc&) {
        report("out of memory");
    } catch (const std::exception& error) {
        report(error.what());
    }
    return kRefused;
}
