#include "base/ascii.h"
#include "ext/dom/canonical.h"
#include "ext/dom/comparison.h"
#include "ext/dom/mutation.h"
#include "ext/standard/streams/wrapper.h"

#include "ext/dom/node.stub.h"

namespace tusk::ext {

using namespace dom;

static Value php_dom_import_simplexml(Object& object) {
    xmlNode* node = object.instance_of("SimpleXMLElement") ? exported_node(object) : nullptr;
    if (!is_element(node) && !is_attribute(node)) throw_argument_type_error(1, "is not a valid node type");
    return wrap(node);
}

/// False after a warning.
static bool allows_insertion(const xmlNode* parent, const xmlNode* node) {
    const Fault fault = is_read_only(parent) ? Fault::NoModificationAllowed : check_insertion(parent, node);
    return fault == Fault::None || fail(fault, parent);
}

static Value DOMNode_insertBefore(DomNode& self, Object& inserted, Object* child) {
    xmlNode* parent = self.node();
    if (!may_have_children(parent)) return false;
    xmlNode* node = node_of(inserted);
    if (!allows_insertion(parent, node)) return false;
    if (node->type == XML_DOCUMENT_FRAG_NODE && !node->children) {
        function_warning("Document Fragment is empty");
        return false;
    }
    xmlNode* next = child ? node_of(*child) : nullptr;
    if (next && next->parent != parent) return fail(Fault::NotFound, parent);
    return wrap(insert(parent, node, next));
}

static Value DOMNode_appendChild(DomNode& self, Object& node) { return DOMNode_insertBefore(self, node, nullptr); }

static Value DOMNode_replaceChild(DomNode& self, Object& inserted, Object& child) {
    xmlNode* parent = self.node();
    if (!may_have_children(parent)) return false;
    xmlNode* node = node_of(inserted);
    xmlNode* old = node_of(child);
    if (!parent->children) return false;
    const bool swaps_doctypes = node->type == XML_DTD_NODE && old->type == XML_DTD_NODE && old->parent == parent &&
                                (!node->doc || node->doc == parent->doc);
    if (!swaps_doctypes && !allows_insertion(parent, node)) return false;
    if (is_attribute(node) != is_attribute(old)) return fail(Fault::HierarchyRequest, parent);
    if (old->parent != parent) return fail(Fault::NotFound, parent);
    if (node == old) return child;
    xmlNode* next = old->next;
    detach(old);
    insert(parent, node, next);
    return child;
}

static Value DOMNode_removeChild(DomNode& self, Object& child) {
    const xmlNode* parent = self.node();
    xmlNode* node = node_of(child);
    if (!parent->children || node->parent != parent) return fail(Fault::NotFound, parent);
    if (is_read_only(parent)) return fail(Fault::NoModificationAllowed, parent);
    detach(node);
    return child;
}

static Value DOMNode_C14N(DomNode& self, bool exclusive, bool with_comments, const Array* xpath,
                          const Array* prefixes) {
    return or_false(canonicalize(self.node(), {exclusive, with_comments, xpath, prefixes, 3}));
}

static Value DOMNode_C14NFile(DomNode& self, String& uri, bool exclusive, bool with_comments, const Array* xpath,
                              const Array* prefixes) {
    require_path(uri);
    const Str text = canonicalize(self.node(), {exclusive, with_comments, xpath, prefixes, 4});
    return text ? write_file(uri, *text) : Value(false);
}

static Value DOMNode_cloneNode(DomNode& self, bool deep) {
    xmlNode* node = self.node();
    const Handle copy = copy_node(node, node->doc, deep);
    if (!copy.get()) return false;
    if (is_document(node)) Document::of(copy.get())->settings = settings_of(node);
    return wrap(copy);
}

static int64_t DOMNode_getLineNo(DomNode& self) { return xmlGetLineNo(self.node()); }
static Value DOMNode_getNodePath(DomNode& self) { return take_string_or_null(xmlGetNodePath(self.node())); }
static bool DOMNode_hasAttributes(DomNode& self) { return is_element(self.node()) && self.node()->properties; }
static bool DOMNode_hasChildNodes(DomNode& self) { return may_have_children(self.node()) && self.node()->children; }
static bool DOMNode_isSameNode(DomNode& self, Object& other) { return self.node() == node_of(other); }
static bool DOMNode_isEqualNode(DomNode& self, Object* other) {
    return other && are_equal(self.node(), node_of(*other));
}
static void DOMNode_normalize(DomNode& self) { normalize(self.node()); }

static bool DOMNode_isSupported(DomNode&, String& feature, String& version) { return has_feature(feature, version); }

/// The element whose namespaces are in scope for a node, or null.
static xmlNode* namespace_scope(xmlNode* node) {
    if (is_document(node)) return xmlDocGetRootElement(node->doc);
    while (node && !is_element(node)) node = node->parent;
    return node;
}

static bool DOMNode_isDefaultNamespace(DomNode& self, String& uri) {
    const xmlNs* ns = xmlSearchNs(self.document(), namespace_scope(self.node()), nullptr);
    return ns && !uri.is_empty() && uri == view(ns->href);
}

static Value DOMNode_lookupNamespaceURI(DomNode& self, String* prefix) {
    const xmlNs* ns = xmlSearchNs(self.document(), namespace_scope(self.node()), chars_unless_empty(prefix));
    return string_or_null(ns ? ns->href : nullptr);
}

static Value DOMNode_lookupPrefix(DomNode& self, String& uri) {
    const xmlNs* ns = xmlSearchNsByHref(self.document(), namespace_scope(self.node()), chars_unless_empty(&uri));
    return string_or_null(ns ? ns->prefix : nullptr);
}

static bool DOMNode_contains(DomNode& self, const Value& other) {
    if (other.is_null()) return false;
    const auto* declaration = dynamic_cast<DomNamespaceNode*>(other.as_object().native());
    if (declaration && !declaration->parent) raise(Fault::InvalidState);
    return contains(self.node(), node_of(declaration ? *declaration->parent : other.as_object()));
}

static Value DOMNode_getRootNode(DomNode& self, const Array*) {
    xmlNode* node = self.node();
    while (node->parent) node = node->parent;
    return wrap(node);
}

static int64_t DOMNode_compareDocumentPosition(DomNode& self, Object& other) {
    return position_of(node_of(other), self.node());
}

[[noreturn]] static void refuse(std::string_view action, const Object& node) {
    throw_exception("Exception", "{} of '{}' is not allowed, unless {} methods are implemented in a subclass", action,
                    node.cls().display_name(), ascii::lowercase(action));
}

static Arr DOMNode___sleep(DomNode& self) { refuse("Serialization", self); }
static void DOMNode___wakeup(DomNode& self) { refuse("Unserialization", self); }
static Arr DOMNameSpaceNode___sleep(DomNamespaceNode& self) { refuse("Serialization", self); }
static void DOMNameSpaceNode___wakeup(DomNamespaceNode& self) { refuse("Unserialization", self); }

}  // namespace tusk::ext
