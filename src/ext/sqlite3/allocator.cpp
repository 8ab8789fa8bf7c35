// Debian builds SQLite without its own cache of small blocks, so each node of a query takes a lock and a `malloc`.
#include "ext/sqlite3/allocator.h"

#include <sqlite3.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "runtime/embedding.h"

namespace tusk::ext::sqlite {
namespace {

constexpr int kGranule = 16;
constexpr int kLargestKept = 1024;

/// It comes before each block.
union Header {
    int size;
    Header* next_free;
};

/// By size. Like the library's configuration, they belong to the process.
constinit std::array<Header*, kLargestKept / kGranule + 1> free_blocks{};

Header& header_of(void* block) { return static_cast<Header*>(block)[-1]; }
int size_of(void* block) { return header_of(block).size; }
int round_up(int size) { return (size + kGranule - 1) / kGranule * kGranule; }

void* start_block(Header* header, int size) {
    if (!header) return nullptr;
    header->size = size;
    return header + 1;
}

void* allocate(int wanted) {
    const int size = round_up(wanted);
    Header* kept = size <= kLargestKept ? free_blocks[size / kGranule] : nullptr;
    if (kept) free_blocks[size / kGranule] = kept->next_free;
    return start_block(kept ? kept : static_cast<Header*>(std::malloc(sizeof(Header) + size)), size);
}

void release(void* block) {
    Header& header = header_of(block);
    if (header.size > kLargestKept) return std::free(&header);
    header.next_free = std::exchange(free_blocks[header.size / kGranule], &header);
}

void* resize(void* block, int wanted) {
    const int size = round_up(wanted);
    return start_block(static_cast<Header*>(std::realloc(&header_of(block), sizeof(Header) + size)), size);
}

}  // namespace

void tune_allocation() {
    if (state<Embedding>().is_embedded || sqlite3_config(SQLITE_CONFIG_SINGLETHREAD) != SQLITE_OK) return;
    const sqlite3_mem_methods methods{allocate,     release, resize, size_of, round_up, [](void*) { return SQLITE_OK; },
                                      [](void*) {}, nullptr};
    sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
}

}  // namespace tusk::ext::sqlite
