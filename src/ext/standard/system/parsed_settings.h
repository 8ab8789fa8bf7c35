#pragma once

#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {

/// For hot code: a T whose constructor has read ini settings, made again only after one has changed.
template <class T>
const T& parsed_settings() {
    struct Cache : ExtensionState {
        uint32_t version = ini().version();
        T settings;
    };
    auto& cache = state<Cache>();
    if (const uint32_t version = ini().version(); std::exchange(cache.version, version) != version)
        cache.settings = T();
    return cache.settings;
}

}  // namespace tusk::ext
