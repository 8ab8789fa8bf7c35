#pragma once

#include <postgresql/libpq/libpq-fs.h>

#include <optional>

#include "ext/pgsql/client/link.h"

namespace tusk::ext::pg {

/// An open large object. It serves only within the transaction that opened it; after that, its operations fail here,
/// since their failure at the server would abort a later transaction.
class LargeObject {
public:
    /// `mode` has INV_READ and INV_WRITE.
    LargeObject(std::shared_ptr<Link> link, Oid oid, int mode);
    LargeObject(const LargeObject&) = delete;
    LargeObject& operator=(const LargeObject&) = delete;
    ~LargeObject();

    Oid oid() const { return oid_; }
    // Nothing stands for failure.
    std::optional<size_t> read(char* bytes, size_t size);
    std::optional<size_t> write(std::string_view bytes);
    /// Returns the new position.
    std::optional<int64_t> seek(int64_t offset, int whence);
    bool truncate(int64_t size);

private:
    bool is_usable() const;

    std::shared_ptr<Link> link_;
    Oid oid_;
    int descriptor_;
    uint64_t transaction_;
};

/// Nothing unless it is wholly digits, and in range.
std::optional<Oid> parse_oid(std::string_view text);

}  // namespace tusk::ext::pg
