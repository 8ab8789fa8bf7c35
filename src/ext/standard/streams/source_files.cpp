#include "ext/standard/streams/source_files.h"

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/object.h"

namespace tusk::ext {
namespace {

std::optional<SourceFile> read_source(const String& name) {
    if (name.contains_nul()) return std::nullopt;
    OpenRequest request{.context = &Context::shared_default(), .uses_include_path = true, .is_for_include = true};
    const Ref<Stream> stream = open_stream(name, request);
    if (!stream) return std::nullopt;
    if (stream->wrapper_object() && stream->wrapper_object()->cls().find_method("stream_set_option")) {
        stream->set_option(StreamOption::ReadBuffer, 0, Stream::kDefaultChunkSize);
    }
    return SourceFile{request.opened_path ? request.opened_path : name, stream->read_all()};
}

}  // namespace

SourceFiles source_files() { return {resolve_include_path, read_source}; }

}  // namespace tusk::ext
