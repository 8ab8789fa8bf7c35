#include "ext/phar/archive.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "ext/phar/formats.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/utf8.h"
#include "ext/zlib/codec.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr int kMostLinks = 40;

bool write_whole_file(const std::string& path, std::string_view bytes) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) return false;
    for (ssize_t count = 0; !bytes.empty() && (count = write(descriptor, bytes.data(), bytes.size())) > 0;)
        bytes.remove_prefix(static_cast<size_t>(count));
    return close(descriptor) == 0 && bytes.empty();
}

std::string as_php_string(std::string_view text) {
    std::string quoted = "'";
    for (const char c : text) {
        if (c == '\'' || c == '\\') quoted += '\\';
        quoted += c;
    }
    return quoted + "'";
}

}  // namespace

Bytes Bytes::own(std::string text) {
    auto owner = std::make_shared<const std::string>(std::move(text));
    return {owner, *owner};
}

EntryPtr Archive::find(std::string_view name) const {
    const auto found = entries.find(name);
    return found == entries.end() ? nullptr : found->second;
}

EntryPtr Archive::add(Entry entry) {
    for (std::string_view parent = entry.name; parent.find('/') != std::string_view::npos;) {
        parent = parent.substr(0, parent.rfind('/'));
        if (!implied_directories.emplace(parent).second) break;
    }
    EntryPtr& place = entries[entry.name];
    entry.order = place ? place->order : next_order_++;
    entry.readers = entry.writers = 0;
    newest = std::max(newest, entry.modified);
    return place = std::make_shared<Entry>(std::move(entry));
}

void Archive::remove(std::string_view name) { entries.erase(std::string(name)); }

bool Archive::has_directory(std::string_view name) const {
    const EntryPtr entry = find(name);
    return entry ? entry->is_directory : name.empty() || implied_directories.contains(name);
}

std::vector<EntryPtr> Archive::entries_below(std::string_view directory) const {
    const std::string prefix = directory.empty() ? "" : std::string(directory) + '/';
    std::vector<EntryPtr> found;
    for (auto next = entries.lower_bound(prefix); next != entries.end() && next->first.starts_with(prefix); ++next)
        found.push_back(next->second);
    return found;
}

std::vector<EntryPtr> Archive::saved_entries() const {
    std::vector<EntryPtr> saved = entries_below("");
    std::erase_if(saved, [](const EntryPtr& entry) { return !entry->mounted.empty(); });
    std::ranges::sort(saved, {}, &Entry::order);
    return saved;
}

std::string Archive::mounted_path(std::string_view name) const {
    for (std::string_view head = name;; head = head.substr(0, head.rfind('/'))) {
        if (const EntryPtr entry = find(head))
            return entry->mounted.empty() ? "" : entry->mounted + std::string(name.substr(head.size()));
        if (head.find('/') == std::string_view::npos) return {};
    }
}

Bytes Archive::contents(Entry& entry) const {
    Entry* source = &entry;
    for (int hops = 0; !source->link.empty(); ++hops) {
        EntryPtr target = source->is_hard_link ? nullptr : find(entry_name(source->name + "/../" + source->link));
        if (!target) target = find(entry_name(source->link));
        if (!target || hops == kMostLinks) return {};
        source = target.get();
    }
    Bytes bytes = source->stored;
    if (source->compression != Compression::None) {
        auto plain = decompress(bytes.view, source->compression, Framing::Entry, source->size);
        bytes = plain ? Bytes::own(std::move(*plain)) : Bytes();
    }
    const auto corrupt = [&](std::string_view what) {
        fail(R"x(phar error: internal corruption of phar "{}" ({} mismatch on file "{}"))x", path, what, entry.name);
    };
    if (bytes.view.size() != source->size) corrupt("actual filesize");
    if (!source->is_crc_checked && zlib::checksum(bytes.view) != source->crc) corrupt("crc32");
    source->is_crc_checked = true;
    return bytes;
}

void Archive::set_contents(Entry& entry, std::string_view bytes) {
    const bool is_plain = entry.compression == Compression::None;
    entry.size = bytes.size();
    entry.crc = zlib::checksum(bytes);
    entry.stored = Bytes::own(is_plain ? std::string(bytes) : compress(bytes, entry.compression, Framing::Entry));
    entry.is_crc_checked = true;
    entry.link.clear();
}

void Archive::recompress(Entry& entry, Compression wanted) const {
    if (entry.compression == wanted || entry.is_directory) return;
    const Bytes plain = contents(entry);
    entry.compression = wanted;
    set_contents(entry, plain.view);
}

bool Archive::is_read_only() const { return !is_data && ini().get_bool("phar.readonly"); }

void Archive::save(bool has_new_stub) {
    is_modified = true;
    if (stub.empty() && !is_data) stub = plain_stub(layout);
    if (is_buffering || (is_new && layout == Layout::Phar && entries.empty() && !has_new_stub)) return;
    if (signing == Signing::None && !is_data) signing = Signing::Sha256;
    std::string image = (layout == Layout::Tar ? write_tar : layout == Layout::Zip ? write_zip : write_phar)(*this);
    if (compression != Compression::None) image = compress(image, compression, Framing::File);
    if (!is_path_allowed(path) || !write_whole_file(path, image))
        fail(R"(unable to open new phar "{}" for writing)", path);
    is_new = is_modified = false;
    forget_file_status();
}

std::string_view name_problem(std::string_view name) {
    const std::string bounded = fmt::format("{}{}/", name.starts_with('/') ? "" : "/", name);
    if (name.find("//") != std::string_view::npos) return "double slash";
    if (bounded.find("/../") != std::string::npos) return "upper directory reference";
    if (bounded.find("/./") != std::string::npos) return "current directory reference";
    if (name.find('\\') != std::string_view::npos) return "back-slash";
    if (name.find('*') != std::string_view::npos) return "star";
    const bool has_control = std::ranges::any_of(name, [](char c) { return static_cast<uint8_t>(c) < 0x1a; });
    return has_control || !utf8::is_valid(name) ? "illegal character" : "";
}

std::string default_stub(std::string_view index, std::string_view web_index) {
    constexpr size_t kLongest = 400;
    for (const auto& [name, kind] : {std::pair(index, ""), std::pair(web_index, "web ")}) {
        if (name.size() <= kLongest) continue;
        fail("Illegal {}filename passed in for stub creation, was {} characters long, and only 400 or less is allowed",
             kind, name.size());
    }
    return fmt::format(
        "<?php\n\nPhar::interceptFileFuncs();\n"
        "set_include_path('phar://' . __FILE__ . PATH_SEPARATOR . get_include_path());\n"
        "Phar::webPhar(null, {});\ninclude 'phar://' . __FILE__ . '/' . {};\n{} ?>\r\n",
        as_php_string(web_index), as_php_string(index), kHaltToken);
}

std::optional<std::string> read_whole_file(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return std::nullopt;
    FileStatus file{};
    const bool is_file = fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode);
    std::string bytes(is_file ? static_cast<size_t>(file.st_size) : 0, '\0');
    size_t size = 0;
    for (ssize_t count = 0; size < bytes.size() && (count = read(descriptor, &bytes[size], bytes.size() - size)) > 0;)
        size += static_cast<size_t>(count);
    close(descriptor);
    if (!is_file || size < bytes.size()) return std::nullopt;
    return bytes;
}

}  // namespace tusk::ext::phar
