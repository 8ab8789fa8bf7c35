#include "ext/libxml/tree.h"

#include <libxml/valid.h>

#include <unordered_set>

#include "runtime/string_builder.h"

namespace tusk::ext::xml {
namespace {

constexpr size_t kMaxRecursiveDepth = 5000;

struct NamespacesWithoutDocument : ExtensionState, NamespacePool {};

Anchor* anchor_of(const xmlNode* node) { return static_cast<Anchor*>(node->_private); }

void touch_for(const xmlNode* changed) {
    if (is_attribute(changed)) return;
    if (Document* document = Document::of(changed)) document->touch(is_element(changed));
}

/// Calls `visit` for `root` and all inside it, attributes and their children too.
template <class Visit>
void for_each_part(xmlNode* root, Visit visit) {
    for (xmlNode* node = root; node; node = next_in(root, node)) {
        visit(node);
        if (!is_element(node)) continue;
        for (xmlNode* attribute = as_node(node->properties); attribute; attribute = attribute->next) {
            visit(attribute);
            for (xmlNode* child = attribute->children; child; child = child->next) visit(child);
        }
    }
}

/// Replaces each namespace that is declared outside `root` by the one in its document's pool.
void pool_outer_namespaces(xmlNode* root) {
    std::unordered_set<const xmlNs*> inner;
    const xmlNs* last_outer = nullptr;
    xmlNs* last_pooled = nullptr;
    for_each_part(root, [&](xmlNode* node) {
        for (const xmlNs* ns = is_element(node) ? node->nsDef : nullptr; ns; ns = ns->next) inner.insert(ns);
        const xmlNs* ns = namespace_of(node);
        if (!ns || inner.contains(ns)) return;
        if (ns != last_outer) last_pooled = pooled_namespace(root, ns->prefix, ns->href);
        last_outer = ns;
        node->ns = last_pooled;
    });
}

bool has_declarations_around(const xmlNode* node) {
    for (node = node->parent; is_element(node); node = node->parent) {
        if (node->nsDef) return true;
    }
    return false;
}

bool is_id(xmlNode* node) { return is_attribute(node) && as_attribute(node)->atype == XML_ATTRIBUTE_ID; }

/// libxml2 finds an ID by the attribute's value, and so misses one whose text node has been edited.
void unregister_id(xmlNode* attribute) {
    if (!Document::of(attribute) || !attribute->doc->ids) return;
    if (xmlRemoveID(attribute->doc, as_attribute(attribute)) == 0) return;
    const auto forget = [](void* entry, void* gone, const xmlChar*) {
        auto* id = static_cast<xmlID*>(entry);
        if (id->attr == gone) id->attr = nullptr;
    };
    xmlHashScan(static_cast<xmlHashTable*>(attribute->doc->ids), forget, attribute);
}

void register_id(xmlNode* attribute) {
    as_attribute(attribute)->atype = XML_ATTRIBUTE_ID;
    const OwnedText value(xmlNodeListGetString(attribute->doc, attribute->children, 1));
    if (!attribute->doc || view(value.get()).empty()) return;
    auto* id = static_cast<xmlID*>(xmlHashLookup(static_cast<xmlHashTable*>(attribute->doc->ids), value.get()));
    if (!id) {
        xmlAddID(nullptr, attribute->doc, value.get(), as_attribute(attribute));
    } else if (!id->attr) {
        id->attr = as_attribute(attribute);
    } else if (id->attr != as_attribute(attribute)) {
        Document::of(attribute)->has_repeated_ids = true;
    }
}

void cut_anchor(xmlNode* node) {
    if (Anchor* anchor = anchor_of(node)) anchor->node = nullptr;
    node->_private = nullptr;
}

void on_free(xmlNode* node) {
    if (is_id(node)) unregister_id(node);
    cut_anchor(node);
}

void rescue_anchored_parts(xmlNode* element) {
    for (xmlNode *attribute = as_node(element->properties), *next = nullptr; attribute; attribute = next) {
        next = attribute->next;
        if (anchor_of(attribute)) {
            detach(attribute);
            continue;
        }
        for (xmlNode *child = attribute->children, *following = nullptr; child; child = following) {
            following = child->next;
            if (anchor_of(child)) detach(child);
        }
    }
}

void rescue_anchored_descendants(xmlNode* root) {
    for (xmlNode* node = root; node;) {
        if (anchor_of(node)) {
            detach(std::exchange(node, next_after_subtree(root, node)));
            continue;
        }
        if (is_element(node)) rescue_anchored_parts(node);
        node = next_in(root, node);
    }
}

void free_stand_in(xmlEntity* entity) {
    for (const xmlChar* text :
         {entity->name, entity->ExternalID, entity->SystemID, static_cast<const xmlChar*>(entity->content)}) {
        release_memory(const_cast<xmlChar*>(text));
    }
    delete entity;
}

bool is_subset(const xmlNode* dtd) {
    return dtd->doc && (dtd == as_node(dtd->doc->intSubset) || dtd == as_node(dtd->doc->extSubset));
}

void free_detached(xmlNode* node) {
    switch (node->type) {
        case XML_NOTATION_NODE:
        case XML_ENTITY_DECL: return free_stand_in(reinterpret_cast<xmlEntity*>(node));
        case XML_DTD_NODE:
            if (is_subset(node)) return;
            if (node->doc && node->children) {
                Document::of(node)->detached_dtds.insert(node);
                return;
            }
            break;
        default: rescue_anchored_descendants(node);
    }
    xmlFreeNode(node);
}

/// A parser keeps names and short texts in the dictionary of its document.
void leave_dictionary(xmlNode* node, xmlDict* dictionary) {
    if (xmlDictOwns(dictionary, node->name) == 1) node->name = xmlStrdup(node->name);
    if (is_attribute(node) || node->type == XML_DTD_NODE || node->type == XML_ENTITY_REF_NODE) return;
    if (xmlDictOwns(dictionary, node->content) == 1) node->content = xmlStrdup(node->content);
}

/// A reference added to the content of an entity could make that contain itself.
void require_outside_entities(const xmlNode* node) {
    const Document* document = Document::of(node);
    if (!document) return;
    const xmlDtd* subset = node->doc->intSubset;
    if (!document->has_lost_dtd && !node->doc->extSubset && !(subset && subset->entities)) return;
    for (; node; node = node->parent) {
        if (node->type == XML_ENTITY_DECL) throw_error("The content of an entity cannot be changed");
    }
}

bool has_child_list(const xmlNode* node) {
    return is_element(node) || is_attribute(node) || node->type == XML_DOCUMENT_FRAG_NODE;
}

template <class Fill>
void replace_children(xmlNode* node, Fill fill) {
    const bool was_id = is_id(node);
    if (was_id) unregister_id(node);
    remove_children(node);
    fill();
    if (node->children) touch_for(node->children);
    if (was_id) register_id(node);
}

}  // namespace

Anchor::Anchor(xmlNode* anchored) : node(anchored) {
    library();
    node->_private = this;
    if (!is_document(node)) follow_document();
}

Anchor::~Anchor() {
    if (node) {
        node->_private = nullptr;
        if (!node->parent) free_detached(node);
    }
    if (document_) document_->release();
}

void Anchor::release() noexcept {
    if (--count_ > 0) return;
    // An anchor in a tree frees nothing, unless it is the last hold on the document.
    const bool frees_nodes = (node && !node->parent) || (document_ && document_->count_ == 1);
    if (frees_nodes && library().open_scopes > 0) {
        retain();
        return library().postponed.push_back(this);
    }
    delete this;
}

void Anchor::follow_document() {
    Anchor* previous = std::exchange(document_, Document::of(node));
    if (document_) document_->retain();
    if (previous) previous->release();
}

Handle::Handle(xmlNode* node) {
    if (!node) return;
    anchor_ = anchor_of(node);
    if (!anchor_) anchor_ = is_document(node) ? new Document(reinterpret_cast<xmlDoc*>(node)) : new Anchor(node);
    anchor_->retain();
}

xmlNs* NamespacePool::get(const xmlChar* prefix, const xmlChar* uri) {
    auto& ns = namespaces_[std::string(view(prefix)).append(1, '\0').append(view(uri))];
    if (!ns) {
        // xmlNewNs refuses the prefix "xml".
        ns.reset(xmlNewNs(nullptr, uri, nullptr));
        ns->prefix = xmlStrdup(prefix);
    }
    return ns.get();
}

Document::Document(xmlDoc* document) : Anchor(as_node(document)) { touch(); }

Document::~Document() {
    node->_private = nullptr;
    for (xmlNode* dtd : detached_dtds) {
        if (!dtd->parent) xmlFreeNode(dtd);
    }
    xmlFreeDoc(reinterpret_cast<xmlDoc*>(std::exchange(node, nullptr)));
}

void Document::touch(bool changes_elements) {
    version = ++library().clock;
    if (changes_elements) elements_version = version;
}

xmlNode* exported_node(Object& object) {
    auto* source = dynamic_cast<NodeSource*>(object.native());
    return source ? source->exported_node() : nullptr;
}

xmlNode* next_after_subtree(const xmlNode* root, const xmlNode* node) {
    for (; node && node != root; node = node->parent) {
        if (node->next) return node->next;
    }
    return nullptr;
}

xmlNode* next_in(const xmlNode* root, const xmlNode* node) {
    xmlNode* child = node->type == XML_DTD_NODE ? nullptr : own_children(node);
    return child ? child : next_after_subtree(root, node);
}

bool contains(const xmlNode* ancestor, const xmlNode* node) {
    while (node && node != ancestor) node = node->parent;
    return node;
}

void require_shallow(const xmlNode* root) {
    size_t depth = 0;
    for (const xmlNode* node = root;;) {
        if (const xmlNode* child = own_children(node)) {
            if (++depth > kMaxRecursiveDepth) throw_error("The XML tree is over {} levels deep", kMaxRecursiveDepth);
            node = child;
            continue;
        }
        for (; depth > 0 && !node->next; --depth) node = node->parent;
        if (depth == 0) return;
        node = node->next;
    }
}

Handle detach(xmlNode* node) {
    Handle handle(node);
    if (!node->parent && node->type != XML_DTD_NODE) return handle;
    if ((is_element(node) || is_attribute(node)) && has_declarations_around(node)) pool_outer_namespaces(node);
    if (is_id(node)) {
        unregister_id(node);
        as_attribute(node)->atype = {};
    }
    if (node->type == XML_DTD_NODE && node->doc) Document::of(node)->has_lost_dtd = true;
    touch_for(node);
    xmlUnlinkNode(node);
    return handle;
}

void remove_children(xmlNode* parent) {
    while (xmlNode* child = own_children(parent)) detach(child);
}

void attach(xmlNode* parent, xmlNode* node, xmlNode* next) {
    if (node->children || node->type == XML_ENTITY_REF_NODE) require_outside_entities(parent);
    adopt(node, parent->doc);
    xmlNode* previous = next ? next->prev : parent->last;
    if (is_attribute(node) && !next) {
        previous = as_node(parent->properties);
        while (previous && previous->next) previous = previous->next;
    }
    node->parent = parent;
    node->prev = previous;
    node->next = next;
    if (next) next->prev = node;
    if (previous) previous->next = node;
    if (is_attribute(node)) {
        if (!previous) parent->properties = as_attribute(node);
        if (parent->doc && xmlIsID(parent->doc, parent, as_attribute(node))) register_id(node);
        return;
    }
    if (!previous) parent->children = node;
    if (!next) parent->last = node;
    if (node->type == XML_DTD_NODE) parent->doc->intSubset = reinterpret_cast<xmlDtd*>(node);
    touch_for(node);
}

void revoke_handles(xmlNode* node) { for_each_part(node, cut_anchor); }

void adopt(xmlNode* node, xmlDoc* document) {
    if (node->doc == document) return;
    const Handle source(as_node(node->doc));
    xmlDict* dictionary = node->doc ? node->doc->dict : nullptr;
    for_each_part(node, [&](xmlNode* part) {
        const bool was_id = is_id(part);
        if (was_id) unregister_id(part);
        if (dictionary) leave_dictionary(part, dictionary);
        part->doc = document;
        if (was_id) register_id(part);
        if (part->type == XML_ENTITY_REF_NODE) resolve_entity(part);
        if (Anchor* anchor = anchor_of(part)) anchor->follow_document();
    });
    pool_outer_namespaces(node);
}

Handle copy_node(xmlNode* node, xmlDoc* document, bool is_deep) {
    if (is_deep) require_shallow(node);
    if (is_document(node)) return Handle(as_node(xmlCopyDoc(node->doc, is_deep)));
    if (node->type == XML_DTD_NODE) {
        xmlNode* dtd = as_node(xmlCopyDtd(reinterpret_cast<xmlDtd*>(node)));
        if (!dtd) return {};
        dtd->doc = document;
        for (xmlNode* declaration = dtd->children; declaration; declaration = declaration->next) {
            declaration->doc = document;
        }
        return Handle(dtd);
    }
    Handle copy(xmlDocCopyNode(node, document, is_deep ? 1 : 2));
    if (is_attribute(copy.get()) && node->ns) copy->ns = pooled_namespace(copy.get(), node->ns->prefix, node->ns->href);
    return copy;
}

void set_markup(xmlNode* node, std::string_view markup) {
    if (!has_child_list(node)) return set_text(node, markup);
    require_outside_entities(node);
    const LibraryScope scope;
    replace_children(node, [&] {
        if (!markup.empty()) xmlNodeSetContentLen(node, chars(markup.data()), size_of(markup));
    });
}

void set_text(xmlNode* node, std::string_view text) {
    if (!has_child_list(node)) return xmlNodeSetContentLen(node, chars(text.data()), size_of(text));
    replace_children(node, [&] { attach(node, xmlNewDocTextLen(node->doc, chars(text.data()), size_of(text))); });
}

xmlNode* find_attribute(const xmlNode* element, std::string_view name, const xmlChar* uri) {
    for (xmlNode* attribute = as_node(element->properties); attribute; attribute = attribute->next) {
        if (view(attribute->name) == name && view(attribute->ns ? attribute->ns->href : nullptr) == view(uri)) {
            return attribute;
        }
    }
    return nullptr;
}

xmlNode* set_attribute(xmlNode* element, xmlNs* ns, const xmlChar* name, const String& value) {
    xmlNode* attribute = find_attribute(element, view(name), ns ? ns->href : nullptr);
    if (!attribute) return as_node(xmlNewNsProp(element, ns, name, chars(value)));
    attribute->ns = ns;
    set_text(attribute, value.c_str());
    return attribute;
}

void set_is_id(xmlNode* attribute, bool becomes_id) {
    if (becomes_id == is_id(attribute)) return;
    if (becomes_id) return register_id(attribute);
    unregister_id(attribute);
    as_attribute(attribute)->atype = {};
}

xmlNode* find_by_id(xmlDoc* document, const String& id) {
    xmlNode* root = as_node(document);
    const xmlNode* first = as_node(xmlGetID(document, chars(id)));
    if (is_attribute(first) && contains(root, first)) return first->parent;
    if (!Document::of(root)->has_repeated_ids) return nullptr;
    for (xmlNode* node = root; node; node = next_in(root, node)) {
        if (!is_element(node)) continue;
        for (xmlNode* attribute = as_node(node->properties); attribute; attribute = attribute->next) {
            if (is_id(attribute) && *text_content(attribute) == id) return node;
        }
    }
    return nullptr;
}

Str text_content(xmlNode* node) {
    const auto own_text = [](xmlNode* part) {
        return part->type == XML_TEXT_NODE || part->type == XML_CDATA_SECTION_NODE ? view(part->content) : "";
    };
    if (!has_child_list(node)) return take_string(xmlNodeGetContent(node));
    StringBuilder text;
    for (xmlNode* part = node->children; part; part = next_in(node, part)) {
        const xmlEntity* entity = part->type == XML_ENTITY_REF_NODE ? resolve_entity(part) : nullptr;
        if (!entity) {
            text.append(own_text(part));
        } else if (entity->etype == XML_INTERNAL_PREDEFINED_ENTITY) {
            text.append(view(entity->content));
        } else {
            text.append(*text_content(part));
        }
    }
    return text.finish();
}

xmlNs* pooled_namespace(const xmlNode* user, const xmlChar* prefix, const xmlChar* uri) {
    Document* document = Document::of(user);
    return (document ? document->namespaces : state<NamespacesWithoutDocument>()).get(prefix, uri);
}

void undeclare(xmlNode* element, xmlNs* declaration) {
    xmlNs** link = &element->nsDef;
    while (*link != declaration) link = &(*link)->next;
    *link = std::exchange(declaration->next, nullptr);
    xmlNs* pooled = pooled_namespace(element, declaration->prefix, declaration->href);
    for_each_part(element, [&](xmlNode* node) {
        if (namespace_of(node) == declaration) node->ns = pooled;
    });
    // An element carries it off, so that it is freed when nodes may be.
    const Handle carrier(xmlNewNode(nullptr, chars("carrier")));
    carrier->nsDef = declaration;
}

xmlEntity* resolve_entity(xmlNode* reference) {
    xmlEntity* entity = xmlGetDocEntity(reference->doc, reference->name);
    reference->children = reference->last = as_node(entity);
    reference->content = entity ? entity->content : nullptr;
    return entity;
}

Handle make_stand_in(xmlElementType type, xmlDoc* document, const xmlChar* name, const xmlChar* public_id,
                     const xmlChar* system_id, const xmlChar* content) {
    auto* entity = new xmlEntity{};
    entity->type = type;
    entity->doc = document;
    entity->name = xmlStrdup(name);
    entity->ExternalID = xmlStrdup(public_id);
    entity->SystemID = xmlStrdup(system_id);
    entity->content = xmlStrdup(content);
    entity->etype = XML_INTERNAL_PREDEFINED_ENTITY;
    return Handle(as_node(entity));
}

void watch_freed_nodes() { xmlDeregisterNodeDefault(on_free); }

}  // namespace tusk::ext::xml
