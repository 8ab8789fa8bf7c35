// The operations on whole trees of entries, and the rules for adding one.
#pragma once

#include "ext/phar/archive.h"

namespace tusk::ext::phar {

/// The entry that writing to `name` goes to, which is added if it is missing.
EntryPtr entry_for_writing(Archive& archive, std::string_view name, bool is_directory = false);

/// Adds the files that a Traversable yields. Gives their paths by their names in the archive.
Arr add_from_iterator(Archive& archive, Object& iterator, const String* base);

/// Writes the entry or the tree called `name`, or else everything. Returns how many entries that was.
size_t extract(const Archive& archive, const std::string& directory, std::optional<std::string_view> name,
               bool overwrites);

struct Conversion {
    Layout layout;
    Compression compression;
    bool is_data;
    /// Null for the usual one.
    const String* extension;
};

/// Saves a copy beside the original, and returns it.
ArchivePtr convert(const Archive& source, const Conversion& conversion);

}  // namespace tusk::ext::phar
