#pragma once

#include <string>

#include "runtime/frame.h"

namespace tusk {

struct BacktraceOptions {
    bool with_objects = false;
    bool with_arguments = true;
    /// 0 for all frames.
    size_t limit = 0;
};

/// The calls that led to `innermost`, that one included, as `debug_backtrace` gives them.
Arr capture_backtrace(Frame* innermost, const BacktraceOptions& options);

/// As `getTraceAsString` prints it; `with_main` adds the closing "{main}".
std::string format_backtrace(const Array& trace, bool with_main);
/// A scalar or enum case as traces and UnhandledMatchError show it: strings are quoted, escaped and cut at `most`.
std::string format_scalar(const Value& value, size_t most);

/// Walks outwards through the frames, also across the bottom of a fiber's stack. Boundaries are skipped.
class FrameWalk {
public:
    explicit FrameWalk(Frame* innermost);

    /// Null after the outermost.
    Frame* frame() const { return frame_; }
    void step();

private:
    void skip_boundaries();
    void step_once();

    Frame* frame_;
    size_t fibers_left_;
};

}  // namespace tusk
