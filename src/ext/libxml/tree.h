// The lifetime of libxml2's nodes, shared by dom, SimpleXML and XMLReader.
//
// A script reaches a node only through a Handle, which counts the Anchor in the node's `_private` field. The rules:
//
// - An anchor holds its node's document, so a document lasts while any of its nodes has a handle.
// - A node without a parent is freed with its last handle. Descendants that have handles are detached first.
// - A node's namespace is declared on itself or an ancestor, or belongs to its document's pool. `detach` keeps that so.
// - Entity references point into a DTD, so one that declares anything lasts as long as its document.
// - Nothing is freed while a LibraryScope is open. If libxml2 frees a node itself, its handles become empty.
//
// Change a tree only with the functions here: libxml2's own merge and free nodes.
#pragma once

#include <libxml/tree.h>

#include <map>
#include <set>

#include "ext/libxml/library.h"

namespace tusk::ext::xml {

class Document;

/// Every kind of node starts with the same fields.
template <class T>
xmlNode* as_node(T* node) {
    return reinterpret_cast<xmlNode*>(node);
}
inline xmlAttr* as_attribute(xmlNode* node) { return reinterpret_cast<xmlAttr*>(node); }
inline bool is_element(const xmlNode* node) { return node && node->type == XML_ELEMENT_NODE; }
inline bool is_attribute(const xmlNode* node) { return node && node->type == XML_ATTRIBUTE_NODE; }
inline bool is_document(const xmlNode* node) {
    return node && (node->type == XML_DOCUMENT_NODE || node->type == XML_HTML_DOCUMENT_NODE);
}
/// Null unless `node` is an element or attribute in a namespace.
inline xmlNs* namespace_of(const xmlNode* node) { return is_element(node) || is_attribute(node) ? node->ns : nullptr; }

class Anchor {
public:
    explicit Anchor(xmlNode* anchored);
    Anchor(const Anchor&) = delete;
    Anchor& operator=(const Anchor&) = delete;
    virtual ~Anchor();

    void retain() { ++count_; }
    void release() noexcept;
    /// After its node has moved to another document.
    void follow_document();

    xmlNode* node;
    /// The node's DOM object, if it has one now. Not counted.
    NativeObject* wrapper = nullptr;

private:
    size_t count_ = 0;
    Anchor* document_ = nullptr;
};

class Handle {
public:
    Handle() = default;
    /// Takes charge of a node or document that is new. `node` may be null.
    explicit Handle(xmlNode* node);
    Handle(const Handle& other) : anchor_(other.anchor_) {
        if (anchor_) anchor_->retain();
    }
    Handle(Handle&& other) noexcept : anchor_(std::exchange(other.anchor_, nullptr)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(anchor_, other.anchor_);
        return *this;
    }
    ~Handle() {
        if (anchor_) anchor_->release();
    }

    xmlNode* get() const { return anchor_ ? anchor_->node : nullptr; }
    xmlNode* operator->() const { return get(); }
    Anchor* anchor() const { return anchor_; }

private:
    Anchor* anchor_ = nullptr;
};

/// Namespaces that no element declares, one for each prefix and URI.
class NamespacePool {
public:
    xmlNs* get(const xmlChar* prefix, const xmlChar* uri);

private:
    std::map<std::string, Owned<xmlNs, xmlFreeNs>> namespaces_;
};

/// The properties of a DOMDocument that are not part of the tree.
struct DocumentSettings {
    bool formats_output = false;
    bool validates_on_parse = false;
    bool resolves_externals = false;
    bool preserves_white_space = true;
    bool substitutes_entities = false;
    bool recovers = false;
    bool is_strict = true;
    /// `registerNodeClass`
    std::map<const Class*, Class*> node_classes;
};

/// The anchor of a document node.
class Document final : public Anchor {
public:
    explicit Document(xmlDoc* document);
    ~Document() override;

    /// Null for a node without a document.
    static Document* of(const xmlNode* node) {
        return node->doc ? static_cast<Document*>(static_cast<Anchor*>(node->doc->_private)) : nullptr;
    }

    /// Records a change to the tree. A pointer kept with one of the two versions is good while that stays the same.
    void touch(bool changes_elements = true);

    uint64_t version = 0;
    uint64_t elements_version = 0;
    /// The table of IDs has only the first of them.
    bool has_repeated_ids = false;
    bool has_lost_dtd = false;
    DocumentSettings settings;
    NamespacePool namespaces;
    std::set<xmlNode*> detached_dtds;
};

/// An object that stands for a node, so that dom and SimpleXML can import each other's.
class NodeSource {
public:
    virtual xmlNode* exported_node() = 0;

protected:
    ~NodeSource() = default;
};

/// The node of a DOM or SimpleXML object; null for any other.
xmlNode* exported_node(Object& object);

/// The children that belong to `node`: those of an entity reference do not.
inline xmlNode* own_children(const xmlNode* node) {
    return node->type == XML_ENTITY_REF_NODE ? nullptr : node->children;
}
/// The next node inside `root` in document order, without attributes and the contents of DTDs.
xmlNode* next_in(const xmlNode* root, const xmlNode* node);
xmlNode* next_after_subtree(const xmlNode* root, const xmlNode* node);
/// Whether `node` is `ancestor` or inside it.
bool contains(const xmlNode* ancestor, const xmlNode* node);
/// Throws if the tree is too deep for those functions of libxml2 that recurse.
void require_shallow(const xmlNode* root);

/// Takes a node out of its parent.
Handle detach(xmlNode* node);
void remove_children(xmlNode* parent);
/// Puts a detached node before `next`, or last. It joins the parent's document, and merges with nothing.
void attach(xmlNode* parent, xmlNode* node, xmlNode* next = nullptr);
/// Empties the handles of a node that has a parent, and of all inside it.
void revoke_handles(xmlNode* node);
/// Moves a detached node to another document.
void adopt(xmlNode* node, xmlDoc* document);
/// A copy for `document`; a shallow one has the attributes of an element.
Handle copy_node(xmlNode* node, xmlDoc* document, bool is_deep);

/// Replaces the content of a node. In `markup`, entity references count; `text` is taken as it is.
void set_markup(xmlNode* node, std::string_view markup);
void set_text(xmlNode* node, std::string_view text);
/// Null unless the element itself has the attribute: a default from the DTD does not count.
xmlNode* find_attribute(const xmlNode* element, std::string_view name, const xmlChar* uri);
xmlNode* set_attribute(xmlNode* element, xmlNs* ns, const xmlChar* name, const String& value);
void set_is_id(xmlNode* attribute, bool is_id);
/// An element that is in the tree now, or null.
xmlNode* find_by_id(xmlDoc* document, const String& id);
/// All the text inside a node.
Str text_content(xmlNode* node);

xmlNs* pooled_namespace(const xmlNode* user, const xmlChar* prefix, const xmlChar* uri);
/// Removes a declaration from an element. The nodes that use it stay in that namespace.
void undeclare(xmlNode* element, xmlNs* declaration);

/// Points an entity reference at the declaration that its document has now, which it returns.
xmlEntity* resolve_entity(xmlNode* reference);
/// A node for what libxml2 keeps without one, or shares between documents: a notation or a predefined entity.
Handle make_stand_in(xmlElementType type, xmlDoc* document, const xmlChar* name, const xmlChar* public_id,
                     const xmlChar* system_id, const xmlChar* content = nullptr);

/// Makes libxml2 on this thread tell of each node that it frees.
void watch_freed_nodes();

}  // namespace tusk::ext::xml
