// Any source gives either bytecode or a diagnostic, and the compiler itself raises nothing.
#include <cstdlib>

#include "compiler/compile.h"
#include "runtime/builtin.h"
#include "runtime/engine.h"

namespace {

using namespace tusk;

/// What is compiled lasts as long as its engine.
constexpr int kInputsPerEngine = 200;
constexpr size_t kStackBytes = size_t{4} << 20;

class Compiler {
public:
    void check(std::string_view source) {
        if (inputs_++ % kInputsPerEngine == 0) restart();
        engine_->native_stack_limit = static_cast<const std::byte*>(__builtin_frame_address(0)) - kStackBytes;
        const Unit unit = compile(source, {.path = &intern("/fuzz/input.php")});
        if ((!unit.script && unit.diagnostics.empty()) || engine_->pending != Pending::Nothing) std::abort();
    }

private:
    void restart() {
        EngineServices services{};
        services.compile_builtin = compile_builtin;
        services.builtins = &ext::builtin_tables();
        engine_.emplace(services);
        engine_->heap.set_limit(SIZE_MAX);
    }

    std::optional<Engine> engine_;
    uint64_t inputs_ = 0;
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
    static Compiler compiler;
    compiler.check({bytes, size});
    return 0;
}
