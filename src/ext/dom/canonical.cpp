#include "ext/dom/canonical.h"

#include <libxml/c14n.h>

#include "ext/libxml/documents.h"
#include "ext/libxml/xpath.h"
#include "runtime/convert.h"

namespace tusk::ext::dom {
namespace {

XPathResult select(xmlNode* node, const Array& selection, uint32_t position) {
    const Value* query = selection.find_name("query");
    if (!query) throw_argument_value_error(position, "must have a \"query\" key");
    if (!query->deref().is_string()) {
        throw_argument_type_error(position, "\"query\" option must be a string, {} given", value_name(query->deref()));
    }
    const XPathContext context(xmlXPathNewContext(node->doc));
    if (const Value* namespaces = selection.find_name("namespaces"); namespaces && namespaces->deref().is_array()) {
        for (auto [prefix, uri] : namespaces->deref().as_array()) {
            if (!prefix.is_string() || !uri.deref().is_string()) continue;
            xmlXPathRegisterNs(context.get(), chars(prefix.as_string()), chars(uri.deref().as_string()));
        }
    }
    XPathResult result = evaluate(*context, node, query->deref().as_string(), false);
    if (!result || result->type != XPATH_NODESET) {
        report_diagnostics();
        throw_error("XPath query did not return a nodeset");
    }
    return result;
}

/// Whether a node, or the declaration of a namespace on `parent`, is inside `root`.
int is_inside(void* root, xmlNode* node, xmlNode* parent) {
    const auto* top = static_cast<xmlNode*>(root);
    return node == top || contains(top, parent);
}

}  // namespace

Str canonicalize(xmlNode* node, const CanonicalOptions& options) {
    if (!node->doc) throw_error("Node must be associated with a document");
    require_shallow(as_node(node->doc));
    const LibraryScope scope;
    const XPathResult selected =
        options.selection ? select(node, *options.selection, options.selection_position) : nullptr;
    std::vector<xmlChar*> prefixes;
    if (options.inclusive_prefixes && !options.is_exclusive) {
        add_problem("Inclusive namespace prefixes only allowed in exclusive mode.", Severity::Notice);
    } else if (options.inclusive_prefixes) {
        for (const Value& prefix : options.inclusive_prefixes->values()) {
            if (prefix.deref().is_string()) prefixes.push_back(const_cast<xmlChar*>(chars(prefix.deref().as_string())));
        }
    }
    prefixes.push_back(nullptr);
    const int mode = options.is_exclusive ? XML_C14N_EXCLUSIVE_1_0 : XML_C14N_1_0;
    return capture_output([&](xmlOutputBuffer* buffer) {
        if (selected) {
            return xmlC14NDocSaveTo(node->doc, selected->nodesetval, mode, prefixes.data(), options.keeps_comments,
                                    buffer) >= 0;
        }
        return xmlC14NExecute(node->doc, is_document(node) ? nullptr : is_inside, node, mode, prefixes.data(),
                              options.keeps_comments, buffer) >= 0;
    });
}

}  // namespace tusk::ext::dom
