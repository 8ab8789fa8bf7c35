#include "ext/dom/comparison.h"

#include <algorithm>

namespace tusk::ext::dom {
namespace {

enum Position : uint8_t {
    kDisconnected = 1,
    kPreceding = 2,
    kFollowing = 4,
    kContains = 8,
    kContainedBy = 16,
    kImplementationSpecific = 32,
};

bool same_content(xmlNode* a, xmlNode* b) { return *text_content(a) == *text_content(b); }

bool same_uri(const xmlNs* a, const xmlNs* b) { return xmlStrEqual(a ? a->href : nullptr, b ? b->href : nullptr); }

/// Whether two linked lists have equal members, in any order.
template <class T, class Equal>
bool same_members(T* a, T* b, Equal equal) {
    const T* counterpart = b;
    for (T* member = a; member; member = member->next, counterpart = counterpart->next) {
        T* match = b;
        while (match && !equal(member, match)) match = match->next;
        if (!match || !counterpart) return false;
    }
    return !counterpart;
}

bool same_elements(const xmlNode* a, const xmlNode* b) {
    return same_uri(a->ns, b->ns) && xmlStrEqual(a->ns ? a->ns->prefix : nullptr, b->ns ? b->ns->prefix : nullptr) &&
           same_members(as_node(a->properties), as_node(b->properties), are_equal) &&
           same_members(a->nsDef, b->nsDef, [](const xmlNs* x, const xmlNs* y) {
               return same_uri(x, y) && xmlStrEqual(x->prefix, y->prefix);
           });
}

template <class T>
bool same_identifiers(xmlNode* a, xmlNode* b) {
    const T& x = *reinterpret_cast<T*>(a);
    const T& y = *reinterpret_cast<T*>(b);
    return xmlStrEqual(x.ExternalID, y.ExternalID) && xmlStrEqual(x.SystemID, y.SystemID);
}

bool same_children(const xmlNode* a, const xmlNode* b) {
    check_native_stack();
    xmlNode* x = a->children;
    xmlNode* y = b->children;
    for (; x && y; x = x->next, y = y->next) {
        if (!are_equal(x, y)) return false;
    }
    return x == y;
}

std::vector<const xmlNode*> path_from_root(const xmlNode* node) {
    std::vector<const xmlNode*> path;
    for (; node; node = node->parent) path.push_back(node);
    std::ranges::reverse(path);
    return path;
}

}  // namespace

bool are_equal(xmlNode* a, xmlNode* b) {
    if (a->type != b->type) return false;
    if (is_document(a) || a->type == XML_DOCUMENT_FRAG_NODE) return same_children(a, b);
    if (!xmlStrEqual(a->name, b->name)) return false;
    switch (a->type) {
        case XML_ELEMENT_NODE: return same_elements(a, b) && same_children(a, b);
        case XML_ATTRIBUTE_NODE: return same_uri(a->ns, b->ns) && same_content(a, b);
        case XML_DTD_NODE: return same_identifiers<xmlDtd>(a, b);
        case XML_ENTITY_DECL:
        case XML_NOTATION_NODE: return same_identifiers<xmlEntity>(a, b);
        case XML_ENTITY_REF_NODE: return true;
        default: return same_content(a, b);
    }
}

int64_t position_of(const xmlNode* other, const xmlNode* node) {
    if (other == node) return 0;
    const auto others = path_from_root(other);
    const auto own = path_from_root(node);
    if (others[0] != own[0]) {
        return kDisconnected | kImplementationSpecific | (std::less()(others[0], own[0]) ? kPreceding : kFollowing);
    }
    const auto [other_branch, own_branch] = std::ranges::mismatch(others, own);
    if (other_branch == others.end()) return kContains | kPreceding;
    if (own_branch == own.end()) return kContainedBy | kFollowing;
    const bool is_other_attribute = is_attribute(*other_branch);
    if (is_other_attribute != is_attribute(*own_branch)) return is_other_attribute ? kPreceding : kFollowing;
    const xmlNode* sibling = *other_branch;
    while (sibling && sibling != *own_branch) sibling = sibling->next;
    return (sibling ? kPreceding : kFollowing) | (is_other_attribute ? kImplementationSpecific : 0);
}

}  // namespace tusk::ext::dom
