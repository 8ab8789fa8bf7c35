// Changes to a tree by the rules of the DOM: what may go where, and which namespaces then have to be declared.
#pragma once

#include "ext/dom/objects.h"

namespace tusk::ext::dom {

/// What is wrong with making `node` a child or attribute of `parent`.
Fault check_insertion(const xmlNode* parent, const xmlNode* node);
/// Moves a node, or the children of a fragment, before `next` or to the end. Returns the first that it moved.
xmlNode* insert(xmlNode* parent, xmlNode* node, xmlNode* next);
/// Adds an attribute, and returns the one that it replaces: the first of that name if it has no namespace itself.
Handle insert_attribute(xmlNode* element, xmlNode* attribute, xmlNode* next, bool ignores_namespace);

enum class Placement : uint8_t { Before, After, Instead, First, Last, InsteadOfChildren };

/// `before`, `append` and their like, whose arguments are nodes and strings.
void insert_all(xmlNode* reference, Placement placement, std::span<const Value> arguments);
/// Joins adjacent text nodes and removes empty ones.
void normalize(xmlNode* root);

/// One that the element itself has. A null prefix means the default namespace.
xmlNs* find_declaration(const xmlNode* element, const xmlChar* prefix);
/// A prefixed namespace with this URI for an attribute of `element`, declared there if none is in scope.
xmlNs* namespace_for_attribute(xmlNode* element, const xmlChar* uri, const xmlChar* prefix);
/// Declares the namespaces that an element and its descendants use and that are not in scope.
void declare_missing_namespaces(xmlNode* element);

}  // namespace tusk::ext::dom
