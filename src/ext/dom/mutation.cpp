#include "ext/dom/mutation.h"

#include <unordered_set>

#include "runtime/convert.h"

namespace tusk::ext::dom {
namespace {

void drop_redundant_declarations(xmlNode* element, xmlNode* scope) {
    for (xmlNs *ns = element->nsDef, *next = nullptr; ns; ns = next) {
        next = ns->next;
        const xmlNs* outer = ns->href ? xmlSearchNsByHref(element->doc, scope, ns->href) : nullptr;
        if (outer && (!ns->prefix || xmlStrEqual(outer->prefix, ns->prefix))) undeclare(element, ns);
    }
}

bool is_ancestor(const xmlNode* node, const xmlNode* parent) {
    return node == parent || (node->children && contains(node, parent));
}

/// In a fragment, the descendants too lose the declarations that `parent` makes needless.
void insert_one(xmlNode* parent, xmlNode* node, xmlNode* next, bool is_from_fragment) {
    if (next == node) next = node->next;
    const Handle moving = detach(node);
    attach(parent, node, next);
    if (!is_element(node)) return;
    for (xmlNode* part = node; part && is_element(parent); part = is_from_fragment ? next_in(node, part) : nullptr) {
        if (is_element(part)) drop_redundant_declarations(part, parent);
    }
    declare_missing_namespaces(node);
}

/// The nodes of the arguments, with strings as new text nodes.
std::vector<Handle> nodes_from(xmlDoc* document, std::span<const Value> arguments) {
    std::vector<Handle> nodes;
    for (const Value& argument : arguments) {
        if (argument.is_string()) {
            nodes.emplace_back(xmlNewDocText(document, chars(argument.as_string())));
        } else if (argument.is_object() && argument.as_object().instance_of("DOMNode")) {
            if (!nodes.emplace_back(exported_node(argument.as_object())).get()) raise(Fault::InvalidState);
        } else {
            throw_argument_type_error(static_cast<uint32_t>(nodes.size() + 1),
                                      "must be of type DOMNode|string, {} given", type_name(argument));
        }
    }
    return nodes;
}

/// Detaches the nodes, or the children of those that are fragments. As the standard has it, several nodes leave their
/// places before it is known whether they all fit into `parent`.
Fault gather(const xmlNode* parent, std::span<const Handle> nodes, std::vector<Handle>& gathered) {
    for (const Handle& node : nodes) {
        if (is_document(node.get()) || is_attribute(node.get())) return Fault::HierarchyRequest;
        if (node->doc != parent->doc) return Fault::WrongDocument;
        const Fault fault = check_insertion(parent, node.get());
        if (fault != Fault::None && (nodes.size() == 1 || !is_element(node.get()))) return fault;
        if (node->type != XML_DOCUMENT_FRAG_NODE) gathered.push_back(detach(node.get()));
        while (node->type == XML_DOCUMENT_FRAG_NODE && node->children) gathered.push_back(detach(node->children));
        if (fault != Fault::None) return fault;
    }
    return Fault::None;
}

}  // namespace

Fault check_insertion(const xmlNode* parent, const xmlNode* node) {
    if (node->parent && node->doc && is_read_only(node->parent)) return Fault::NoModificationAllowed;
    if (is_document(node) || is_ancestor(node, parent)) return Fault::HierarchyRequest;
    if (node->doc && node->doc != parent->doc) return Fault::WrongDocument;
    bool fits = !is_attribute(parent);
    switch (node->type) {
        case XML_TEXT_NODE:
        case XML_ENTITY_REF_NODE: fits = true; break;
        case XML_ATTRIBUTE_NODE: fits = is_element(parent); break;
        case XML_DTD_NODE:
            fits = is_document(parent) && (!parent->doc->intSubset || as_node(parent->doc->intSubset) == node);
            break;
        case XML_NOTATION_NODE:
        case XML_ENTITY_DECL:
        case XML_ELEMENT_DECL: fits = false; break;
        default: break;
    }
    return fits ? Fault::None : Fault::HierarchyRequest;
}

xmlNode* insert(xmlNode* parent, xmlNode* node, xmlNode* next) {
    if (is_attribute(node)) {
        insert_attribute(parent, node, is_attribute(next) ? next : nullptr, false);
        return node;
    }
    if (is_attribute(next)) next = nullptr;
    if (node->type != XML_DOCUMENT_FRAG_NODE) {
        insert_one(parent, node, next, false);
        return node;
    }
    xmlNode* first = node->children;
    while (node->children) insert_one(parent, node->children, next, true);
    return first;
}

Handle insert_attribute(xmlNode* element, xmlNode* attribute, xmlNode* next, bool ignores_namespace) {
    if (next == attribute) next = attribute->next;
    const Handle moving = detach(attribute);
    Handle replaced;
    xmlNode* old = ignores_namespace || !attribute->ns
                       ? as_node(xmlHasProp(element, attribute->name))
                       : find_attribute(element, view(attribute->name), attribute->ns->href);
    if (is_attribute(old)) {
        if (next == old) next = old->next;
        replaced = detach(old);
    }
    attach(element, attribute, next);
    if (!attribute->ns) return replaced;
    xmlNs* in_scope = xmlSearchNs(element->doc, element, attribute->ns->prefix);
    if (in_scope && xmlStrEqual(in_scope->href, attribute->ns->href)) {
        attribute->ns = in_scope;
    } else {
        declare_missing_namespaces(element);
    }
    return replaced;
}

void insert_all(xmlNode* reference, Placement placement, std::span<const Value> arguments) {
    const Handle parent(placement <= Placement::Instead ? reference->parent : reference);
    if (!parent.get() || !may_have_children(parent.get())) return;
    const std::vector<Handle> nodes = nodes_from(parent->doc, arguments);
    // None of them can mark the place where they go.
    std::unordered_set<const xmlNode*> moving;
    for (const Handle& node : nodes) moving.insert(node.get());
    xmlNode* next = placement == Placement::Before    ? reference
                    : placement <= Placement::Instead ? reference->next
                    : placement == Placement::First   ? reference->children
                                                      : nullptr;
    while (moving.contains(next)) next = next->next;
    std::vector<Handle> detached;
    if (const Fault fault = gather(parent.get(), nodes, detached); fault != Fault::None) {
        fail(fault, parent.get());
        return;
    }
    const bool is_fragment = nodes.size() != 1 || nodes[0]->type == XML_DOCUMENT_FRAG_NODE;
    if (placement == Placement::Instead) detach(reference);
    if (placement == Placement::InsteadOfChildren) remove_children(reference);
    for (const Handle& node : detached) {
        if (check_insertion(parent.get(), node.get()) != Fault::None) raise(Fault::HierarchyRequest);
        insert_one(parent.get(), node.get(), next, is_fragment);
    }
}

void normalize(xmlNode* root) {
    const auto join_children = [](xmlNode* parent) {
        for (xmlNode *child = parent->children, *next = nullptr; child; child = next) {
            next = child->next;
            if (child->type != XML_TEXT_NODE) continue;
            if (next && next->type == XML_TEXT_NODE) {
                std::string text(view(child->content));
                for (; next && next->type == XML_TEXT_NODE; next = child->next) text += view(detach(next)->content);
                set_text(child, text);
            }
            if (view(child->content).empty()) detach(child);
        }
    };
    for (xmlNode* node = root; node; node = next_in(root, node)) {
        if (may_have_children(node) && own_children(node)) join_children(node);
        if (!is_element(node)) continue;
        for (xmlAttr* attribute = node->properties; attribute; attribute = attribute->next)
            join_children(as_node(attribute));
    }
}

xmlNs* find_declaration(const xmlNode* element, const xmlChar* prefix) {
    xmlNs* ns = element->nsDef;
    while (ns && view(ns->prefix) != view(prefix)) ns = ns->next;
    return ns;
}

xmlNs* namespace_for_attribute(xmlNode* element, const xmlChar* uri, const xmlChar* prefix) {
    for (xmlNs* ns = xmlSearchNsByHref(element->doc, element, uri); ns; ns = ns->next) {
        if (ns->prefix && xmlStrEqual(ns->href, uri)) return ns;
    }
    if (xmlNs* ns = xmlNewNs(element, uri, prefix ? prefix : chars("default"))) return ns;
    std::string unused = "default";
    for (int number = 1; xmlSearchNs(element->doc, element, chars(unused)); ++number)
        unused = fmt::format("default{}", number);
    return xmlNewNs(element, uri, chars(unused));
}

void declare_missing_namespaces(xmlNode* element) {
    if (element->doc) xmlReconciliateNs(element->doc, element);
}

}  // namespace tusk::ext::dom
