#pragma once

#include "ext/dom/objects.h"

namespace tusk::ext::dom {

/// `isEqualNode`
bool are_equal(xmlNode* a, xmlNode* b);
/// `$node->compareDocumentPosition($other)`
int64_t position_of(const xmlNode* other, const xmlNode* node);

}  // namespace tusk::ext::dom
