// This file alone is compiled with debugging information. It mentions what tools/gdb needs to know, so that the
// scripts work on the optimised binary and its core files.
#include "compiler/codegen/code_generator.h"
#include "runtime/cell.h"
#include "runtime/closure.h"
#include "runtime/engine.h"
#include "runtime/scope.h"

namespace tusk {

struct DebugTypes {
    Memory** (*running)();
    Engine* engine;
    Cell* cell;
    Closure* closure;
    Scope* scope;
    Resource* resource;
    compiler::CodeGenerator* generator;
#define NODE_MEMBER(name) ast::name* node_##name;
    TUSK_AST_KINDS(NODE_MEMBER)
#undef NODE_MEMBER
};

}  // namespace tusk

extern "C" {
constinit tusk::DebugTypes tusk_debug_types = [] {
    tusk::DebugTypes types{};
    types.running = [] { return &tusk::running_engine; };
    return types;
}();
}
