// Reading the entries of a zip file.
#pragma once

#include <zip.h>

#include "ext/standard/streams/stream.h"

namespace tusk::ext::zip {

struct Discard {
    void operator()(zip_t* archive) const { zip_discard(archive); }
    void operator()(zip_file_t* file) const { zip_fclose(file); }
};
using OwnedArchive = std::unique_ptr<zip_t, Discard>;
using OwnedFile = std::unique_ptr<zip_file_t, Discard>;

/// Null if the entry cannot be read. Reads fail once the archive has been closed.
Ref<Stream> open_entry(zip_t* archive, zip_uint64_t index, zip_flags_t flags);
/// Up to `limit` bytes. Memory grows with what is really there, whatever size the entry claims.
Str read_bytes(zip_file_t* file, size_t limit);
/// Writes an entry below `directory`, which no name can lead out of.
bool extract_entry(zip_t* archive, zip_uint64_t index, const std::string& directory);

}  // namespace tusk::ext::zip
