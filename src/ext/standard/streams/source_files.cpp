#include "ext/standard/streams/source_files.h"

#include "ext/phar/hooks.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/watched_paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/engine.h"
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

SourceIdentity identity_of(String& path, const SourceVersion& version) {
    struct Devices : LastingState {
        std::unordered_map<uint64_t, bool> are_local;
    };
    const auto [device, is_new] = state<Devices>().are_local.try_emplace(version.device);
    if (is_new) device->second = is_local(path.c_str());
    // An image that is mounted has the times that it was given, in whole seconds.
    return {&path, version, device->second && version.changed % std::nano::den != 0};
}

std::optional<SourceIdentity> identify_source(const String& written) {
    const Str name = written[0] == '/' ? Str(written) : resolve_include_path(written);
    if (!name || (*name)[0] != '/' || !locate_wrapper(*name, true).is_plain()) return std::nullopt;
    WatchedPaths::Entry* entry = engine().is_renewed ? state<WatchedPaths>().find_script(*name) : nullptr;
    const bool is_known = entry && entry->source.path;
    if (!is_known && (name->contains_nul() || name->view().find(".phar") != std::string_view::npos))
        return std::nullopt;
    if (!is_path_allowed(*name, Refusal::Silent)) return std::nullopt;
    if (entry) {
        if (!is_known) entry->source = identity_of(intern(entry->real), entry->source.version);
        entry->source.compiled = &entry->compiled;
        return entry->source;
    }
    std::optional<FileStatus> file;
    const Str path = real_path(*name, &file);
    const auto version = path && (file || stat(path->c_str(), &file.emplace()) == 0) ? version_of(*file) : std::nullopt;
    return version ? std::optional(identity_of(intern(*path), *version)) : std::nullopt;
}

void skip_reading() {
    Context::shared_default();
    engine().resources.skip_id();
}

}  // namespace

SourceFiles source_files() { return {resolve_include_path, read_source, identify_source, skip_reading}; }

}  // namespace tusk::ext
