#include "ext/sqlite3/database.h"
#include "ext/standard/streams/stream.h"
#include "runtime/errors.h"

namespace tusk::ext::sqlite {
namespace {

class BlobStream final : public Stream {
public:
    BlobStream(std::string_view type, Object& owner, sqlite3_blob* blob, bool is_writable)
        : Stream(type, is_writable ? "r+b" : "rb"),
          owner_(owner),
          blob_(blob),
          size_(sqlite3_blob_bytes(blob)),
          is_writable_(is_writable) {}

    std::optional<FileStatus> status() override {
        FileStatus result{};
        result.st_size = size_;
        return result;
    }

private:
    std::optional<size_t> read_some(char* bytes, size_t size) override {
        const auto count = static_cast<int>(std::min<size_t>(size, size_ - offset_));
        ended_ = offset_ + count == size_;
        if (count > 0 && sqlite3_blob_read(blob_, bytes, count, offset_) != SQLITE_OK) return std::nullopt;
        offset_ += count;
        return count;
    }

    std::optional<size_t> write_some(std::string_view bytes) override {
        if (!is_writable_ || bytes.size() > static_cast<size_t>(size_ - offset_)) {
            function_warning("{}", is_writable_ ? "It is not possible to increase the size of a BLOB"
                                                : "Can't write to blob stream: is open as read only");
            return std::nullopt;
        }
        const auto count = static_cast<int>(bytes.size());
        if (sqlite3_blob_write(blob_, bytes.data(), count, offset_) != SQLITE_OK) return std::nullopt;
        offset_ += count;
        ended_ = offset_ == size_;
        return count;
    }

    bool move_to(int64_t offset, int whence) override {
        const int64_t base = whence == SEEK_SET ? 0 : (whence == SEEK_CUR ? offset_ : size_);
        if (offset < -base || offset > size_ - base) {
            offset_ = offset < -base ? 0 : size_;
            position_ = -1;
            return false;
        }
        position_ = offset_ = static_cast<int>(base + offset);
        ended_ = false;
        return true;
    }

    void release() override {
        sqlite3_blob_close(blob_);
        owner_ = nullptr;
    }

    Ref<Object> owner_;
    sqlite3_blob* blob_;
    int size_;
    int offset_ = 0;
    bool is_writable_;
};

}  // namespace

Ref<Resource> Database::open_blob(Object& owner, const String& database, const String& table, const String& column,
                                  int64_t row, bool is_writable) {
    sqlite3_blob* blob = nullptr;
    if (sqlite3_blob_open(handle_, database.c_str(), table.c_str(), column.c_str(), row, is_writable, &blob) !=
        SQLITE_OK)
        return nullptr;
    return make_resource<BlobStream>(client_ == Client::Pdo ? "PDOSQLite" : "SQLite3", owner, blob, is_writable);
}

}  // namespace tusk::ext::sqlite
