// One PHP engine: the running request, and the code that lasts from one to the next. Engines on different threads share
// nothing writable.
// Extensions rarely need this header; most of it is reached through the free functions of the others.
#pragma once

#include <cstdlib>
#include <deque>
#include <functional>
#include <unordered_map>

#include "runtime/cell.h"
#include "runtime/collector.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/frame.h"
#include "runtime/ini.h"
#include "runtime/intern_table.h"
#include "runtime/object_store.h"
#include "runtime/output.h"
#include "runtime/source_files.h"
#include "runtime/speculation.h"
#include "runtime/symbols.h"
#include "runtime/unit.h"
#include "runtime/vm_stack.h"

namespace tusk {

class ArrayCursor;
class Scope;

/// What the layers above provide, so that no include runs backwards.
struct EngineServices {
    /// Runs a call whose frame sits on a boundary, until it returns or lets something pending out.
    void (*interpret)(Frame& frame);
    Unit (*compile_builtin)(const BuiltinDeclaration& declaration);
    /// For a running generator: the suspended frames that wait for it in `yield from`, innermost first.
    std::vector<Frame*> (*delegating_frames)(Frame& frame);
    /// Starts or, with 0, stops the clock of `max_execution_time`.
    void (*set_time_limit)(int64_t seconds);
    /// Makes all code find out again what its names mean.
    void (*forget_meanings)();
    const BuiltinTables* builtins;
    SourceFiles source_files;
};

/// The tier above the interpreter, if there is one.
struct Optimizer {
    /// How many calls and rounds of loops make a function hot.
    int64_t threshold = INT64_MAX;
    void (*on_hot)(Function& function) = nullptr;
    /// It lends cells this handler at times, and then knows where their own is.
    Handler recorder = nullptr;
    Handler& (*displaced_handler)(const Function& function, const Cell& cell) = nullptr;
    void (*discard_code)() = [] {};
};

/// What is unwinding the stack, or waiting to.
enum class Pending : uint8_t {
    Nothing,
    Exception,
    /// A suspended generator or fiber is being destroyed: `finally` runs, `catch` does not.
    Abandonment,
    Exit,
    Fatal,
};

struct ErrorState {
    static constexpr int64_t kAll = 30719;
    /// What `@` leaves on.
    static constexpr int64_t kFatal = 4437;

    struct Handler {
        /// Null if there is none.
        Value callback;
        Callable callable;
        int64_t mask = kAll;
    };
    struct LastError {
        Severity severity;
        std::string message;
        std::string file;
        uint32_t line;
        /// Only for a fatal error, with `fatal_error_backtraces`.
        Arr trace;
    };

    int64_t reporting = kAll;
    Handler error_handler;
    std::vector<Handler> earlier_error_handlers;
    Handler exception_handler;
    std::vector<Handler> earlier_exception_handlers;
    std::optional<LastError> last;
    std::string_view warnings_throw;
    bool had_fatal = false;
};

/// A magic accessor or clone that is running, which changes the rules for one object.
struct PropertyGuard {
    enum class Kind : uint8_t { Get, Set, Isset, Unset, Cloning, RewrittenInClone };

    const Object* object;
    const String* name;
    Kind kind;
};

/// Declarations, which last as long as the engine and never move.
struct Declarations {
    Arena arena;
    std::deque<Body> bodies;
    std::deque<Function> functions;
    std::deque<ClassDecl> class_declarations;
    std::deque<Class> classes;
    std::deque<Constant> constants;
    uint32_t supertype_count = 0;
};

/// What a request has left in declarations, and the next must not find.
struct RequestTraces {
    /// An instruction that has specialised itself for what a name means, and the handler that it had.
    struct BoundCell {
        Function* function;
        Cell* cell;
        Handler handler;
    };

    /// Evaluated constants and defaults, and static variables.
    std::vector<Value*> values;
    /// Those that it has declared, and builtin ones that it has evaluated.
    std::vector<Class*> classes;
    std::vector<Symbol<Value*>*> globals;
    std::vector<BoundCell> cells;
};

class Engine : public Memory {
public:
    /// Becomes the running engine of this thread.
    explicit Engine(const EngineServices& provided);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    ~Engine();

    /// Drops all that the request has made but code, and starts another. No PHP code runs.
    void renew();
    /// Whether it holds so much, or something so dangerous, that it should be replaced.
    bool is_worn() const;

    /// Makes sure that the VM stack reaches `top`.
    void reserve_stack(const Value* top) {
        if (top > stack_limit) [[unlikely]] {
            extend_stack(top);
        }
    }
    void extend_stack(const Value* top);

    // What the interpreter touches all the time.
    Frame* frame = nullptr;
    const Value* stack_limit = nullptr;
    Pending pending = Pending::Nothing;
    Ref<Object> exception;
    /// Native recursion stops when the stack pointer falls below this.
    const void* native_stack_limit = nullptr;
    size_t native_stack_size = 0;
    /// How deep `destroy` has recursed, and what it has put off.
    uint32_t release_depth = 0;
    std::vector<Collectable*> postponed_releases;
    Speculation speculation;
    /// How often native code has called PHP code: if it has not changed, nothing else has.
    uint32_t reentries = 0;
    ObjectStore objects;
    Collector collector;

    EngineServices services;
    Optimizer optimizer;
    Declarations declarations;
    InternTable interned{declarations.arena};
    Symbols symbols;
    RequestTraces traces;
    /// It has started a second request, so code must not count on what a name means.
    bool is_renewed = false;
    Ini ini;
    ErrorState errors;
    Output output;
    ResourceList resources;

    std::unique_ptr<VmStack> main_stack;
    VmStack* stack = nullptr;
    /// For the bottom frame of a fiber's stack: the frame that resumed it. Innermost last.
    std::vector<Frame*> fiber_resumers;
    /// The `pc` of boundary frames, after which the interpreter returns.
    Cell* boundary_pc = nullptr;

    /// The newest function whose bytecode has been linked; see vm/linker.h.
    const struct LinkedCode* linked_code = nullptr;
    std::unique_ptr<struct PolymorphicEntry, decltype(&std::free)> polymorphic_cache{nullptr, std::free};
    std::array<uint8_t, 509> replica_turns{};
    volatile bool timed_out = false;

    Ref<NativeObject> globals;
    /// The paths of the files that have run, as keys.
    Arr included_files;
    std::vector<PropertyGuard> property_guards;
    ArrayCursor* array_cursors = nullptr;
    std::unordered_map<const NativeLayout*, Class*> internal_classes;
    Class* closure_class = nullptr;
    Class* generator_class = nullptr;
    Class* std_class = nullptr;
    Class* throwable_class = nullptr;

    /// Run in order when the script ends, before destructors. They may add more.
    std::deque<std::function<void()>> shutdown_functions;
    /// Set by the extensions that need them.
    void (*on_tick)() = nullptr;
    void (*on_weakly_referenced_freed)(Object&) = nullptr;
    int exit_status = 0;

    struct OwnedState {
        std::unique_ptr<ExtensionState> state;
        uint32_t index;
    };
    /// Oldest first.
    std::vector<OwnedState> request_states;
    std::vector<OwnedState> lasting_states;

private:
    void start_request();
    void drop_request();
    void destroy_states(std::vector<OwnedState>& owned);

    bool has_leftovers_ = false;
};

inline Engine& engine() { return static_cast<Engine&>(*running_engine); }

}  // namespace tusk
