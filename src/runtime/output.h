// The script's output.
#pragma once

#include <string_view>

namespace tusk {

/// Stands between `echo` and standard output: the stack of output buffers.
class OutputFilter {
public:
    virtual void write(std::string_view bytes) = 0;
    /// Flushes and removes all buffers, when the script ends. With `discard`, their contents are dropped.
    virtual void finish(bool discard) = 0;

protected:
    ~OutputFilter() = default;
};

struct Output {
    OutputFilter* filter = nullptr;
    /// Where the first byte that reached standard output was written; the line is 0 until then.
    std::string_view started_file;
    unsigned started_line = 0;
    bool started = false;
    bool is_closed = false;
};

void echo(std::string_view bytes);
/// Past any output buffers, and unbuffered, as PHP's command line writes.
void write_to_stdout(std::string_view bytes);

}  // namespace tusk
