#include "ext/zip/entries.h"

#include <utime.h>

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/tree.h"
#include "ext/zip/hooks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/string_builder.h"

namespace tusk::ext::zip {
namespace {

constexpr size_t kStep = size_t{1} << 16;

class EntryStream : public Stream {
public:
    EntryStream(OwnedFile file, const zip_stat_t& facts) : Stream("zip", "rb"), file_(std::move(file)), facts_(facts) {
        is_seekable = facts.comp_method == ZIP_CM_STORE && facts.encryption_method == ZIP_EM_NONE;
        is_buffered = false;
        uri = String::make(facts.name);
    }

    std::optional<FileStatus> status() override {
        FileStatus file{};
        file.st_mode = uri->view().ends_with('/') ? S_IFDIR : S_IFREG;
        // This sizes buffers, so it is bounded by what the compressed bytes could hold.
        file.st_size = static_cast<off_t>(std::min(facts_.size, (facts_.comp_size + 1) << 16));
        file.st_atime = file.st_mtime = file.st_ctime = facts_.mtime;
        file.st_nlink = 1;
        file.st_blksize = file.st_blocks = -1;
        return file;
    }

    /// Set if the archive was opened for this stream alone.
    OwnedArchive archive;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const zip_int64_t count = zip_fread(file_.get(), bytes, size);
        ended_ = count <= 0;  // the checksum is known only at the read after the last byte
        if (count >= 0) return count;
        function_warning("Zip stream error: {}", zip_file_strerror(file_.get()));
        return std::nullopt;
    }
    bool move_to(int64_t offset, int whence) override {
        if (zip_fseek(file_.get(), offset, whence) != 0) return false;
        position_ = zip_ftell(file_.get());
        return true;
    }
    void release() override {
        file_.reset();
        archive.reset();
    }

private:
    OwnedFile file_;
    zip_stat_t facts_;
};

class ZipWrapper : public Wrapper {
public:
    ZipWrapper() : Wrapper("zip wrapper") {}

    bool can_rename() const override { return false; }

    Ref<Stream> open(const String& url, OpenRequest& request) override {
        const std::string_view text = url.view().substr(std::strlen("zip://"));
        const size_t mark = text.find('#');
        if (mark == std::string_view::npos || !request.mode.starts_with('r')) return nullptr;
        const std::string path(text.substr(0, mark));
        OwnedArchive archive(is_path_allowed(path) ? zip_open(path.c_str(), ZIP_RDONLY, nullptr) : nullptr);
        if (!archive) return nullptr;
        if (const Value* password = request.context ? request.context->option("zip", "password") : nullptr) {
            if (password->is_string()) {
                zip_set_default_password(archive.get(), password->as_string().c_str());
            } else {
                function_warning("Can't set zip password");
            }
        }
        const zip_int64_t index = zip_name_locate(archive.get(), text.data() + mark + 1, 0);
        Ref<Stream> stream = index < 0 ? nullptr : open_entry(archive.get(), static_cast<zip_uint64_t>(index), 0);
        if (stream) static_cast<EntryStream&>(*stream).archive = std::move(archive);
        return stream;
    }
};

}  // namespace

std::unique_ptr<Wrapper> make_wrapper() { return std::make_unique<ZipWrapper>(); }

Ref<Stream> open_entry(zip_t* archive, zip_uint64_t index, zip_flags_t flags) {
    zip_stat_t facts;
    if (zip_stat_index(archive, index, flags, &facts) != 0) return nullptr;
    OwnedFile file(zip_fopen_index(archive, index, flags));
    return file ? make_resource<EntryStream>(std::move(file), facts) : nullptr;
}

Str read_bytes(zip_file_t* file, size_t limit) {
    StringBuilder bytes;
    while (bytes.size() < limit) {
        const size_t wanted = std::min(limit - bytes.size(), std::max(kStep, bytes.size()));
        const zip_int64_t count = zip_fread(file, bytes.reserve(wanted), wanted);
        if (count <= 0) break;
        bytes.commit(static_cast<size_t>(count));
    }
    return bytes.finish();
}

bool extract_entry(zip_t* archive, zip_uint64_t index, const std::string& directory) {
    zip_stat_t facts;
    if (zip_stat_index(archive, index, 0, &facts) != 0) return false;
    const bool is_directory = std::string_view(facts.name).ends_with('/');
    const std::string name = entry_name(facts.name);
    if (name.empty()) return is_directory;
    const std::string path = join_path(directory, name);
    const OwnedFile file(is_directory ? nullptr : zip_fopen_index(archive, index, 0));
    if (!is_path_allowed(path)) return false;
    if (!make_directories(std::string(is_directory ? path : directory_name(path)))) {
        function_warning("{}", std::strerror(errno));
        return false;
    }
    if (is_directory) return true;
    const Ref<Stream> target = file ? open_stream(*String::make(path), "w+b") : nullptr;
    if (!target) return false;
    const Str chunk = String::allocate(kStep);
    zip_int64_t count = 0;
    while ((count = zip_fread(file.get(), chunk->data(), kStep)) > 0) {
        const auto size = static_cast<size_t>(count);
        if (target->write(chunk->view().substr(0, size)) != size) return false;
    }
    const utimbuf times{facts.mtime, facts.mtime};
    utime(path.c_str(), &times);
    return count == 0;
}

}  // namespace tusk::ext::zip
