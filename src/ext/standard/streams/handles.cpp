// Reading, writing and moving in an open stream.
#include "ext/standard/streams/handles.h"

#include <sys/file.h>
#include <unistd.h>

#include "ext/standard/printf.h"
#include "ext/standard/scanf.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/handles.stub.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

bool synchronize_with(Stream& stream, int (*call)(int)) {
    if (!dynamic_cast<FileStream*>(&stream)) {
        function_warning("Can't fsync this stream!");
        return false;
    }
    return stream.flush() && call(stream.descriptor(false)) == 0;
}

int64_t write_formatted(Stream& stream, const Str& text) {
    stream.write(*text);
    return static_cast<int64_t>(text->size());
}

bool seek_or_warn(Stream& stream, int64_t offset) {
    const int64_t position = stream.position();
    const bool is_ahead = position >= 0 && offset > position;
    if (offset == position || (is_ahead ? stream.seek(offset - position, SEEK_CUR) : stream.seek(offset))) return true;
    function_warning("Failed to seek to position {} in the stream", offset);
    return false;
}

}  // namespace

bool lock_stream(Stream& stream, int64_t operation, Reference* would_block, uint32_t position) {
    constexpr int kKinds[] = {0, LOCK_SH, LOCK_EX, LOCK_UN};
    if ((operation & 3) == 0) throw_argument_value_error(position, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN");
    errno = 0;
    const bool locked = stream.lock(kKinds[operation & 3] | (operation & 4 ? LOCK_NB : 0));
    if (would_block) assign(*would_block, int64_t{!locked && errno == EWOULDBLOCK});
    return locked;
}

Value write_at_most(Stream& stream, std::string_view data, std::optional<int64_t> length) {
    return size_or_false(
        stream.write(length ? data.substr(0, static_cast<size_t>(std::max<int64_t>(*length, 0))) : data));
}

Value read_byte(Stream& stream) {
    const Str byte = stream.read(1);
    return byte && !byte->is_empty() ? Value(byte) : Value(false);
}

int64_t pass_through(Stream& stream) { return static_cast<int64_t>(stream.copy_to(nullptr).value_or(SIZE_MAX)); }

Value php_fopen(String& path, String& mode, bool uses_include_path, const Value& context) {
    require_path(path);
    return or_false(open_stream(path, mode, &Context::from(context, 4), uses_include_path));
}

Value php_tmpfile() { return or_false(FileStream::make_temporary()); }

bool php_fclose(const Value& argument) {
    Stream& stream = Stream::from(argument);
    if (!stream.may_be_closed || stream.is_directory) {
        function_warning("cannot close the provided stream, as it must not be manually closed");
        return false;
    }
    stream.close();
    return true;
}

bool php_feof(const Value& stream) { return Stream::from(stream).at_end(); }
Value php_fgetc(const Value& stream) { return read_byte(Stream::from(stream)); }

Value php_fgets(const Value& argument, std::optional<int64_t> length) {
    Stream& stream = Stream::from(argument);
    if (length && *length <= 0) throw_argument_value_error(2, "must be greater than 0");
    return or_false(stream.read_line(length ? static_cast<size_t>(*length - 1) : Stream::kUnlimited));
}

Value php_fread(const Value& argument, int64_t length) {
    Stream& stream = Stream::from(argument);
    if (length <= 0) throw_argument_value_error(2, "must be greater than 0");
    return or_false(stream.read(static_cast<size_t>(length)));
}

Value php_fscanf(const Value& stream, String& format, std::span<Value> targets) {
    if (stream.is_resource() && !Stream::cast(stream))
        throw_type_error("fscanf(): supplied resource is not a valid File-Handle resource");
    const Str line = Stream::from(stream).read_line();
    return line ? scan_formatted(*line, format, targets) : Value(false);
}

Value php_fwrite(const Value& stream, String& data, std::optional<int64_t> length) {
    return write_at_most(Stream::from(stream), data, length);
}

int64_t php_fprintf(const Value& argument, String& format, std::span<Value> values) {
    Stream& stream = Stream::from(argument);
    return write_formatted(stream, format_printf(format, values, 2));
}

int64_t php_vfprintf(const Value& argument, String& format, const Array& values) {
    Stream& stream = Stream::from(argument);
    return write_formatted(stream, format_printf(format, values));
}

int64_t php_fpassthru(const Value& stream) { return pass_through(Stream::from(stream)); }
bool php_fflush(const Value& stream) { return Stream::from(stream).flush(); }
bool php_fsync(const Value& stream) { return synchronize_with(Stream::from(stream), fsync); }
bool php_fdatasync(const Value& stream) { return synchronize_with(Stream::from(stream), fdatasync); }

bool php_ftruncate(const Value& argument, int64_t size) {
    Stream& stream = Stream::from(argument);
    if (size < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (stream.can_truncate()) return stream.truncate(size);
    function_warning("Can't truncate this stream!");
    return false;
}

int64_t php_fseek(const Value& stream, int64_t offset, int64_t whence) {
    return Stream::from(stream).seek(offset, static_cast<int>(whence)) ? 0 : -1;
}

bool php_rewind(const Value& stream) { return Stream::from(stream).seek(0); }

Value php_ftell(const Value& stream) {
    const int64_t position = Stream::from(stream).position();
    return position == -1 ? Value(false) : Value(position);
}

bool php_flock(const Value& stream, int64_t operation, Reference* would_block) {
    return lock_stream(Stream::from(stream), operation, would_block, 2);
}

Value php_stream_get_contents(const Value& argument, std::optional<int64_t> length, int64_t offset) {
    Stream& stream = Stream::from(argument);
    if (length && *length < -1) throw_argument_value_error(2, "must be greater than or equal to -1");
    if (offset >= 0 && !seek_or_warn(stream, offset)) return false;
    return stream.read_all(static_cast<size_t>(length.value_or(-1)));
}

Value php_stream_get_line(const Value& argument, int64_t length, String& ending) {
    Stream& stream = Stream::from(argument);
    if (length < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return or_false(stream.read_record(length == 0 ? Stream::kDefaultChunkSize : static_cast<size_t>(length), ending));
}

Value php_stream_copy_to_stream(const Value& from, const Value& to, std::optional<int64_t> length, int64_t offset) {
    Stream& source = Stream::from(from);
    Stream& target = Stream::from(to, 2);
    if (offset > 0 && !seek_or_warn(source, offset)) return false;
    return size_or_false(source.copy_to(&target, static_cast<size_t>(length.value_or(-1))));
}

}  // namespace tusk::ext
