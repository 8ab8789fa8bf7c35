// Filters, which transform what passes through a stream.
#pragma once

#include <memory>
#include <vector>

#include "runtime/value.h"

namespace tusk::ext {

class Stream;

enum class Direction : uint8_t { Read = 1, Write = 2 };
/// The values of PSFS_FLAG_*.
enum class Flush : uint8_t { None, Partial, Close };
/// The values of PSFS_ERR_FATAL, PSFS_FEED_ME and PSFS_PASS_ON.
enum class FilterStatus : uint8_t { Failed, NeedsMore, PassOn };

using Buckets = std::vector<Str>;

class Filter {
public:
    Filter() = default;
    Filter(const Filter&) = delete;
    Filter& operator=(const Filter&) = delete;
    virtual ~Filter() = default;

    virtual FilterStatus process(Stream& stream, Buckets& input, Buckets& output, size_t& consumed, Flush how) = 0;
    virtual void close() {}

    /// Null unless it is attached.
    Stream* stream = nullptr;
};

/// A builtin or registered filter; null after PHP's warning. `parameters` may be null.
std::shared_ptr<Filter> make_filter(std::string_view name, const Value* parameters);

}  // namespace tusk::ext
