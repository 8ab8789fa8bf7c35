#include "ext/standard/streams/source_files.h"

#include <unordered_map>

#include "ext/phar/hooks.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

/// After a fatal error, these are closed with the other resources, when PHP code may run again.
struct AbandonedStreams : ExtensionState {
    std::vector<Ref<Stream>> streams;
};

/// Null if a wrapper or a filter fails: half a script must not run.
Str read_unless_failing(Stream& stream) {
    stream.status();  // wrappers see PHP ask for the size
    StringBuilder text;
    while (const Str chunk = stream.read(Stream::kDefaultChunkSize)) {
        if (chunk->is_empty()) return text.finish();
        text.append(chunk->view());
    }
    return nullptr;
}

std::optional<SourceFile> read_source(const String& name) {
    if (name.contains_nul()) return std::nullopt;
    OpenRequest request{.context = &Context::shared_default(), .uses_include_path = true, .is_for_include = true};
    const Ref<Stream> stream = open_stream(name, request);
    if (!stream) return std::nullopt;
    try {
        if (const Object* wrapper = stream->wrapper_object();
            wrapper && (wrapper->cls().find_method("stream_set_option") || wrapper->cls().magic.call)) {
            stream->set_option(StreamOption::ReadBuffer, 0, Stream::kDefaultChunkSize);
        }
        Str text = scheme_of(name).empty() ? stream->read_all() : read_unless_failing(*stream);
        if (!text) return std::nullopt;
        const Str path = request.opened_path ? request.opened_path : name;
        return SourceFile{path, phar::script_in(*path, std::move(text))};
    } catch (const Fatal&) {
        state<AbandonedStreams>().streams.push_back(stream);
        throw;
    }
}

/// Absolute names that lead to their files through no symbolic link, so that one `stat` checks path and content.
struct DirectNames : LastingState {
    struct Entry {
        SourceIdentity identity;
        uint64_t request;
    };

    void end_request() override {
        constexpr size_t kMost = 1 << 16;
        ++request;
        if (entries.size() > kMost) entries.clear();
    }

    std::unordered_map<std::string_view, Entry> entries;
    uint64_t request = 0;
};

std::optional<std::array<uint64_t, 4>> version_of(const String& path) {
    // Timestamps are coarse, so a file that has just changed may change again without showing it.
    constexpr time_t kSettlingSeconds = 2;
    FileStatus file;
    if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode) || time(nullptr) <= file.st_ctime + kSettlingSeconds)
        return std::nullopt;
    constexpr uint64_t kBillion = 1'000'000'000;
    return std::array{file.st_dev, file.st_ino, static_cast<uint64_t>(file.st_size),
                      static_cast<uint64_t>(file.st_ctime) * kBillion + static_cast<uint64_t>(file.st_ctim.tv_nsec)};
}

std::optional<SourceIdentity> identify_source(const String& written, bool is_once) {
    const Str name = written[0] == '/' ? Str(written) : resolve_include_path(written);
    if (!name || (*name)[0] != '/' || name->contains_nul() || name->view().find(".phar") != std::string_view::npos ||
        !locate_wrapper(*name, true).is_plain() || !is_path_allowed(*name, Refusal::Silent))
        return std::nullopt;
    DirectNames& names = state<DirectNames>();
    const auto known = names.entries.find(*name);
    DirectNames::Entry* entry = known == names.entries.end() ? nullptr : &known->second;
    if (entry && is_once && entry->request == names.request) return entry->identity;
    const auto version = version_of(*name);
    if (!version) return std::nullopt;
    if (entry && entry->identity.version == *version) {
        entry->request = names.request;
        return entry->identity;
    }
    const Str path = real_path(*name);
    if (!path) return std::nullopt;
    const SourceIdentity identity{&intern(*path), *version};
    if (normalized_path(*name) == *path) names.entries[intern(*name)] = {identity, names.request};
    return identity;
}

}  // namespace

SourceFiles source_files() { return {resolve_include_path, read_source, identify_source}; }

}  // namespace tusk::ext
