#include "ext/pgsql/client/large_object.h"

#include <charconv>

namespace tusk::ext::pg {
namespace {

/// The server takes at most 1 GB at a time.
constexpr size_t kLargestPart = 1 << 28;

}  // namespace

LargeObject::LargeObject(std::shared_ptr<Link> link, Oid oid, int mode)
    : link_(std::move(link)),
      oid_(oid),
      descriptor_(lo_open(link_->begin_command(), oid, mode)),
      transaction_(link_->transaction()) {
    if (descriptor_ < 0) link_->fail();
}

LargeObject::~LargeObject() {
    if (is_usable()) lo_close(link_->handle(), descriptor_);
}

bool LargeObject::is_usable() const {
    return link_->transaction() == transaction_ && PQtransactionStatus(link_->handle()) == PQTRANS_INTRANS;
}

std::optional<size_t> LargeObject::read(char* bytes, size_t size) {
    const int count = is_usable() ? lo_read(link_->handle(), descriptor_, bytes, std::min(size, kLargestPart)) : -1;
    return count < 0 ? std::nullopt : std::optional<size_t>(count);
}

std::optional<size_t> LargeObject::write(std::string_view bytes) {
    for (size_t sent = 0; sent < bytes.size(); sent += kLargestPart) {
        const std::string_view part = bytes.substr(sent, kLargestPart);
        if (!is_usable() || lo_write(link_->handle(), descriptor_, part.data(), part.size()) < 0) return std::nullopt;
    }
    return bytes.size();
}

std::optional<int64_t> LargeObject::seek(int64_t offset, int whence) {
    const int64_t position = is_usable() ? lo_lseek64(link_->handle(), descriptor_, offset, whence) : -1;
    return position < 0 ? std::nullopt : std::optional(position);
}

bool LargeObject::truncate(int64_t size) {
    return is_usable() && lo_truncate64(link_->handle(), descriptor_, size) == 0;
}

std::optional<Oid> parse_oid(std::string_view text) {
    Oid oid = InvalidOid;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), oid);
    return error == std::errc() && end == text.end() ? std::optional(oid) : std::nullopt;
}

}  // namespace tusk::ext::pg
