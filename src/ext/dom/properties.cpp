// The properties of nodes.
#include <libxml/encoding.h>

#include <algorithm>
#include <unordered_map>

#include "ext/dom/collections.h"
#include "ext/dom/mutation.h"
#include "ext/libxml/documents.h"
#include "runtime/convert.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace dom {
namespace {

struct Accessor {
    /// The class that declares it; empty for any.
    std::string_view owner;
    std::string_view name;
    Value (*read)(xmlNode*);
    void (*write)(xmlNode*, const Value&) = nullptr;
    bool is_deprecated = false;
};

bool is_character_data(const xmlNode* node) {
    return node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE || node->type == XML_COMMENT_NODE ||
           node->type == XML_PI_NODE;
}

bool is_text(const xmlNode* node) {
    return node && (node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE);
}

const xmlDtd& dtd(xmlNode* node) { return *reinterpret_cast<xmlDtd*>(node); }
const xmlEntity& entity(xmlNode* node) { return *reinterpret_cast<xmlEntity*>(node); }
Value nothing(xmlNode*) { return {}; }

Value node_name(xmlNode* node) {
    switch (node->type) {
        case XML_TEXT_NODE: return intern("#text");
        case XML_CDATA_SECTION_NODE: return intern("#cdata-section");
        case XML_COMMENT_NODE: return intern("#comment");
        case XML_DOCUMENT_NODE:
        case XML_HTML_DOCUMENT_NODE: return intern("#document");
        case XML_DOCUMENT_FRAG_NODE: return intern("#document-fragment");
        default: return namespace_of(node) ? String::make(qualified_name(node)) : string_of(node->name);
    }
}

Value content(xmlNode* node) { return is_character_data(node) ? string_of(node->content) : text_content(node); }

bool has_value(const xmlNode* node) { return is_element(node) || is_attribute(node) || is_character_data(node); }

void set_value(xmlNode* node, const Value& value) {
    if (has_value(node)) set_markup(node, *to_string(value));
}

void set_text_content(xmlNode* node, const Value& value) {
    if (has_value(node) || node->type == XML_DOCUMENT_FRAG_NODE) set_text(node, value.as_string().c_str());
}

Value end_child(xmlNode* node, bool is_last) {
    Handle stand_in;
    xmlNode* first = first_child(node, stand_in);
    return wrap(first && is_last && node->type != XML_ENTITY_REF_NODE ? node->last : first);
}

/// The first element from `node` on, in one direction.
template <xmlNode* xmlNode::* kStep>
Value element_from(xmlNode* node) {
    while (node && !is_element(node)) node = node->*kStep;
    return wrap(node);
}

Value element_count(xmlNode* node) {
    int64_t count = 0;
    for (const xmlNode* child = node->children; child; child = child->next) count += is_element(child);
    return count;
}

Value is_connected(xmlNode* node) { return node->doc && contains(as_node(node->doc), node); }
Value owner_document(xmlNode* node) { return is_document(node) ? Value() : wrap(as_node(node->doc)); }

void set_prefix(xmlNode* node, const Value& value) {
    const xmlNs* old = namespace_of(node);
    const xmlChar* prefix = chars_unless_empty(&value.as_string());
    if (!old || xmlStrEqual(prefix, old->prefix)) return;
    xmlNode* holder = is_element(node) ? node : node->parent;
    const std::string_view uri = view(old->href);
    const bool is_refused =
        !old->href || (view(prefix) == "xml" && uri != kXmlUri) ||
        (is_attribute(node) && ((view(prefix) == "xmlns" && uri != kXmlnsUri) || view(node->name) == "xmlns"));
    xmlNs* ns = nullptr;
    if (!is_refused) {
        ns = holder ? find_declaration(holder, prefix) : pooled_namespace(node, prefix, old->href);
        if (!ns) ns = xmlNewNs(holder, old->href, prefix);
    }
    if (!ns || !xmlStrEqual(ns->href, old->href)) {
        fail(Fault::Namespace, node);
        return;
    }
    node->ns = ns;
}

Value attribute_named(xmlNode* element, std::string_view name) {
    xmlNode* attribute = find_attribute(element, name, nullptr);
    return attribute ? content(attribute) : Value(String::empty());
}

Value whole_text(xmlNode* node) {
    while (is_text(node->prev)) node = node->prev;
    std::string text;
    for (; is_text(node); node = node->next) text += view(node->content);
    return Value::string(text);
}

Value internal_subset(xmlNode* node) {
    const xmlDtd* subset = node->doc ? node->doc->intSubset : nullptr;
    if (!subset || !subset->children) return {};
    return or_false(capture_output([&](xmlOutputBuffer* buffer) {
        for (xmlNode* part = subset->children; part; part = part->next)
            xmlNodeDumpOutput(buffer, nullptr, part, 0, 0, nullptr);
        return true;
    }));
}

/// DOMEntity stands for the declarations of elements too.
bool is_entity(const xmlNode* node) { return node->type == XML_ENTITY_DECL; }

template <const xmlChar* xmlEntity::* kField>
Value unparsed_entity_field(xmlNode* node) {
    const bool is_unparsed = is_entity(node) && entity(node).etype == XML_EXTERNAL_GENERAL_UNPARSED_ENTITY;
    return is_unparsed ? string_or_null(entity(node).*kField) : Value();
}

Value notation_name(xmlNode* node) {
    const bool is_unparsed = is_entity(node) && entity(node).etype == XML_EXTERNAL_GENERAL_UNPARSED_ENTITY;
    return is_unparsed ? Value(string_of(entity(node).content)) : Value();
}

template <const xmlChar* xmlDoc::* kField>
Value document_field(xmlNode* node) {
    return string_or_null(node->doc->*kField);
}

template <const xmlChar* xmlDoc::* kField>
void set_document_field(xmlNode* node, const Value& value) {
    release_memory(const_cast<xmlChar*>(std::exchange(node->doc->*kField, xmlStrdup(chars(*to_string(value))))));
}

void set_encoding(xmlNode* node, const Value& value) {
    const Owned<xmlCharEncodingHandler, xmlCharEncCloseFunc> known(
        value.is_string() ? xmlFindCharEncodingHandler(value.as_string().c_str()) : nullptr);
    if (!known) throw_value_error("Invalid document encoding");
    set_document_field<&xmlDoc::encoding>(node, value);
}

Value standalone(xmlNode* node) { return node->doc->standalone > 0; }
void set_standalone(xmlNode* node, const Value& value) { node->doc->standalone = value.is_true(); }

template <bool DocumentSettings::* kSetting>
constexpr Accessor setting(std::string_view name) {
    return {{},
            name,
            [](xmlNode* node) -> Value { return settings_of(node).*kSetting; },
            [](xmlNode* node, const Value& value) { Document::of(node)->settings.*kSetting = value.is_true(); }};
}

using Kind = DomCollection::Kind;

constexpr Accessor kAccessors[] = {
    {{}, "nodeName", node_name},
    {{}, "nodeValue", [](xmlNode* node) { return has_value(node) ? content(node) : Value(); }, set_value},
    {{},
     "nodeType",
     [](xmlNode* node) -> Value { return +(node->type == XML_DTD_NODE ? XML_DOCUMENT_TYPE_NODE : node->type); }},
    {{}, "parentNode", [](xmlNode* node) { return wrap(node->parent); }},
    {{}, "parentElement", [](xmlNode* node) { return is_element(node->parent) ? wrap(node->parent) : Value(); }},
    {{}, "childNodes", [](xmlNode* node) -> Value { return DomCollection::make(Kind::Children, node); }},
    {{}, "firstChild", [](xmlNode* node) { return end_child(node, false); }},
    {{}, "lastChild", [](xmlNode* node) { return end_child(node, true); }},
    {{}, "previousSibling", [](xmlNode* node) { return wrap(node->prev); }},
    {{}, "nextSibling", [](xmlNode* node) { return wrap(node->next); }},
    {{},
     "attributes",
     [](xmlNode* node) { return is_element(node) ? DomCollection::make(Kind::Attributes, node) : Value(); }},
    {{}, "isConnected", is_connected},
    {{}, "ownerDocument", owner_document},
    {{}, "namespaceURI", [](xmlNode* node) { return namespace_of(node) ? string_or_null(node->ns->href) : Value(); }},
    {{},
     "prefix",
     [](xmlNode* node) -> Value { return string_of(namespace_of(node) ? node->ns->prefix : nullptr); },
     set_prefix},
    {{},
     "localName",
     [](xmlNode* node) { return is_element(node) || is_attribute(node) ? string_or_null(node->name) : Value(); }},
    {{}, "baseURI", [](xmlNode* node) { return take_string_or_null(xmlNodeGetBase(node->doc, node)); }},
    {{}, "textContent", content, set_text_content},

    {{}, "firstElementChild", [](xmlNode* node) { return element_from<&xmlNode::next>(node->children); }},
    {{}, "lastElementChild", [](xmlNode* node) { return element_from<&xmlNode::prev>(node->last); }},
    {{}, "childElementCount", element_count},
    {{}, "previousElementSibling", [](xmlNode* node) { return element_from<&xmlNode::prev>(node->prev); }},
    {{}, "nextElementSibling", [](xmlNode* node) { return element_from<&xmlNode::next>(node->next); }},

    {{}, "tagName", node_name},
    {{},
     "className",
     [](xmlNode* node) { return attribute_named(node, "class"); },
     [](xmlNode* node, const Value& value) { set_attribute(node, nullptr, chars("class"), value.as_string()); }},
    {{},
     "id",
     [](xmlNode* node) { return attribute_named(node, "id"); },
     [](xmlNode* node, const Value& value) {
         set_is_id(set_attribute(node, nullptr, chars("id"), value.as_string()), true);
     }},
    {{}, "schemaTypeInfo", nothing},

    {{}, "name", [](xmlNode* node) -> Value { return string_of(node->name); }},
    {{}, "specified", [](xmlNode*) -> Value { return true; }},
    {{}, "value", content, set_value},
    {{}, "ownerElement", [](xmlNode* node) { return wrap(node->parent); }},

    {{}, "data", content, set_value},
    {{}, "length", [](xmlNode* node) -> Value { return node->content ? xmlUTF8Strlen(node->content) : 0; }},
    {{}, "wholeText", whole_text},
    {{}, "target", node_name},

    {{}, "entities", [](xmlNode* node) -> Value { return DomCollection::make(Kind::Entities, node); }},
    {{}, "notations", [](xmlNode* node) -> Value { return DomCollection::make(Kind::Notations, node); }},
    {{}, "internalSubset", internal_subset},
    {"DOMDocumentType", "publicId", [](xmlNode* node) -> Value { return string_of(dtd(node).ExternalID); }},
    {"DOMDocumentType", "systemId", [](xmlNode* node) -> Value { return string_of(dtd(node).SystemID); }},
    {"DOMNotation", "publicId", [](xmlNode* node) -> Value { return string_of(entity(node).ExternalID); }},
    {"DOMNotation", "systemId", [](xmlNode* node) -> Value { return string_of(entity(node).SystemID); }},
    {"DOMEntity", "publicId", unparsed_entity_field<&xmlEntity::ExternalID>},
    {"DOMEntity", "systemId", unparsed_entity_field<&xmlEntity::SystemID>},
    {"DOMEntity", "notationName", notation_name},
    {"DOMEntity", "actualEncoding", nothing, nullptr, true},
    {"DOMEntity", "encoding", nothing, nullptr, true},
    {"DOMEntity", "version", nothing, nullptr, true},

    {{}, "doctype", [](xmlNode* node) { return wrap(as_node(xmlGetIntSubset(node->doc))); }},
    {{}, "implementation", [](xmlNode*) -> Value { return Object::make(builtin_class("DOMImplementation")); }},
    {{}, "documentElement", [](xmlNode* node) { return element_from<&xmlNode::next>(node->children); }},
    {{}, "actualEncoding", document_field<&xmlDoc::encoding>, nullptr, true},
    {{}, "encoding", document_field<&xmlDoc::encoding>, set_encoding},
    {{}, "xmlEncoding", document_field<&xmlDoc::encoding>},
    {{}, "standalone", standalone, set_standalone},
    {{}, "xmlStandalone", standalone, set_standalone},
    {{}, "version", document_field<&xmlDoc::version>, set_document_field<&xmlDoc::version>},
    {{}, "xmlVersion", document_field<&xmlDoc::version>, set_document_field<&xmlDoc::version>},
    {{}, "documentURI", document_field<&xmlDoc::URL>, set_document_field<&xmlDoc::URL>},
    {{}, "config", nothing, nullptr, true},
    setting<&DocumentSettings::is_strict>("strictErrorChecking"),
    setting<&DocumentSettings::formats_output>("formatOutput"),
    setting<&DocumentSettings::validates_on_parse>("validateOnParse"),
    setting<&DocumentSettings::resolves_externals>("resolveExternals"),
    setting<&DocumentSettings::preserves_white_space>("preserveWhiteSpace"),
    setting<&DocumentSettings::recovers>("recover"),
    setting<&DocumentSettings::substitutes_entities>("substituteEntities"),
};

const Accessor& accessor_for(const Property& property) {
    struct Resolved : LastingState {
        std::unordered_map<const Property*, const Accessor*> accessors;
    };
    const Accessor*& found = state<Resolved>().accessors[&property];
    if (!found) {
        found = std::ranges::find_if(kAccessors, [&](const Accessor& row) {
            return *property.name == row.name && (row.owner.empty() || *property.owner->name == row.owner);
        });
    }
    return *found;
}

xmlNode* require_node(DomNode& object) {
    if (!object.exported_node()) raise(Fault::InvalidState);
    return object.exported_node();
}

}  // namespace
}  // namespace dom

using namespace dom;

Value DomNode::read_computed(const Property& property) {
    const Accessor& accessor = accessor_for(property);
    if (accessor.is_deprecated) deprecated("Property {}::${} is deprecated", *property.owner->name, *property.name);
    return accessor.read(require_node(*this));
}

Value DomNode::read_silently(const Property& property) {
    xmlNode* node = require_node(*this);
    if (!node->doc && *property.name == "ownerDocument") return Value::undefined();
    return accessor_for(property).read(node);
}
bool DomNode::is_writable(const Property& property) { return accessor_for(property).write; }

void DomNode::write_computed(const Property& property, const Value& value) {
    accessor_for(property).write(require_node(*this), value);
}

Value DomNamespaceNode::read_computed(const Property& property) {
    if (!parent) raise(Fault::InvalidState);
    const std::string_view name = *property.name;
    if (name == "nodeName") return Value::string(declaration_name(*prefix));
    if (name == "nodeValue" || name == "namespaceURI") return uri;
    if (name == "nodeType") return +XML_NAMESPACE_DECL;
    if (name == "prefix") return prefix;
    if (name == "localName") return prefix->is_empty() ? Value::string("xmlns") : Value(prefix);
    if (name == "isConnected") return is_connected(require_node(*parent));
    if (name == "ownerDocument") return owner_document(require_node(*parent));
    return parent;
}

}  // namespace tusk::ext
