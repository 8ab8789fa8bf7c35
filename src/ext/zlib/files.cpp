// Files in the gzip format, as streams.
#include "ext/zlib/files.stub.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <climits>

#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/handles.h"
#include "ext/zlib/hooks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr size_t kLargestStep = size_t{1} << 30;

class GzipStream : public Stream {
public:
    GzipStream(gzFile file, Ref<Stream> inner, std::string_view open_mode)
        : Stream("ZLIB", open_mode), file_(file), inner_(std::move(inner)) {
        is_buffered = false;
        reads_fully = true;
    }

    bool can_lock() override { return inner_->can_lock(); }
    bool lock(int operation) override { return inner_->lock(operation); }

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const int count = gzread(file_, bytes, static_cast<unsigned>(std::min(size, kLargestStep)));
        if (gzeof(file_)) ended_ = true;
        return count < 0 ? std::nullopt : std::optional<size_t>(count);
    }
    std::optional<size_t> write_some(std::string_view bytes) override {
        return gzwrite(file_, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), kLargestStep)));
    }
    bool move_to(int64_t offset, int whence) override {
        if (whence == SEEK_END) {
            function_warning("SEEK_END is not supported");
            return false;
        }
        const int64_t reached = gzseek(file_, offset, whence);
        if (reached >= 0) position_ = reached;
        return reached >= 0;
    }
    // The flush that comes with closing is part of the format that PHP writes.
    bool flush_written() override { return gzflush(file_, Z_SYNC_FLUSH) == Z_OK; }
    void release() override {
        gzclose(file_);
        inner_->close();
    }

private:
    gzFile file_;
    Ref<Stream> inner_;
};

/// zlib reads from a descriptor, so what has none goes through a temporary file.
Ref<Stream> with_descriptor(Ref<Stream> stream, bool reads) {
    if (!reads || dynamic_cast<FileStream*>(stream.get())) return stream;
    Ref<Stream> copy = FileStream::make_temporary();
    if (!copy || !stream->copy_to(copy.get()) || !copy->seek(0)) return nullptr;
    return copy;
}

/// `open_inner` is given the path without the scheme.
template <class Opener>
Ref<Stream> open_gzip(std::string_view path, std::string_view mode, const Context* context, Opener open_inner) {
    constexpr std::string_view kScheme = "compress.zlib://";
    if (ascii::equal_ignoring_case(path.substr(0, kScheme.size()), kScheme)) path.remove_prefix(kScheme.size());
    Ref<Stream> inner = open_inner(*String::make(path));
    if (inner) inner = with_descriptor(std::move(inner), mode.starts_with('r'));
    if (!inner) return nullptr;
    const int descriptor = fcntl(inner->descriptor(false), F_DUPFD_CLOEXEC, 0);
    gzFile file = gzdopen(descriptor, std::string(mode).c_str());
    if (!file) {
        if (descriptor >= 0) close(descriptor);
        function_warning("gzopen failed");
        return nullptr;
    }
    auto stream = make_resource<GzipStream>(file, std::move(inner), mode);
    if (const Value* level = context ? context->option("zlib", "level") : nullptr)
        gzsetparams(file, static_cast<int>(std::clamp<int64_t>(to_int(*level), -1, 9)), Z_DEFAULT_STRATEGY);
    return stream;
}

Ref<Stream> open_gzip_file(const String& path, std::string_view mode, bool uses_include_path) {
    require_path(path);
    if (mode.find('+') != std::string_view::npos) {
        function_warning("Cannot open a zlib stream for reading and writing at the same time!");
        return nullptr;
    }
    return open_gzip(path, mode, nullptr,
                     [&](const String& inner) { return open_stream(inner, mode, nullptr, uses_include_path); });
}

class GzipWrapper : public Wrapper {
public:
    GzipWrapper() : Wrapper("ZLIB") {}

    bool can_rename() const override { return false; }

    Ref<Stream> open(const String& path, OpenRequest& request) override {
        check_native_stack();
        if (request.mode.find('+') != std::string_view::npos) return nullptr;
        return open_gzip(path, request.mode, request.context, [&](const String& inner) -> Ref<Stream> {
            const auto [wrapper, local] = locate_wrapper(inner, request.is_for_include);
            OpenRequest quiet = request;
            return wrapper ? wrapper->open(*local, quiet) : nullptr;
        });
    }
};

}  // namespace

std::unique_ptr<Wrapper> zlib::make_wrapper() { return std::make_unique<GzipWrapper>(); }

Value php_gzopen(String& path, String& mode, bool uses_include_path) {
    return or_false(open_gzip_file(path, mode, uses_include_path));
}

Value php_gzfile(String& path, bool uses_include_path) {
    const Ref<Stream> stream = open_gzip_file(path, "rb", uses_include_path);
    if (!stream) return false;
    Arr lines = Array::make();
    while (Str line = stream->read_line()) lines->append(std::move(line));
    return lines;
}

Value php_readgzfile(String& path, bool uses_include_path) {
    const Ref<Stream> stream = open_gzip_file(path, "rb", uses_include_path);
    return stream ? Value(pass_through(*stream)) : Value(false);
}

}  // namespace tusk::ext
