// What is behind an embed::Engine: the request that runs now, and all that outlasts a reset.
#pragma once

#include <tusk/tusk.h>

#include <unordered_set>

#include "embed/builtins.h"
#include "embed/definitions.h"
#include "embed/watchdog.h"
#include "vm/request.h"

namespace tusk::embed::detail {

/// What is behind an embed::Object.
struct Handle {
    Handle(Host& owner, tusk::Value held);
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle();

    Host& require_host() const { return host ? *host : throw_stale(); }
    [[noreturn]] static Host& throw_stale();

    /// Null once the request has ended.
    Host* host;
    tusk::Value value;
    /// Resolved at the first call.
    Callable callable;
};

class Host {
public:
    explicit Host(Options options);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host();

    static Host& running();

    /// Runs `action` with this engine as the thread's, and turns what ends PHP code into Error.
    template <class Action>
    auto enter(Action action) {
        const Entry entry(*this);
        try {
            auto result = action();
            if (engine_->pending != Pending::Nothing) raise_pending();
            return result;
        } catch (const Unwind&) {
            throw take_error();
        }
    }
    /// The other way: runs the host's code for PHP, and turns what it throws into PHP's terms.
    void call_back(const std::function<void()>& action);

    void reset();
    void define(std::unique_ptr<const Definition> definition);
    size_t memory_used() const { return engine_->heap.used(); }

    // conversion.cpp
    tusk::Value to_php(const Value& value) {
        if (const int64_t* number = std::get_if<int64_t>(&value.data())) return *number;
        return convert_to_php(value);
    }
    Value from_php(const tusk::Value& value) {
        return value.is_int() ? Value(value.as_int()) : convert_from_php(value);
    }
    Object hold(tusk::Value value) { return Object(std::make_shared<Handle>(*this, std::move(value))); }
    Value call(const Callable& callable, std::span<const Value> arguments);

    /// Where output goes during `Engine::capture`.
    std::string* captured = nullptr;

private:
    friend struct Handle;

    /// Calls nest: the host's functions may use this engine or another.
    class Entry {
    public:
        explicit Entry(Host& host) : host_(host), outer_(std::exchange(running_engine, host.engine_)) {
            if (host.depth_++ > 0) return;
            const void* here = __builtin_frame_address(0);
            if (outer_ || here <= host.stack_bottom_ || here >= host.stack_top_) [[unlikely]] {
                host.locate_stack(static_cast<tusk::Engine*>(outer_));
            }
            host.watchdog_.arm();
        }
        Entry(const Entry&) = delete;
        Entry& operator=(const Entry&) = delete;
        ~Entry() {
            if (--host_.depth_ == 0) host_.watchdog_.disarm();
            running_engine = outer_;
        }

    private:
        Host& host_;
        Memory* outer_;
    };

    void start();
    void configure();
    void finish() noexcept;
    void locate_stack(const tusk::Engine* outer);
    void write(std::string_view bytes);
    Error take_error();
    void recover();
    void release(Handle& handle) noexcept;

    tusk::Value convert_to_php(const Value& value);
    tusk::Value array_to_php(const Array& array);
    tusk::Value instance_to_php(const Instance& instance) const;
    Value convert_from_php(const tusk::Value& value);

    tusk::Engine* engine_ = nullptr;
    uint32_t depth_ = 0;
    /// The native stack that the engine's limit was last set for.
    const void* stack_bottom_ = nullptr;
    const void* stack_top_ = nullptr;

    const Options options_;
    const std::shared_ptr<const AllowedBuiltins> builtins_;
    Watchdog watchdog_;
    std::vector<std::unique_ptr<const Definition>> definitions_;
    std::unordered_set<Handle*> handles_;
    std::unique_ptr<vm::Request> request_;
};

}  // namespace tusk::embed::detail
