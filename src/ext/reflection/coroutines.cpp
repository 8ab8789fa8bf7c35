// ReflectionGenerator and ReflectionFiber.
#include "base/scoped_value.h"
#include "ext/reflection/reflectors.h"
#include "runtime/backtrace.h"
#include "vm/fiber.h"
#include "vm/generator.h"

// The stub needs the types above.
#include "ext/reflection/coroutines.stub.h"

namespace tusk::ext {

using namespace reflection;
using vm::Fiber;
using vm::Generator;

namespace {

using Self = ReflectedCoroutine;

constexpr int64_t kProvideObject = 1;
constexpr int64_t kIgnoreArguments = 2;

/// A trace that ends with the stack that `innermost` is on.
Arr trace_from(Frame& innermost, int64_t options, size_t limit) {
    const ScopedValue alone(engine().fiber_resumers, {});
    return capture_backtrace(&innermost, {.with_objects = (options & kProvideObject) != 0,
                                          .with_arguments = !(options & kIgnoreArguments),
                                          .limit = limit});
}

/// The entry of a trace for `callee`, to which `caller` has delegated.
Arr delegation_entry(const Generator& callee, const Generator* caller, int64_t options) {
    Arr entry = Array::make();
    if (caller) {
        entry->set_name("file", *caller->function().origin.file);
        entry->set_name("line", caller->frame()->line());
    }
    const Arr trace = trace_from(*callee.frame(), options, 1);
    for (auto [key, value] : trace->value_at(0).as_array()) {
        if (key.as_string() != "file" && key.as_string() != "line") entry->set(key, value);
    }
    return entry;
}

Generator& live_generator(const Self& self) {
    auto& generator = self.held->as<Generator>();
    if (generator.is_finished()) fail("Cannot fetch information from a closed Generator");
    return generator;
}

Frame& innermost_frame(const Self& self) {
    const auto& fiber = self.held->as<Fiber>();
    if (fiber.state() == Fiber::State::Fresh || fiber.is_finished()) {
        throw_error("Cannot fetch information from a fiber that has not been started or is terminated");
    }
    return fiber.innermost_frame();
}

const Frame* innermost_user_frame(const Self& self) {
    Frame* frame = &innermost_frame(self);
    while (frame && !frame->is_user_code()) frame = frame->caller();
    return frame;
}

}  // namespace

static void ReflectionGenerator___construct(Self& self, Object& generator) { self.held = generator; }
static bool ReflectionGenerator_isClosed(Self& self) { return self.held->as<Generator>().is_finished(); }
static int64_t ReflectionGenerator_getExecutingLine(Self& self) { return live_generator(self).frame()->line(); }
static Str ReflectionGenerator_getExecutingFile(Self& self) { return *live_generator(self).function().origin.file; }
static Value ReflectionGenerator_getExecutingGenerator(Self& self) { return live_generator(self).leaf(); }

static Arr ReflectionGenerator_getTrace(Self& self, int64_t options) {
    Generator& root = live_generator(self);
    root.leaf();
    const std::span<const Ref<Generator>> path = root.path();
    Arr trace = Array::make();
    for (size_t i = path.size(); i-- > 0;)
        trace->append(delegation_entry(*path[i], i > 0 ? path[i - 1].get() : &root, options));
    trace->append(delegation_entry(root, nullptr, options));
    return trace;
}

static Value ReflectionGenerator_getFunction(Self& self) {
    const auto& generator = self.held->as<Generator>();
    Function& function = generator.function();
    if (!function.is(FunctionFlag::Closure))
        return function.scope ? reflect_method(*function.scope, function) : reflect_function(function, nullptr);
    if (generator.frame()) return reflect_function(function, &generator.frame()->closure.as_object());
    return reflect_function(function, Closure::make(function, Value::pointer(function.scope)).get());
}

static Value ReflectionGenerator_getThis(Self& self) {
    const Object* object = live_generator(self).frame()->this_object();
    return object ? Value(*object) : Value();
}

static void ReflectionFiber___construct(Self& self, Object& fiber) { self.held = fiber; }
static Value ReflectionFiber_getFiber(Self& self) { return self.held; }
static Arr ReflectionFiber_getTrace(Self& self, int64_t options) {
    return trace_from(innermost_frame(self), options, 0);
}

static Value ReflectionFiber_getExecutingFile(Self& self) {
    const Frame* frame = innermost_user_frame(self);
    return frame && frame->function->origin.file ? Value(*frame->function->origin.file) : Value();
}

static Value ReflectionFiber_getExecutingLine(Self& self) {
    const Frame* frame = innermost_user_frame(self);
    return frame ? Value(frame->line()) : Value();
}

static Value ReflectionFiber_getCallable(Self& self) {
    const auto& fiber = self.held->as<Fiber>();
    if (fiber.is_finished()) throw_error("Cannot fetch the callable from a fiber that has terminated");
    return fiber.callback_value;
}

}  // namespace tusk::ext
