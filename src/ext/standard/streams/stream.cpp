#include "ext/standard/streams/stream.h"

#include <algorithm>

#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

constexpr size_t kLargestRead = size_t{1} << 20;

/// Closing may happen in a release, so what PHP code throws meanwhile stays pending.
template <class Step>
void without_unwinding(Step step) {
    try {
        step();
    } catch (const Fatal&) {
        if (!user_frame()) engine().pending = Pending::Nothing;  // the script has ended; the other streams still close
    } catch (const Unwind&) {
    }
}

}  // namespace

Stream* Stream::cast(const Value& value) {
    return value.is_resource() && !value.as_resource().is_closed() ? dynamic_cast<Stream*>(&value.as_resource())
                                                                   : nullptr;
}

Stream& Stream::from(const Value& argument, uint32_t position) {
    if (Stream* stream = cast(argument)) return *stream;
    if (argument.is_resource()) throw_argument_type_error(position, "must be an open stream resource");
    throw_argument_type_error(position, "must be of type resource, {} given", value_name(argument));
}

void Stream::consume(size_t size) {
    read_offset_ += std::min(size, unread_size());
    position_ += static_cast<int64_t>(size);
}

Str Stream::take(size_t size) {
    Str bytes = String::make(unread().substr(0, size));
    consume(bytes->size());
    return bytes;
}

void Stream::drop_buffer() {
    buffer_.clear();
    read_offset_ = 0;
}

// Reads one more chunk, which may be empty.
bool Stream::fill() {
    buffer_.erase(0, std::exchange(read_offset_, 0));
    if (!read_filters_.empty()) return fill_through_filters();
    const Str chunk = String::allocate(chunk_size);
    const std::optional<size_t> size = read_some(chunk->data(), chunk->size());
    if (size) buffer_.append(chunk->data(), *size);
    return size.has_value();
}

bool Stream::fill_through_filters() {
    for (const size_t before = unread_size(); !ended_ && unread_size() == before;) {
        Str chunk = String::allocate(chunk_size);
        const std::optional<size_t> size = read_some(chunk->data(), chunk->size());
        if (!size && before == 0) return false;
        Buckets buckets;
        if (size > 0) buckets.push_back(String::make(chunk->view().substr(0, *size)));
        const Flush how = ended_ ? Flush::Close : size > 0 ? Flush::None : Flush::Partial;
        if (run_filters(read_filters_, 0, buckets, how) == FilterStatus::Failed) {
            ended_ = true;
            return false;
        }
        for (const Str& bucket : buckets) buffer_.append(bucket->view());
        if (size <= 0) break;
    }
    return true;
}

std::optional<size_t> Stream::read_once(char* bytes, size_t size) {
    if (reads_directly() && (!is_buffered || chunk_size == 1 || (reads_fully && size >= chunk_size))) {
        const std::optional<size_t> count = read_some(bytes, size);
        position_ += static_cast<int64_t>(count.value_or(0));
        return count;
    }
    if (unread_size() == 0 && !fill()) return std::nullopt;
    const size_t count = unread().copy(bytes, size);
    consume(count);
    return count;
}

Str Stream::read(size_t size) {
    if (size <= unread_size()) return take(size);
    StringBuilder result;
    // What is buffered is topped up by one read, unless that could block.
    bool tops_up = unread_size() > 0 && wrapper_object();
    do {
        const size_t wanted = std::min(size - result.size(), kLargestRead);
        const std::optional<size_t> count = read_once(result.reserve(wanted), wanted);
        if (!count && result.size() == 0) return nullptr;
        if (count <= 0) break;
        result.commit(*count);
    } while (result.size() < size && (reads_fully || unread_size() > 0 || std::exchange(tops_up, false)));
    return result.finish();
}

Str Stream::read_all(size_t limit) {
    size_t step = kDefaultChunkSize;
    if (const std::optional<FileStatus> file = limit > 4 * step ? status() : std::nullopt) {
        step += static_cast<size_t>(std::max<int64_t>(file->st_size - position_, 0));
    }
    StringBuilder result;
    while (result.size() < limit && !(limit != kUnlimited && ended_ && unread_size() == 0)) {
        const size_t wanted = std::min(limit - result.size(), step);
        const size_t count = read_once(result.reserve(wanted), wanted).value_or(0);
        if (count == 0) break;
        result.commit(count);
        step = count < step ? step - count : std::max(kDefaultChunkSize, result.size() / 2);
    }
    return result.finish();
}

// With `auto_detect_line_endings`, the first ending decides whether a carriage return alone is one.
char Stream::line_ending(std::string_view text) {
    if (line_ending_) return line_ending_;
    if (!ini().get_bool("auto_detect_line_endings")) return line_ending_ = '\n';
    const size_t first = text.find_first_of("\r\n");
    if (first == std::string_view::npos) return '\n';
    return line_ending_ = text.substr(first).starts_with("\r\n") ? '\n' : text[first];
}

Str Stream::read_line(size_t limit) {
    StringBuilder line;
    while (line.size() < limit) {
        if (unread_size() == 0 && (ended_ || !fill() || unread_size() == 0)) break;
        const std::string_view available = unread().substr(0, limit - line.size());
        const size_t end = available.find(line_ending(available));
        const bool is_complete = end != std::string_view::npos;
        if (is_complete && line.size() == 0) return take(end + 1);
        const std::string_view part = is_complete ? available.substr(0, end + 1) : available;
        line.append(part);
        consume(part.size());
        if (is_complete) break;
    }
    return line.size() > 0 ? line.finish() : nullptr;
}

Str Stream::read_record(size_t limit, std::string_view delimiter) {
    for (size_t searched = 0;;) {
        const size_t from = searched - std::min(searched, delimiter.size());
        const size_t end = delimiter.empty() ? kUnlimited : unread().substr(0, limit).find(delimiter, from);
        if (end != kUnlimited) {
            Str record = take(end);
            consume(delimiter.size());
            return record;
        }
        searched = unread_size();
        if (searched >= limit || ended_ || !fill() || unread_size() == searched) break;
    }
    return unread_size() >= limit || (ended_ && unread_size() > 0) ? take(limit) : nullptr;
}

bool Stream::at_end() { return unread_size() == 0 && has_ended(); }

std::optional<size_t> Stream::write_some(std::string_view) {
    function_notice("Stream is not writable");
    return std::nullopt;
}

void Stream::synchronize() {
    if (!is_seekable || unread_size() == 0) return;
    drop_buffer();
    move_to(position_, SEEK_SET);
}

std::optional<size_t> Stream::write_unfiltered(std::string_view bytes) {
    synchronize();
    size_t total = 0;
    while (total < bytes.size()) {
        const std::optional<size_t> count = write_some(bytes.substr(total));
        if (count <= 0) return total > 0 ? total : count;
        total += *count;
        position_ += static_cast<int64_t>(*count);
    }
    return total;
}

std::optional<size_t> Stream::write_filtered(std::string_view bytes, Flush how) {
    Buckets buckets;
    if (!bytes.empty()) buckets.push_back(String::make(bytes));
    size_t consumed = 0;
    if (run_filters(write_filters_, 0, buckets, how, &consumed) == FilterStatus::Failed) return std::nullopt;
    for (const Str& bucket : buckets) {
        if (!write_unfiltered(*bucket)) return std::nullopt;
    }
    return consumed;
}

std::optional<size_t> Stream::write(std::string_view bytes) {
    if (bytes.empty()) return 0;
    const auto count = write_filters_.empty() ? write_unfiltered(bytes) : write_filtered(bytes, Flush::None);
    was_written_ |= count != 0;
    return count;
}

bool Stream::flush(Flush how) {
    if (!write_filters_.empty()) write_filtered({}, how);
    was_written_ = false;
    return flush_written();
}

bool Stream::seek(int64_t offset, int whence) {
    const int64_t ahead = whence == SEEK_CUR                         ? offset
                          : whence == SEEK_SET && offset > position_ ? offset - position_
                                                                     : 0;
    if (is_buffered && ahead > 0 && static_cast<size_t>(ahead) <= unread_size()) {
        consume(static_cast<size_t>(ahead));
        ended_ = false;
        return true;
    }
    if (is_seekable) {
        if (!write_filters_.empty()) flush();
        int64_t target = offset;
        if (whence == SEEK_CUR && __builtin_add_overflow(position_, offset, &target)) target = INT64_MAX;
        const bool moved = move_to(target, whence == SEEK_CUR ? SEEK_SET : whence);
        if (is_seekable) {  // a wrapper may only now have found that it is not
            ended_ = ended_ && !moved;
            drop_buffer();
            return moved;
        }
    }
    if (whence != SEEK_CUR || offset <= 0) {
        function_warning("Stream does not support seeking");
        return false;
    }
    while (offset > 0) {
        const Str skipped = read(std::min(static_cast<size_t>(offset), kDefaultChunkSize));
        if (!skipped || skipped->is_empty()) return false;
        offset -= static_cast<int64_t>(skipped->size());
    }
    ended_ = false;
    return true;
}

std::optional<size_t> Stream::copy_to(Stream* target, size_t limit) {
    const Str chunk = String::allocate(reads_fully && !(target && target->wrapper_object()) ? 8 * kDefaultChunkSize
                                                                                            : kDefaultChunkSize);
    size_t total = 0;
    while (total < limit) {
        const std::optional<size_t> count = read_once(chunk->data(), std::min(chunk->size(), limit - total));
        if (!count && (target || total == 0)) return std::nullopt;
        if (count <= 0) break;
        const std::string_view bytes = chunk->view().substr(0, *count);
        if (!target) {
            echo(bytes);
        } else if (const auto written = target->write(bytes);
                   !written || (*written < *count && target->write_filters_.empty())) {
            return std::nullopt;
        }
        total += *count;
    }
    return total;
}

// The chain is a copy, since a filter written in PHP may change it. Only what is passed on stays in `buckets`.
FilterStatus Stream::run_filters(Chain chain, size_t first, Buckets& buckets, Flush how, size_t* consumed) {
    for (size_t i = first; i < chain.size(); ++i) {
        Buckets input = std::exchange(buckets, {});
        size_t taken = 0;
        const FilterStatus status = chain[i]->process(*this, input, buckets, taken, how);
        if (consumed && i == first) *consumed = taken;
        if (status == FilterStatus::PassOn) continue;
        buckets.clear();
        if (status == FilterStatus::Failed || how != Flush::Close) return status;
    }
    return FilterStatus::PassOn;
}

bool Stream::add_filter(std::shared_ptr<Filter> filter, Direction direction, bool at_front) {
    if (direction == Direction::Read && !at_front && unread_size() > 0) {
        Buckets buckets{String::make(unread())};
        if (run_filters({filter}, 0, buckets, Flush::None) == FilterStatus::Failed) {
            function_warning("Filter failed to process pre-buffered data");
            filter->close();
            return false;
        }
        drop_buffer();
        for (const Str& bucket : buckets) buffer_.append(bucket->view());
    }
    filter->stream = this;
    Chain& chain = direction == Direction::Read ? read_filters_ : write_filters_;
    chain.insert(at_front ? chain.begin() : chain.end(), std::move(filter));
    return true;
}

bool Stream::remove_filter(Filter& filter) {
    const auto is_it = [&](const std::shared_ptr<Filter>& member) { return member.get() == &filter; };
    const bool reads = std::ranges::any_of(read_filters_, is_it);
    Chain& chain = reads ? read_filters_ : write_filters_;
    const auto index = static_cast<size_t>(std::ranges::find_if(chain, is_it) - chain.begin());
    Buckets buckets;
    if (run_filters({chain[index]}, 0, buckets, Flush::Close) == FilterStatus::Failed) return false;
    if (!buckets.empty() && run_filters(chain, index + 1, buckets, Flush::None) == FilterStatus::Failed) return false;
    for (const Str& bucket : buckets) {
        if (reads) {
            buffer_.append(bucket->view());
        } else {
            write_unfiltered(*bucket);
        }
    }
    filter.stream = nullptr;
    std::erase_if(chain, is_it);
    filter.close();
    return true;
}

void Stream::describe(Array& metadata) {
    metadata.set_name("timed_out", false);
    metadata.set_name("blocked", true);
    metadata.set_name("eof", at_end());
}

void Stream::on_close() {
    if (was_written_ || !write_filters_.empty()) without_unwinding([&] { flush(Flush::Close); });
    without_unwinding([&] { release(); });
    for (Chain* chain : {&read_filters_, &write_filters_}) {
        for (const std::shared_ptr<Filter>& filter : std::exchange(*chain, {})) {
            filter->stream = nullptr;
            without_unwinding([&] { filter->close(); });
        }
    }
    context = nullptr;
}

}  // namespace tusk::ext
