// XPath queries, for dom and SimpleXML.
#pragma once

#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>

#include "ext/libxml/tree.h"

namespace tusk::ext::xml {

using XPathContext = Owned<xmlXPathContext, xmlXPathFreeContext>;
using XPathResult = Owned<xmlXPathObject, xmlXPathFreeObject>;

/// Null after warnings. The nodes of the result are good for as long as the caller's LibraryScope.
XPathResult evaluate(xmlXPathContext& context, xmlNode* node, const String& expression, bool uses_node_namespaces);

inline std::span<xmlNode*> nodes_of(const xmlXPathObject& result) {
    const xmlNodeSet* set = result.type == XPATH_NODESET ? result.nodesetval : nullptr;
    return set ? std::span(set->nodeTab, static_cast<size_t>(set->nodeNr)) : std::span<xmlNode*>();
}

}  // namespace tusk::ext::xml
