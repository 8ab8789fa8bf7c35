#include "ext/dom/objects.h"

#include "base/ascii.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace dom {
namespace {

std::string_view class_name_for(xmlElementType type) {
    switch (type) {
        case XML_ELEMENT_NODE: return "DOMElement";
        case XML_ATTRIBUTE_NODE: return "DOMAttr";
        case XML_TEXT_NODE: return "DOMText";
        case XML_CDATA_SECTION_NODE: return "DOMCdataSection";
        case XML_ENTITY_REF_NODE: return "DOMEntityReference";
        case XML_PI_NODE: return "DOMProcessingInstruction";
        case XML_COMMENT_NODE: return "DOMComment";
        case XML_DOCUMENT_NODE:
        case XML_HTML_DOCUMENT_NODE: return "DOMDocument";
        case XML_DTD_NODE: return "DOMDocumentType";
        case XML_DOCUMENT_FRAG_NODE: return "DOMDocumentFragment";
        case XML_NOTATION_NODE: return "DOMNotation";
        case XML_ENTITY_DECL:
        case XML_ELEMENT_DECL: return "DOMEntity";
        default: throw_error("Unsupported node type: {}", static_cast<int>(type));
    }
}

struct NodeClasses : LastingState {
    Class* by_type[XML_XINCLUDE_END + 1] = {};
};

Class& class_for(const xmlNode* node) {
    Class*& base = state<NodeClasses>().by_type[node->type];
    if (!base) base = &builtin_class(class_name_for(node->type));
    const auto& registered = settings_of(node).node_classes;
    const auto found = registered.find(base);
    return found == registered.end() ? *base : *found->second;
}

std::string_view message_of(Fault fault) {
    switch (fault) {
        case Fault::IndexSize: return "Index Size Error";
        case Fault::HierarchyRequest: return "Hierarchy Request Error";
        case Fault::WrongDocument: return "Wrong Document Error";
        case Fault::InvalidCharacter: return "Invalid Character Error";
        case Fault::NoModificationAllowed: return "No Modification Allowed Error";
        case Fault::NotFound: return "Not Found Error";
        case Fault::NotSupported: return "Not Supported Error";
        case Fault::Syntax: return "Syntax Error";
        case Fault::Namespace: return "Namespace Error";
        default: return "Invalid State Error";
    }
}

}  // namespace

void raise(Fault fault) {
    throw_object(make_exception(builtin_class("DOMException"), message_of(fault), static_cast<int64_t>(fault)));
}

bool fail(Fault fault, const xmlNode* node) {
    if (settings_of(node).is_strict) raise(fault);
    function_warning("{}", message_of(fault));
    return false;
}

Value wrap(xmlNode* node) {
    if (!node) return {};
    Handle handle(node);
    if (NativeObject* existing = handle.anchor()->wrapper) return *existing;
    Ref<DomNode> object = make_native<DomNode>(class_for(node));
    object->bind(std::move(handle));
    return object;
}

const DocumentSettings& settings_of(const xmlNode* node) {
    struct Defaults : ExtensionState, DocumentSettings {};
    const Document* document = Document::of(node);
    return document ? document->settings : state<Defaults>();
}

bool is_read_only(const xmlNode* node) {
    switch (node->type) {
        case XML_ENTITY_REF_NODE:
        case XML_NOTATION_NODE:
        case XML_DTD_NODE:
        case XML_ELEMENT_DECL:
        case XML_ATTRIBUTE_DECL:
        case XML_ENTITY_DECL: return true;
        default: return !node->doc;
    }
}

bool may_have_children(const xmlNode* node) {
    switch (node->type) {
        case XML_PI_NODE:
        case XML_COMMENT_NODE:
        case XML_TEXT_NODE:
        case XML_CDATA_SECTION_NODE:
        case XML_DTD_NODE:
        case XML_NOTATION_NODE: return false;
        default: return true;
    }
}

xmlNode* first_child(xmlNode* node, Handle& stand_in) {
    if (node->type != XML_ENTITY_REF_NODE) return may_have_children(node) ? node->children : nullptr;
    xmlEntity* entity = resolve_entity(node);
    if (!entity || entity->etype != XML_INTERNAL_PREDEFINED_ENTITY) return as_node(entity);
    stand_in = make_stand_in(XML_ENTITY_DECL, nullptr, entity->name, nullptr, nullptr, entity->content);
    return stand_in.get();
}

std::string qualified_name(const xmlNode* node) {
    const xmlNs* ns = namespace_of(node);
    return ns && ns->prefix ? fmt::format("{}:{}", view(ns->prefix), view(node->name)) : std::string(view(node->name));
}

std::string declaration_name(std::string_view prefix) {
    return prefix.empty() ? "xmlns" : fmt::format("xmlns:{}", prefix);
}

bool has_feature(std::string_view feature, std::string_view version) {
    if (ascii::equal_ignoring_case(feature, "Core")) return version == "1.0";
    return ascii::equal_ignoring_case(feature, "XML") && (version == "1.0" || version == "2.0" || version.empty());
}

void require_name(const String& name) {
    if (xmlValidateName(chars(name), 0) != 0) raise(Fault::InvalidCharacter);
}

SplitName::SplitName(const String& qualified)
    : QualifiedName(qualified), is_valid(xmlValidateQName(chars(qualified), 0) == 0) {}

Fault SplitName::check(const String* uri) const {
    return is_valid && (!prefix || chars_unless_empty(uri)) ? Fault::None : Fault::Namespace;
}

bool SplitName::respects_reserved(std::string_view uri) const {
    if (!prefix) return true;
    return (view(prefix.get()) != "xml" || uri == kXmlUri) && (view(prefix.get()) == "xmlns") == (uri == kXmlnsUri);
}

}  // namespace dom

using namespace dom;

Arr DomObject::properties_for(PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) return nullptr;
    Arr table = stored_properties(*this)->copy();
    for (const Class* owner = &cls(); owner; owner = owner->parent) {
        for (const auto& property : owner->own_properties) {
            try {
                const Value value = is_computed(*property) ? read_silently(*property) : Value::undefined();
                if (value.is_undefined()) continue;
                table->set(Key::name(*property->name),
                           value.is_object() ? Value::string("(object value omitted)") : value);
            } catch (const Thrown&) {  // The dump shows the rest, and then the exception goes on.
            }
        }
    }
    return table;
}

xmlNode* DomNode::node() const {
    if (!handle_.get()) throw_error("Couldn't fetch {}", cls().display_name());
    return handle_.get();
}

void DomNode::bind(Handle handle) {
    if (handle_.anchor()) handle_.anchor()->wrapper = nullptr;
    if (handle.anchor()) handle.anchor()->wrapper = this;
    handle_ = std::move(handle);
}

void DomNode::copy_from(NativeObject& original) {
    xmlNode* source = original.as<DomNode>().exported_node();
    if (!source) return;
    bind(copy_node(source, source->doc, true));
    if (is_document(handle_.get())) Document::of(node())->settings = settings_of(source);
}

Value DomNamespaceNode::make(xmlNode* element, const xmlNs& ns) {
    const Str prefix = string_of(ns.prefix);
    const Str uri = string_of(ns.href);
    const Value parent = wrap(element);
    Ref<DomNamespaceNode> object = make_native<DomNamespaceNode>(builtin_class("DOMNameSpaceNode"));
    object->parent = parent.as_object().as<DomNode>();
    object->prefix = prefix;
    object->uri = uri;
    return object;
}

void DomNamespaceNode::copy_from(NativeObject& original) {
    const auto& source = original.as<DomNamespaceNode>();
    parent = source.parent;
    prefix = source.prefix;
    uri = source.uri;
}

}  // namespace tusk::ext
