// The one stream layer: buffering, positions and filters, over a few operations that each kind of stream provides.
#pragma once

#include <sys/stat.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ext/standard/streams/context.h"
#include "ext/standard/streams/filter.h"

namespace tusk::ext {

class Wrapper;

using FileStatus = struct stat;

/// The values of PHP's STREAM_OPTION_* constants.
enum class StreamOption : uint8_t { Blocking = 1, ReadBuffer = 2, WriteBuffer = 3, ReadTimeout = 4 };

class Stream : public Resource {
public:
    static constexpr size_t kDefaultChunkSize = 8192;
    static constexpr size_t kUnlimited = SIZE_MAX;

    Stream(std::string_view type, std::string_view open_mode) : stream_type(type), mode(open_mode) {}

    /// An argument as an open stream, or PHP's TypeError.
    static Stream& from(const Value& argument, uint32_t position = 1);
    /// Null unless `value` is an open stream.
    static Stream* cast(const Value& value);

    /// Up to `size` bytes; null on failure. Only files and memory wait for all of them.
    Str read(size_t size);
    /// Up to `limit` bytes, or to the end.
    Str read_all(size_t limit = kUnlimited);
    /// A line with its ending, of at most `limit` bytes; null at the end.
    Str read_line(size_t limit = kUnlimited);
    /// The byte that ends lines; `text` is what comes next.
    char line_ending(std::string_view text);
    /// Up to `delimiter`, which is dropped; null if there is no complete record.
    Str read_record(size_t limit, std::string_view delimiter);
    /// How many bytes were taken; nothing on failure.
    std::optional<size_t> write(std::string_view bytes);
    bool flush(Flush how = Flush::Partial);
    bool seek(int64_t offset, int whence = SEEK_SET);
    /// Negative if unknown.
    int64_t position() const { return position_; }
    bool at_end();
    size_t unread_size() const { return buffer_.size() - read_offset_; }
    /// Copies to `target`, or to the output if that is null. Nothing on failure.
    std::optional<size_t> copy_to(Stream* target, size_t limit = kUnlimited);
    /// Brings the descriptor to the stream's position, for another process to use.
    void synchronize();

    /// False if the filter refuses what is buffered already.
    bool add_filter(std::shared_ptr<Filter> filter, Direction direction, bool at_front = false);
    /// False if the filter cannot be flushed.
    bool remove_filter(Filter& filter);

    virtual std::optional<FileStatus> status() { return std::nullopt; }
    virtual bool can_truncate() { return false; }
    virtual bool truncate(int64_t /*size*/) { return false; }
    virtual bool can_lock() { return false; }
    /// `operation` is as for flock(2).
    virtual bool lock(int /*operation*/) { return false; }
    /// Nothing if this kind of stream has no such option.
    virtual std::optional<bool> set_option(StreamOption, int64_t /*value*/, const Value& /*detail*/) {
        return std::nullopt;
    }
    /// Negative if there is none.
    virtual int descriptor(bool /*for_select*/) { return -1; }
    /// The first entries of `stream_get_meta_data`.
    virtual void describe(Array& metadata);
    /// The object behind a wrapper written in PHP.
    virtual Object* wrapper_object() { return nullptr; }
    /// For directories: the next name, or null.
    virtual Str read_entry() { return nullptr; }

    std::string_view stream_type;
    std::string mode;
    Str uri;
    Wrapper* wrapper = nullptr;
    Ref<Context> context;
    size_t chunk_size = kDefaultChunkSize;
    bool is_seekable = true;
    bool is_buffered = true;
    bool is_directory = false;
    /// Whether `read` goes on until it has all that was asked for.
    bool reads_fully = false;
    /// False while its owner or one of its filters needs it.
    bool may_be_closed = true;

protected:
    /// Sets `ended_` at the end. Nothing on failure.
    virtual std::optional<size_t> read_some(char* bytes, size_t size) = 0;
    virtual std::optional<size_t> write_some(std::string_view bytes);
    /// Sets `position_`.
    virtual bool move_to(int64_t /*offset*/, int /*whence*/) { return false; }
    virtual bool flush_written() { return true; }
    virtual bool has_ended() { return ended_; }
    virtual void release() {}

    std::string_view open_type_name() const override { return "stream"; }
    void on_close() final;

    int64_t position_ = 0;
    bool ended_ = false;

private:
    using Chain = std::vector<std::shared_ptr<Filter>>;

    std::string_view unread() const { return std::string_view(buffer_).substr(read_offset_); }
    void consume(size_t size);
    Str take(size_t size);
    void drop_buffer();
    bool fill();
    bool fill_through_filters();
    bool reads_directly() const { return unread_size() == 0 && read_filters_.empty(); }
    std::optional<size_t> read_once(char* bytes, size_t size);
    FilterStatus run_filters(Chain chain, size_t first, Buckets& buckets, Flush how, size_t* consumed = nullptr);
    std::optional<size_t> write_unfiltered(std::string_view bytes);
    std::optional<size_t> write_filtered(std::string_view bytes, Flush how);

    std::string buffer_;
    size_t read_offset_ = 0;
    Chain read_filters_;
    Chain write_filters_;
    bool was_written_ = false;
    /// Zero until it has been decided.
    char line_ending_ = 0;
};

/// While it lives, PHP code cannot close the stream.
class PinnedStream {
public:
    explicit PinnedStream(Stream& stream)
        : stream_(stream), could_be_closed_(std::exchange(stream.may_be_closed, false)) {}
    PinnedStream(const PinnedStream&) = delete;
    PinnedStream& operator=(const PinnedStream&) = delete;
    ~PinnedStream() { stream_->may_be_closed = could_be_closed_; }

private:
    Ref<Stream> stream_;
    bool could_be_closed_;
};

inline Value size_or_false(std::optional<size_t> size) { return size ? Value(*size) : Value(false); }
template <class T>
Value or_false(Ref<T> owner) {
    return owner ? Value(std::move(owner)) : Value(false);
}

}  // namespace tusk::ext
