// The stack of output buffers.
#include "ext/standard/system/output_buffers.h"

#include "ext/standard/system/output_buffers.stub.h"
#include "ext/standard/web/client.h"
#include "ext/standard/web/response.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

/// PHP's PHP_OUTPUT_HANDLER_* constants.
enum HandlerFlag : int64_t {
    kWrite = 0,
    kStart = 1,
    kClean = 2,
    kFlush = 4,
    kFinal = 8,
    kCleanable = 0x10,
    kFlushable = 0x20,
    kRemovable = 0x40,
    kStarted = 0x1000,
    kDisabled = 0x2000,
    kProcessed = 0x4000,
};

struct Buffer {
    Callable handler;
    NativeOutputHandler native_handler;
    Str name;
    size_t chunk_size = 0;
    int64_t flags = 0;
    StringBuilder contents;
};

class OutputStack final : public ExtensionState, public OutputFilter {
public:
    ~OutputStack() override { engine().output.filter = nullptr; }

    void write(std::string_view bytes) override {
        if (running_) [[unlikely]] {
            handler_wrote_ |= !bytes.empty();
        } else if (!bytes.empty()) {
            write_below(buffers.size(), bytes);
        }
    }

    void finish(bool discard) override {
        if (running_) buffers.clear();
        running_ = false;
        while (!buffers.empty()) pop(discard ? kFinal | kClean : kFinal);
        announce_headers();
    }

    /// A handler may not change the stack that is calling it.
    void require_idle() {
        if (!running_) return;
        engine().output.filter = nullptr;
        fatal_error("{}(): Cannot use output buffering in output buffering display handlers", running_function_name());
    }

    /// Runs the top buffer's contents through its handler; unless that is to clean, they go on below.
    void drain(int64_t operation) {
        require_idle();
        const size_t level = buffers.size() - 1;
        const Str result = process(*buffers[level], operation);
        if (!(operation & kClean)) write_below(level, *result);
    }

    void pop(int64_t operation) {
        drain(operation);
        const std::unique_ptr<Buffer> popped = std::move(buffers.back());
        buffers.pop_back();
    }

    void announce_headers() {
        if (!header_callback || engine().output.started) return;
        web::response().add_default_type();
        std::exchange(header_callback, {})();
    }

    std::vector<std::unique_ptr<Buffer>> buffers;
    Callable header_callback;

private:
    void write_below(size_t level, std::string_view bytes) {
        Str passed;
        while (!bytes.empty() && level-- > 0) {
            Buffer& buffer = *buffers[level];
            if (buffer.flags & kDisabled) continue;
            buffer.contents.append(bytes);
            if (buffer.chunk_size == 0 || buffer.contents.size() < buffer.chunk_size) return;
            passed = process(buffer, kWrite);
            bytes = *passed;
        }
        if (bytes.empty()) return;
        announce_headers();
        write_to_stdout(bytes);
    }

    Str process(Buffer& buffer, int64_t operation) {
        Str result = buffer.contents.size() > 0 ? buffer.contents.finish() : String::empty();
        if (buffer.flags & kDisabled) return result;
        if (buffer.native_handler) result = buffer.native_handler(*result, operation & kFinal);
        if (buffer.handler) result = call_handler(buffer, result, operation | (buffer.flags & kStarted ? 0 : kStart));
        buffer.flags |= kStarted | (buffer.flags & kDisabled ? 0 : kProcessed);
        return result;
    }

    /// A handler that fails is disabled, and its input goes on unchanged. What it throws stays pending.
    Str call_handler(Buffer& buffer, const Str& input, int64_t operation) {
        Str output;
        running_ = true;
        try {
            const Value result = buffer.handler(input, operation);
            if (!result.is_false()) output = result.is_true() ? String::empty() : to_string(result);
        } catch (const Thrown&) {
            output = nullptr;
        }
        if (std::exchange(handler_wrote_, false)) report_output_from(buffer);
        running_ = false;
        if (!output) buffer.flags |= kDisabled;
        return output ? output : input;
    }

    void report_output_from(Buffer& buffer);

    bool running_ = false;
    bool handler_wrote_ = false;
};

// The message must get out, while the stack stays locked against an error handler.
void OutputStack::report_output_from(Buffer& buffer) {
    struct Collector final : OutputFilter {
        void write(std::string_view bytes) override { text.append(bytes); }
        void finish(bool) override {}
        std::string text;
    } collector;
    {
        const auto restore = [](OutputStack* stack) { engine().output.filter = stack; };
        const std::unique_ptr<OutputStack, decltype(restore)> scope(this, restore);
        engine().output.filter = &collector;
        function_deprecated("Producing output from user output handler {} is deprecated", *buffer.name);
    }
    size_t level = 0;
    while (buffers[level].get() != &buffer) ++level;
    write_below(level, collector.text);
}

OutputStack& stack() { return state<OutputStack>(); }
Buffer* top() { return stack().buffers.empty() ? nullptr : stack().buffers.back().get(); }

/// Whether there is a buffer that allows the action, which the notices otherwise name.
bool permits(int64_t ability, std::string_view if_none, std::string_view if_refused) {
    const Buffer* buffer = top();
    if (!buffer) {
        function_notice("Failed to {} buffer. No buffer to {}", if_none,
                        if_none == "delete and flush" ? "delete or flush" : if_none);
    } else if (!(buffer->flags & ability)) {
        function_notice("Failed to {} buffer of {} ({})", if_refused, *buffer->name, stack().buffers.size() - 1);
    } else {
        return true;
    }
    return false;
}

Arr status_of(const Buffer& buffer, size_t level) {
    constexpr size_t kPage = 4096;
    const size_t step = buffer.chunk_size > 1 ? (buffer.chunk_size / kPage + 1) * kPage : 4 * kPage;
    const int64_t type = buffer.handler ? 1 : 0;
    Arr status = Array::make(7);
    status->set_name("name", buffer.name);
    status->set_name("type", type);
    status->set_name("flags", buffer.flags | type);
    status->set_name("level", level);
    status->set_name("chunk_size", buffer.chunk_size);
    status->set_name("buffer_size", (buffer.contents.size() / step + 1) * step);
    status->set_name("buffer_used", buffer.contents.size());
    return status;
}

}  // namespace

bool php_ob_start(const Value& callback, int64_t chunk_size, int64_t flags) {
    stack().require_idle();
    auto buffer = std::make_unique<Buffer>();
    std::string error;
    if (!callback.is_null() && !(buffer->handler = Callable::resolve(callback, &error))) {
        function_warning("{}", error);
        if (user_frame()) function_notice("Failed to create buffer");
        return false;
    }
    buffer->name = buffer->handler ? callable_name(callback) : intern("default output handler");
    buffer->chunk_size = static_cast<size_t>(std::max<int64_t>(chunk_size, 0));
    buffer->flags = flags & ~int64_t{0xf00f};
    stack().buffers.push_back(std::move(buffer));
    engine().output.filter = &stack();
    return true;
}

void start_output_buffer(const Value& handler, int64_t chunk_size) {
    php_ob_start(handler, chunk_size, kCleanable | kFlushable | kRemovable);
}

void start_configured_buffer() {
    const int64_t size = ini().get_int("output_buffering");
    if (const std::string_view handler = ini().get_string("output_handler"); !handler.empty()) {
        start_output_buffer(Value::string(handler), 0);
    } else if (size != 0) {
        start_output_buffer(Value(), size > 1 ? size : 0);
    }
}

void end_output_buffers() {
    stack().require_idle();
    stack().finish(false);
}

void start_native_output_buffer(std::string_view name, NativeOutputHandler handler) {
    start_output_buffer(Value(), 0);
    top()->name = String::make(name);
    top()->native_handler = std::move(handler);
}

bool php_ob_flush() {
    if (!permits(kFlushable, "flush", "flush")) return false;
    stack().drain(kFlush);
    return true;
}

bool php_ob_clean() {
    if (!permits(kCleanable, "delete", "delete")) return false;
    stack().drain(kClean);
    return true;
}

bool php_ob_end_flush() {
    if (!permits(kRemovable, "delete and flush", "send")) return false;
    stack().pop(kFinal);
    return true;
}

bool php_ob_end_clean() {
    if (!permits(kRemovable, "delete", "discard")) return false;
    stack().pop(kFinal | kClean);
    return true;
}

Value php_ob_get_contents() { return top() ? Value::string(top()->contents.view()) : Value(false); }

Value php_ob_get_flush() {
    Value contents = php_ob_get_contents();
    if (!php_ob_end_flush() && top()) permits(kRemovable, "delete", "delete");
    return contents;
}

Value php_ob_get_clean() {
    Buffer* buffer = top();
    if (!buffer) return false;
    stack().require_idle();
    const bool gives_up_contents = !buffer->handler && (buffer->flags & kRemovable);
    Value contents = gives_up_contents ? Value(buffer->contents.finish()) : php_ob_get_contents();
    if (!php_ob_end_clean()) permits(kRemovable, "delete", "delete");
    return contents;
}

int64_t php_ob_get_level() { return std::ssize(stack().buffers); }
Value php_ob_get_length() { return top() ? Value(top()->contents.size()) : Value(false); }

Arr php_ob_list_handlers() {
    Arr names = Array::make();
    for (const auto& buffer : stack().buffers) names->append(buffer->name);
    return names;
}

Arr php_ob_get_status(bool of_all) {
    if (top() && !of_all) return status_of(*top(), stack().buffers.size() - 1);
    Arr all = Array::make();
    for (const auto& buffer : stack().buffers) all->append(status_of(*buffer, all->size()));
    return all;
}

void php_ob_implicit_flush(bool is_on) { web::set_implicit_flush(is_on); }

void php_flush() {
    // The command line holds nothing back below the buffers.
    if (!web::client()) return;
    stack().announce_headers();
    web::flush_output();
}

bool php_header_register_callback(const Callable& callback) {
    if (engine().output.started) return true;
    stack().header_callback = callback;
    engine().output.filter = &stack();
    return true;
}

}  // namespace tusk::ext
