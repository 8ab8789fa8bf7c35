#pragma once

#include "ext/hash/hasher.h"
#include "runtime/native_object.h"

namespace tusk::ext {

struct HashContext : NativeObject {
    /// The hasher of the context that is argument 1; throws if it has been finalized.
    static Hasher& hasher_of(Object& context);

    void copy_from(NativeObject& original) override;

    const HashAlgorithm* algorithm = nullptr;
    /// Null once finalized.
    std::unique_ptr<Hasher> hasher;
    bool is_keyed = false;
};

}  // namespace tusk::ext
