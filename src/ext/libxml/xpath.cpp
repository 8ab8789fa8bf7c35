#include "ext/libxml/xpath.h"

#include <tuple>

namespace tusk::ext::xml {

XPathResult evaluate(xmlXPathContext& context, xmlNode* node, const String& expression, bool uses_node_namespaces) {
    const Owned<xmlNs*, release_memory> in_scope(uses_node_namespaces ? xmlGetNsList(node->doc, node) : nullptr);
    int count = 0;
    while (in_scope && in_scope.get()[count]) ++count;
    // A function written in PHP may run another query on this context.
    auto position = std::tie(context.node, context.namespaces, context.nsNr, context.contextSize,
                             context.proximityPosition, context.depth);
    const std::tuple<xmlNode*, xmlNs**, int, int, int, int> outer = position;
    context.node = node;
    context.namespaces = in_scope.get();
    context.nsNr = count;
    XPathResult result(xmlXPathEval(chars(expression), &context));
    position = outer;
    return result;
}

}  // namespace tusk::ext::xml
