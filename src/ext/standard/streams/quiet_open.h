#pragma once

#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {

/// Like `open_stream`, for a caller that reports the failure in its own way.
inline Ref<Stream> open_stream_quietly(const String& path, std::string_view mode) {
    const Located file = locate_wrapper(path);
    OpenRequest request{.mode = mode};
    return file.wrapper ? file.wrapper->open(*file.path, request) : nullptr;
}

}  // namespace tusk::ext
