#pragma once

#include "ext/dom/objects.h"

namespace tusk::ext::dom {

struct CanonicalOptions {
    bool is_exclusive;
    bool keeps_comments;
    /// "query" and "namespaces"; null for the whole node.
    const Array* selection;
    const Array* inclusive_prefixes;
    /// The position of `selection` among the arguments.
    uint32_t selection_position;
};

/// Canonical XML (C14N); null on failure.
Str canonicalize(xmlNode* node, const CanonicalOptions& options);

}  // namespace tusk::ext::dom
