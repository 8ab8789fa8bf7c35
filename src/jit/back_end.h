// The seam between the graph and a processor. src/jit/x64 is the one implementation.
#pragma once

#include <memory>

#include "jit/builder/request.h"
#include "jit/runtime/code.h"
#include "jit/runtime/code_memory.h"

namespace tusk::jit {

class BackEnd {
public:
    /// Whether this processor has a back end.
    static bool exists();
    /// Null if the system refuses executable memory.
    static std::unique_ptr<BackEnd> make(CodeMemory& memory);

    virtual ~BackEnd() = default;

    virtual const Stubs& stubs() const = 0;
    /// Fills in the bytes and exits of `code`, with the tables in `arena`. False if it cannot.
    /// It may run on another thread.
    virtual bool emit(Graph& graph, Code& code, Arena& arena) = 0;
};

}  // namespace tusk::jit
