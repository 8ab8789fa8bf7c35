#include "ext/dom/validation.h"

#include <libxml/xinclude.h>

#include "ext/libxml/schemas.h"
#include "ext/standard/streams/wrapper.h"

namespace tusk::ext::dom {
namespace {

/// False after a warning.
bool check_grammar_argument(const String& input, Source source, std::string_view kind) {
    if (input.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (source == Source::Text || require_path(input).size() < PATH_MAX) return true;
    function_warning("Invalid {} file source", kind);
    return false;
}

bool is_include(const xmlNode* node) {
    return is_element(node) && node->ns && view(node->name) == "include" &&
           (xmlStrEqual(node->ns->href, XINCLUDE_NS) || xmlStrEqual(node->ns->href, XINCLUDE_OLD_NS));
}

bool is_marker(const xmlNode* node) { return node->type == XML_XINCLUDE_START || node->type == XML_XINCLUDE_END; }

}  // namespace

bool validate_with_dtd(xmlDoc* document) {
    const Handle held(as_node(document));
    const LibraryScope scope;
    require_shallow(held.get());
    const Owned<xmlValidCtxt, xmlFreeValidCtxt> validator(xmlNewValidCtxt());
    validator->error = validator->warning = on_message;
    return xmlValidateDocument(validator.get(), document);
}

bool validate_with_schema(xmlDoc* document, const String& input, Source source, bool adds_defaults) {
    const Handle held(as_node(document));
    if (!check_grammar_argument(input, source, "Schema")) return false;
    const LibraryScope scope;
    const Schema schema = compile_schema(input, source);
    if (!schema) {
        queue_warning("Invalid Schema");
        return false;
    }
    const Owned<xmlSchemaValidCtxt, xmlSchemaFreeValidCtxt> validator(xmlSchemaNewValidCtxt(schema.get()));
    xmlSchemaSetValidOptions(validator.get(), adds_defaults ? XML_SCHEMA_VAL_VC_I_CREATE : 0);
    xmlSchemaSetValidErrors(validator.get(), on_message, on_message, nullptr);
    Document::of(held.get())->touch(false);
    return xmlSchemaValidateDoc(validator.get(), document) == 0;
}

bool validate_with_relax_ng(xmlDoc* document, const String& input, Source source) {
    const Handle held(as_node(document));
    if (!check_grammar_argument(input, source, "RelaxNG")) return false;
    const LibraryScope scope;
    const RelaxNg grammar = compile_relax_ng(input, source);
    if (!grammar) {
        queue_warning("Invalid RelaxNG");
        return false;
    }
    require_shallow(held.get());
    const Owned<xmlRelaxNGValidCtxt, xmlRelaxNGFreeValidCtxt> validator(xmlRelaxNGNewValidCtxt(grammar.get()));
    xmlRelaxNGSetValidErrors(validator.get(), on_message, on_message, nullptr);
    return xmlRelaxNGValidateDoc(validator.get(), document) == 0;
}

int process_includes(xmlDoc* document, int options) {
    const Handle held(as_node(document));
    xmlNode* root = held.get();
    require_shallow(root);
    const LibraryScope scope;
    // libxml2 turns each xi:include into a marker, which no object may stand for.
    for (xmlNode* node = root; node; node = next_in(root, node)) {
        if (is_include(node)) revoke_handles(node);
    }
    const int count = xmlXIncludeProcessFlags(document, options & ~(XML_PARSE_NOXINCNODE | kNoExternalEntities));
    for (xmlNode* node = root; node;) {
        xmlNode* marker = is_marker(node) ? node : nullptr;
        node = marker ? next_after_subtree(root, node) : next_in(root, node);
        if (!marker) continue;
        marker->type = XML_ELEMENT_NODE;
        detach(marker);
    }
    Document::of(root)->touch();
    return count;
}

}  // namespace tusk::ext::dom
