#include "embed/host.h"

#include <pthread.h>

#include <cstdio>

#include "base/scoped_value.h"
#include "ext/standard/streams/source_files.h"
#include "ext/standard/system/setting_checks.h"
#include "jit/jit.h"
#include "runtime/convert.h"
#include "runtime/embedding.h"
#include "runtime/scope.h"
#include "vm/scripts.h"
#include "vm/time_limit.h"

namespace tusk::embed::detail {
namespace {

struct Owner : LastingState {
    Host* host = nullptr;
};

struct NativeStack {
    const std::byte* bottom = nullptr;
    size_t size = 0;
};

NativeStack find_thread_stack() {
    constexpr size_t kLargest = size_t{256} << 20;
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
    void* bottom = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    const size_t used = std::min(size, kLargest);
    return {static_cast<const std::byte*>(bottom) + (size - used), used};
}

void define_superglobal(std::string_view name) {
    tusk::Value& variable = Scope::global().place(intern(name));
    if (variable.is_undefined() && name != "_SESSION" && name != "GLOBALS") variable = tusk::Array::empty();
}

void apply_setting(std::string_view name, std::string_view value) {
    if (!Ini::find(name)) throw Error(Error::Kind::Usage, fmt::format("Tusk has no setting \"{}\"", name));
    if (!ext::change_setting(name, value, Ini::Stage::Startup))
        throw Error(Error::Kind::Usage, fmt::format("The setting {} cannot be \"{}\"", name, value));
}

std::string text_of(const tusk::Value& value) { return value.is_scalar() ? std::string(*to_string(value)) : ""; }

}  // namespace

Handle::Handle(Host& owner, tusk::Value held) : host(&owner), value(std::move(held)) { owner.handles_.insert(this); }

Handle::~Handle() {
    if (host) host->release(*this);
}

Host& Handle::throw_stale() { throw Error(Error::Kind::Usage, "The object's engine has been reset or destroyed"); }

Host::Host(Options options)
    : options_(std::move(options)), builtins_(AllowedBuiltins::by(options_)), watchdog_(options_.time_limit) {
    try {
        start();
    } catch (...) {
        finish();
        throw;
    }
}

Host::~Host() { finish(); }

Host& Host::running() { return *state<Owner>().host; }

void Host::reset() {
    if (depth_ > 0) throw Error(Error::Kind::Usage, "An engine cannot be reset while it runs");
    finish();
    start();
}

void Host::start() {
    {
        const ScopedValue outer(running_engine, nullptr);
        request_ = std::make_unique<vm::Request>(builtins_->tables, ext::source_files());
        engine_ = &engine();
    }
    stack_top_ = nullptr;
    watchdog_.watch(engine_);
    enter([this] {
        configure();
        for (const auto& definition : definitions_) definition->declare();
        return true;
    });
}

void Host::configure() {
    state<Owner>().host = this;
    Embedding& embedding = state<Embedding>();
    embedding.is_embedded = embedding.hides_fatal_errors = true;
    embedding.write = [this](std::string_view bytes) { write(bytes); };
    engine_->services.set_time_limit = [](int64_t seconds) { running().watchdog_.set_script_limit(seconds); };
    state<vm::InterruptHook>().run = [] { running().watchdog_.check(); };
    state<vm::ScriptHooks>().on_superglobal = define_superglobal;

    const std::string memory_limit = options_.memory_limit ? std::to_string(options_.memory_limit) : "-1";
    apply_setting("max_memory_limit", memory_limit);
    apply_setting("memory_limit", memory_limit);
    apply_setting("html_errors", "0");
    for (const auto& [name, value] : options_.settings) apply_setting(name, value);
    // Engines of one host may have different builtins, and a library should not write to the user's home.
    apply_setting("tusk.cache", "0");
    jit::start();
    vm::keep_checkpoints();
}

void Host::finish() noexcept {
    if (!request_) return;
    const Entry entry(*this);
    // Nobody is left to throw to.
    state<Embedding>().hides_fatal_errors = false;
    request_->finish();
    engine_->errors.had_fatal = true;  // no PHP code runs from here on
    while (!handles_.empty()) release(**handles_.begin());
    watchdog_.watch(nullptr);
    request_ = nullptr;
}

void Host::release(Handle& handle) noexcept {
    const Entry entry(*this);
    handles_.erase(&handle);
    handle.host = nullptr;
    {
        // Releasing the value may destroy the handle, if a host's object owns it.
        const Callable callable = std::exchange(handle.callable, {});
        const tusk::Value value = std::move(handle.value);
    }
    if (depth_ > 1 || engine_->pending == Pending::Nothing) return;
    // A destructor has failed, and ours cannot throw.
    request_->run([] {});
    recover();
}

void Host::define(std::unique_ptr<const Definition> definition) {
    enter([&] {
        definition->declare();
        definitions_.push_back(std::move(definition));
        return true;
    });
}

void Host::locate_stack(const tusk::Engine* outer) {
    stack_top_ = nullptr;
    if (outer) {
        engine_->native_stack_limit = outer->native_stack_limit;
        engine_->native_stack_size = outer->native_stack_size;
        return;
    }
    static thread_local const NativeStack stack = find_thread_stack();
    const auto* here = static_cast<const std::byte*>(__builtin_frame_address(0));
    if (here < stack.bottom || here >= stack.bottom + stack.size) {
        // One of the host's coroutines, of unknown size.
        constexpr size_t kAssumed = size_t{128} << 10;
        return vm::set_native_stack(*engine_, here - kAssumed, kAssumed);
    }
    stack_bottom_ = stack.bottom;
    stack_top_ = stack.bottom + stack.size;
    vm::set_native_stack(*engine_, stack.bottom, stack.size);
}

void Host::write(std::string_view bytes) {
    if (captured) {
        // It must not be a way around the memory limit.
        if (captured->size() + bytes.size() > engine_->heap.limit())
            fatal_error("Captured output exceeds the allowed memory size of {} bytes", engine_->heap.limit());
        captured->append(bytes);
    } else if (options_.output) {
        call_back([&] { options_.output(bytes); });
    } else {
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    }
}

void Host::call_back(const std::function<void()>& action) {
    const ScopedValue pinned(state<Embedding>().calling_stack, engine_->stack);
    try {
        action();
    } catch (const Error& error) {
        check_pending();
        const Handle* thrown = error.exception ? error.exception->handle_.get() : nullptr;
        if (thrown && thrown->host == this) throw_object(thrown->value.as_object());
        throw_exception(error.kind == Error::Kind::Conversion ? "TypeError" : "Error", "{}", error.what());
    } catch (const std::exception& error) {
        check_pending();
        throw_exception("Exception", "{}", error.what());
    } catch (...) {
        check_pending();
        throw_error("The host threw something that is not a std::exception");
    }
    // The host may have caught an `exit` or a fatal error, which still ends the script.
    check_pending();
}

Error Host::take_error() {
    tusk::Engine& vm = *engine_;
    if (vm.pending == Pending::Exception) {
        const Ref<tusk::Object> exception = take_exception();
        const tusk::Value& line = slot_of(*exception, ThrowableSlot::Line);
        Error error(Error::Kind::Exception, text_of(slot_of(*exception, ThrowableSlot::Message)));
        error.file = text_of(slot_of(*exception, ThrowableSlot::File));
        error.line = line.is_int() ? static_cast<uint32_t>(line.as_int()) : 0;
        if (error.line == 0) error.file.clear();
        error.class_name = exception->cls().display_name();
        error.exception = hold(exception);
        return error;
    }
    const bool is_exit = vm.pending == Pending::Exit || !vm.errors.last;
    Error error(is_exit ? Error::Kind::Exit : Error::Kind::Fatal,
                is_exit ? fmt::format("exit({})", vm.exit_status) : vm.errors.last->message);
    error.status = vm.exit_status;
    if (const Location where = state<Embedding>().exit_location; is_exit && where.file) {
        error.file = where.file->view();
        error.line = where.line;
    } else if (!is_exit && vm.errors.last->line > 0) {
        error.file = vm.errors.last->file;
        error.line = vm.errors.last->line;
    }
    if (depth_ == 1) recover();
    return error;
}

void Host::recover() {
    // If global variables still fill the heap, there must be room for the code that unsets them.
    constexpr size_t kSpare = size_t{1} << 20;
    tusk::Engine& vm = *engine_;
    if (std::exchange(vm.pending, Pending::Nothing) == Pending::Fatal) {
        // A runaway recursion fills the memory with its stack and its trace.
        if (vm.errors.last) vm.errors.last->trace = nullptr;
        vm.heap.set_limit(SIZE_MAX);
        renew_main_stack();
    }
    vm.errors.had_fatal = false;
    vm.exit_status = 0;
    const size_t limit = std::min(static_cast<size_t>(vm.ini.get_int("memory_limit")),
                                  static_cast<size_t>(vm.ini.get_int("max_memory_limit")));
    vm.heap.set_limit(vm.heap.used() + kSpare > limit ? limit + kSpare : limit);
    stack_top_ = nullptr;  // a fatal error lifts the limit
}

}  // namespace tusk::embed::detail
