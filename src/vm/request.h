// The life of an engine as the runs of scripts see it.
#pragma once

#include <functional>

#include "runtime/engine.h"

namespace tusk::vm {

class Request {
public:
    Request(const BuiltinTables& builtins, SourceFiles source_files);

    /// Runs PHP code at the top level: what it leaves uncaught goes to the exception handler or is reported.
    /// False if it ended by that, `exit` or a fatal error.
    bool run(const std::function<void()>& code);
    /// Shutdown functions, destructors and output buffers. Returns the exit status.
    int finish();
    /// After `finish`: drops all that the request has made, and starts another with the settings from start-up. Code,
    /// linked classes and machine code stay. Call it before the first real request too, so that they suit all.
    void renew();
    /// Whether the engine should be replaced before it serves another request.
    bool is_worn() const { return engine_.is_worn(); }

private:
    void handle_uncaught(Ref<Object> exception);
    void destroy_globals();
    void destroy_objects();

    Engine engine_;
};

/// Sets the engine's limit for recursion on a native stack whose lowest address is `bottom`.
void set_native_stack(Engine& vm, const void* bottom, size_t size);

}  // namespace tusk::vm
