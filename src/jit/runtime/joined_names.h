// Frameworks make the same names again and again, as in "option_$key" or 'get' . $field. In an engine that serves many
// requests, two interned strings that are joined twice give an interned one. That needs no memory and no hashing, and
// tables find it by its address.
#pragma once

#include "runtime/extension_state.h"
#include "runtime/string.h"

namespace tusk::jit {

class JoinedNames : public LastingState {
public:
    /// As `helpers::concat_strings`.
    static String* concat(const String* left, const String* right, JoinedNames* names);

private:
    struct Entry {
        const String* left = nullptr;
        const String* right = nullptr;
        /// Null if they have met only once.
        String* joined = nullptr;
    };

    static constexpr int kIndexBits = 11;

    String* learn(const String* left, const String* right, Entry& entry);

    std::array<Entry, 1 << kIndexBits> entries_{};
    size_t interned_count_ = 0;
};

}  // namespace tusk::jit
