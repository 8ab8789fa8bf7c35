// An instruction as the interpreter runs it. A function's bytecode becomes cells, one for one, at its first call.
#pragma once

#include <cstdint>

#ifdef TUSK_SANITIZE
#define TUSK_HANDLER_ABI
#else
/// No register needs saving between handlers, and their arguments survive calls to ordinary functions.
#define TUSK_HANDLER_ABI [[clang::preserve_none]]
#endif

namespace tusk {

class Engine;
struct Cell;
struct Frame;

using Handler = void (*)(Frame* frame, Cell* pc, Engine& vm) TUSK_HANDLER_ABI;

struct Cell {
    /// Chosen by the operands' kinds, and changed as the instruction learns what it meets.
    Handler handler;
    /// The operands as byte offsets: registers from the frame, constants and jump targets from this cell.
    /// A handler may keep its inline cache in those that it does not need.
    int32_t a;
    int32_t b;
    union {
        struct {
            int32_t c;
            int32_t d;
        };
        void* second_cache;
    };
    union {
        void* cache;
        int64_t number;
    };
};

static_assert(sizeof(Cell) == 32);

}  // namespace tusk
