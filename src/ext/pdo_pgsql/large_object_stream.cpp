#include "ext/pdo_pgsql/connection.h"
#include "ext/pgsql/client/large_object.h"
#include "ext/standard/streams/stream.h"

namespace tusk::ext::pdo {
namespace {

constexpr std::string_view kStreamType = "pdo_pgsql lob stream";

class LargeObjectStream final : public Stream {
public:
    LargeObjectStream(std::unique_ptr<pg::LargeObject> object, bool is_writable)
        : Stream(kStreamType, is_writable ? "r+b" : "rb"), oid(object->oid()), object_(std::move(object)) {}

    bool can_truncate() override { return true; }
    bool truncate(int64_t size) override { return object_->truncate(size); }

    const Oid oid;

private:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const std::optional<size_t> count = object_->read(bytes, size);
        ended_ = count.value_or(0) == 0;
        return count;
    }
    std::optional<size_t> write_some(std::string_view bytes) override { return object_->write(bytes); }
    bool move_to(int64_t offset, int whence) override {
        const std::optional<int64_t> position = object_->seek(offset, whence);
        if (!position) return false;
        position_ = *position;
        ended_ = false;
        return true;
    }
    void release() override { object_ = nullptr; }

    std::unique_ptr<pg::LargeObject> object_;
};

}  // namespace

Value open_large_object(std::shared_ptr<pg::Link> link, Oid oid, std::string_view mode) {
    const bool is_writable = mode.find_first_of("w+") != std::string_view::npos;
    auto object = std::make_unique<pg::LargeObject>(std::move(link), oid, INV_READ | (is_writable ? INV_WRITE : 0));
    return make_resource<LargeObjectStream>(std::move(object), is_writable);
}

std::optional<Oid> large_object_of(Stream& stream) {
    return stream.stream_type == kStreamType ? std::optional(static_cast<LargeObjectStream&>(stream).oid)
                                             : std::nullopt;
}

}  // namespace tusk::ext::pdo
