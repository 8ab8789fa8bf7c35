// The three file formats, with their compression and signatures. Readers fill in an archive that has its path.
#pragma once

#include "ext/phar/archive.h"

namespace tusk::ext::phar {

/// Finds the compression and the format.
void read_archive(Archive& archive, Bytes image);
/// Whether a file is one that PHP code cannot start: compressed, tar or zip.
bool is_packed(std::string_view image);
/// The stub of an archive that was given none.
std::string plain_stub(Layout layout);

void read_phar(Archive& archive, const Bytes& image);
void read_tar(Archive& archive, const Bytes& image);
void read_zip(Archive& archive, const Bytes& image);
std::string write_phar(Archive& archive);
std::string write_tar(Archive& archive);
std::string write_zip(Archive& archive);
bool has_tar_header(std::string_view image);

/// Of gzip: only a whole file has a header.
enum class Framing : bool { Entry, File };
std::string compress(std::string_view bytes, Compression how, Framing framing);
/// Nothing for bad data or more than `limit` bytes.
std::optional<std::string> decompress(std::string_view bytes, Compression how, Framing framing, size_t limit);

constexpr std::string_view kSignatureName = ".phar/signature.bin";
/// Empty for an unknown kind.
std::string_view signing_name(Signing signing);
inline bool uses_key(Signing signing) { return signing >= Signing::OpenSsl; }
/// Sets the archive's signature.
void sign(Archive& archive, std::string_view bytes);
/// Why the archive's signature does not fit, or empty.
std::string signature_problem(const Archive& archive, std::string_view bytes);
/// Signs, and gives the contents of the signature file of a tar or zip archive.
std::string signature_file(Archive& archive, std::string_view bytes);
/// The reverse, with the result of `signature_problem`.
std::string check_signature_file(Archive& archive, std::string_view file, std::string_view bytes);

/// Reads little-endian fields. Past the end it gives zeros and empty texts, and remembers that.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes, size_t offset = 0) : rest(bytes) { take(offset); }

    std::string_view take(size_t size) {
        is_short |= size > rest.size();
        const std::string_view taken = is_short ? "" : rest.substr(0, size);
        rest.remove_prefix(taken.size());
        return taken;
    }
    uint32_t u16() { return number(2); }
    uint32_t u32() { return number(4); }
    std::string_view counted() { return take(u32()); }

    std::string_view rest;
    bool is_short = false;

private:
    uint32_t number(size_t size) {
        uint32_t value = 0;
        take(size).copy(reinterpret_cast<char*>(&value), size);
        return value;
    }
};

inline void put16(std::string& out, uint64_t value) { out.append(reinterpret_cast<const char*>(&value), 2); }
inline void put32(std::string& out, uint64_t value) {
    if (value > UINT32_MAX) fail("phar error: the archive would be too large for its format");
    out.append(reinterpret_cast<const char*>(&value), 4);
}

}  // namespace tusk::ext::phar
