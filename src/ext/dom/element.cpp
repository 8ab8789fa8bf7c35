// DOMElement and DOMAttr.
#include "base/ascii.h"
#include "ext/dom/collections.h"
#include "ext/dom/mutation.h"

#include "ext/dom/element.stub.h"

namespace tusk::ext {

using namespace dom;

namespace {

/// What the name of an attribute means on an element; at most one is set.
struct Named {
    xmlNode* attribute = nullptr;
    xmlNs* declaration = nullptr;
    const xmlAttribute* dtd_default = nullptr;

    explicit operator bool() const { return attribute || declaration || dtd_default; }

    Str value() const {
        if (declaration) return string_of(declaration->href);
        return attribute ? text_content(attribute) : string_of(dtd_default ? dtd_default->defaultValue : nullptr);
    }

    Value object(xmlNode* element, Value otherwise) const {
        return declaration ? DomNamespaceNode::make(element, *declaration) : attribute ? wrap(attribute) : otherwise;
    }
};

Named lookup(xmlNode* element, const xmlChar* name, const xmlChar* uri) {
    xmlNode* found = as_node(xmlHasNsProp(element, name, uri));
    if (!found || is_attribute(found)) return {.attribute = found};
    return {.dtd_default = reinterpret_cast<xmlAttribute*>(found)};
}

Named find_qualified(xmlNode* element, const String& name) {
    const size_t colon = name.view().find(':');
    if (name == "xmlns") return {.declaration = find_declaration(element, nullptr)};
    if (colon != std::string_view::npos && colon > 0) {
        const std::string prefix(name.view().substr(0, colon));
        const xmlChar* local = chars(name) + colon + 1;
        if (prefix == "xmlns") return {.declaration = find_declaration(element, local)};
        if (const xmlNs* ns = xmlSearchNs(element->doc, element, chars(prefix)))
            return lookup(element, local, ns->href);
    }
    return lookup(element, chars(name), nullptr);
}

Named find_in_namespace(xmlNode* element, const String* uri, const String& name) {
    const Named found = lookup(element, chars(name), chars(uri));
    if (found || !uri || *uri != kXmlnsUri) return found;
    return {.declaration = find_declaration(element, chars(name))};
}

/// For a name that is not taken by a declaration.
xmlNode* set_qualified(xmlNode* element, const String& name, const String& value) {
    const size_t colon = name.view().find(':');
    if (colon != std::string_view::npos && colon > 0) {
        if (xmlNs* ns = xmlSearchNs(element->doc, element, chars(std::string(name.view().substr(0, colon))))) {
            return set_attribute(element, ns, chars(name) + colon + 1, value);
        }
    }
    return set_attribute(element, nullptr, chars(name), value);
}

/// The declaration comes back, perhaps further down, if the element or its content needs it.
void remove_declaration(xmlNode* element, xmlNs* declaration) {
    const xmlNs* removed = pooled_namespace(element, declaration->prefix, declaration->href);
    undeclare(element, declaration);
    const auto restore = [&](xmlNode* holder, xmlNs*& used) {
        if (used != removed) return;
        xmlNs* ns = xmlSearchNs(holder->doc, holder, removed->prefix);
        if (!ns || ns == removed || !xmlStrEqual(ns->href, removed->href))
            ns = xmlNewNs(holder, removed->href, removed->prefix);
        if (ns) used = ns;
    };
    for (xmlNode* node = element; node; node = next_in(element, node)) {
        if (!is_element(node)) continue;
        restore(node, node->ns);
        for (xmlAttr* attribute = node->properties; attribute; attribute = attribute->next)
            restore(node, attribute->ns);
    }
}

/// The nodes that were in the namespace are then in none.
void eliminate_namespace(xmlNode* element, xmlNs* declaration) {
    for (xmlNode* node = element; node; node = next_in(element, node)) {
        if (!is_element(node)) continue;
        if (node->ns == declaration) node->ns = nullptr;
        for (xmlAttr* attribute = node->properties; attribute; attribute = attribute->next) {
            if (attribute->ns == declaration) attribute->ns = nullptr;
        }
    }
    undeclare(element, declaration);
    if (Document* document = Document::of(element)) document->touch();
}

void declare_namespace(xmlNode* element, const xmlChar* prefix, const String& uri) {
    if (xmlNs* existing = find_declaration(element, prefix)) {
        release_memory(const_cast<xmlChar*>(std::exchange(existing->href, xmlStrdup(chars(uri)))));
        if (Document* document = Document::of(element)) document->touch();
    } else {
        xmlNewNs(element, chars(uri), prefix);
        declare_missing_namespaces(element);
    }
}

void mark_id(xmlNode* element, xmlNode* attribute, bool is_id) {
    if (attribute && attribute->parent == element) return set_is_id(attribute, is_id);
    fail(Fault::NotFound, element);
}

/// Null if the element has no parent to put it in.
Value insert_adjacent(xmlNode* element, std::string_view where, xmlNode* node) {
    const bool is_before = ascii::equal_ignoring_case(where, "beforebegin");
    const bool is_first = ascii::equal_ignoring_case(where, "afterbegin");
    const bool is_after = ascii::equal_ignoring_case(where, "afterend");
    if (!is_before && !is_first && !is_after && !ascii::equal_ignoring_case(where, "beforeend")) raise(Fault::Syntax);
    xmlNode* parent = is_before || is_after ? element->parent : element;
    if (!parent) return {};
    if (contains(node, parent)) raise(Fault::HierarchyRequest);
    return wrap(insert(parent, node,
                       is_before  ? element
                       : is_first ? element->children
                       : is_after ? element->next
                                  : nullptr));
}

}  // namespace

static void DOMElement___construct(DomNode& self, String& name, String* value, String& uri) {
    require_name(name);
    const SplitName parts(name);
    if (uri.is_empty() ? parts.prefix != nullptr : !parts.is_valid || !parts.respects_reserved(uri))
        raise(Fault::Namespace);
    const Handle element(xmlNewNode(nullptr, parts.local.get()));
    if (uri == kXmlUri && view(parts.prefix.get()) == "xml") {
        element->ns = pooled_namespace(element.get(), parts.prefix.get(), chars(uri));
    } else if (!uri.is_empty()) {
        element->ns = xmlNewNs(element.get(), chars(uri), parts.prefix.get());
    }
    if (value && !value->is_empty()) set_markup(element.get(), *value);
    self.bind(element);
}

static Str DOMElement_getAttribute(DomNode& self, String& name) { return find_qualified(self.node(), name).value(); }
static bool DOMElement_hasAttribute(DomNode& self, String& name) { return !!find_qualified(self.node(), name); }

static Value DOMElement_getAttributeNode(DomNode& self, String& name) {
    return find_qualified(self.node(), name).object(self.node(), false);
}

static Str DOMElement_getAttributeNS(DomNode& self, String* uri, String& name) {
    return find_in_namespace(self.node(), uri, name).value();
}

static bool DOMElement_hasAttributeNS(DomNode& self, String* uri, String& name) {
    return !!find_in_namespace(self.node(), uri, name);
}

static Value DOMElement_getAttributeNodeNS(DomNode& self, String* uri, String& name) {
    return find_in_namespace(self.node(), uri, name).object(self.node(), {});
}

static Arr DOMElement_getAttributeNames(DomNode& self) {
    Arr names = Array::make();
    for (const xmlNs* ns = self.node()->nsDef; ns; ns = ns->next)
        names->append(Value::string(declaration_name(view(ns->prefix))));
    for (const xmlNode* attribute = as_node(self.node()->properties); attribute; attribute = attribute->next) {
        names->append(Value::string(qualified_name(attribute)));
    }
    return names;
}

static Value DOMElement_getElementsByTagName(DomNode& self, String& name) {
    if (name.contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
    return DomCollection::of_elements(self.node(), name, nullptr);
}

static Value DOMElement_getElementsByTagNameNS(DomNode& self, String* uri, String& name) {
    if (uri && uri->contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
    if (name.contains_nul()) throw_argument_value_error(2, "must not contain any null bytes");
    return DomCollection::of_elements(self.node(), name, uri ? uri : &String::empty());
}

static bool DOMElement_removeAttribute(DomNode& self, String& name) {
    const Named found = find_qualified(self.node(), name);
    if (found.attribute) detach(found.attribute);
    if (found.declaration) remove_declaration(self.node(), found.declaration);
    return found.attribute || found.declaration;
}

static void DOMElement_removeAttributeNS(DomNode& self, String* uri, String& name) {
    xmlNode* element = self.node();
    xmlNode* attribute = find_attribute(element, name, chars(uri));
    if (xmlNs* declaration = find_declaration(element, chars(name))) {
        if (!xmlStrEqual(chars(uri), declaration->href)) return;
        eliminate_namespace(element, declaration);
    }
    if (attribute) detach(attribute);
}

static Value DOMElement_removeAttributeNode(DomNode& self, Object& attribute) {
    if (node_of(attribute)->parent != self.node()) return fail(Fault::NotFound, self.node());
    detach(node_of(attribute));
    return attribute;
}

static Value DOMElement_setAttribute(DomNode& self, String& name, String& value) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    require_name(name);
    xmlNode* element = self.node();
    if (find_qualified(element, name).declaration) return false;
    if (name == "xmlns") return xmlNewNs(element, chars(value), nullptr) != nullptr;
    return wrap(set_qualified(element, name, value));
}

static void DOMElement_setAttributeNS(DomNode& self, String* uri, String& name, String& value) {
    if (name.is_empty()) throw_argument_value_error(2, "must not be empty");
    xmlNode* element = self.node();
    const SplitName parts(name);
    if (const Fault fault = parts.check(uri); fault != Fault::None) {
        fail(chars_unless_empty(uri) || parts.prefix ? fault : Fault::InvalidCharacter, element);
    } else if (!chars_unless_empty(uri)) {
        set_attribute(element, nullptr, chars(name), value);
    } else if (*uri == kXmlnsUri && view((parts.prefix ? parts.prefix : parts.local).get()) == "xmlns") {
        declare_namespace(element, parts.prefix ? parts.local.get() : nullptr, value);
    } else {
        const bool is_declared = xmlSearchNsByHref(element->doc, element, chars(uri));
        xmlNs* ns = namespace_for_attribute(element, chars(uri), parts.prefix.get());
        set_attribute(element, ns, parts.local.get(), value);
        if (!is_declared) declare_missing_namespaces(element);
    }
}

static Value set_attribute_node(xmlNode* element, xmlNode* attribute, bool ignores_namespace) {
    if (attribute->doc && attribute->doc != element->doc) return fail(Fault::WrongDocument, element);
    if (attribute->parent == element) return {};
    return wrap(insert_attribute(element, attribute, nullptr, ignores_namespace));
}

static Value DOMElement_setAttributeNode(DomNode& self, Object& attribute) {
    return set_attribute_node(self.node(), node_of(attribute), true);
}

static Value DOMElement_setAttributeNodeNS(DomNode& self, Object& attribute) {
    return set_attribute_node(self.node(), node_of(attribute), false);
}

static void DOMElement_setIdAttribute(DomNode& self, String& name, bool is_id) {
    mark_id(self.node(), find_attribute(self.node(), name, nullptr), is_id);
}

static void DOMElement_setIdAttributeNS(DomNode& self, String& uri, String& name, bool is_id) {
    mark_id(self.node(), find_attribute(self.node(), name, chars(uri)), is_id);
}

static void DOMElement_setIdAttributeNode(DomNode& self, Object& attribute, bool is_id) {
    mark_id(self.node(), node_of(attribute), is_id);
}

static bool DOMElement_toggleAttribute(DomNode& self, String& given, std::optional<bool> force) {
    require_name(given);
    xmlNode* element = self.node();
    const bool is_html = element->doc && element->doc->type == XML_HTML_DOCUMENT_NODE &&
                         (!element->ns || view(element->ns->href) == "http://www.w3.org/1999/xhtml");
    const Str name = is_html ? String::make(ascii::lowercase(given)) : Str(given);
    const bool is_present = !!find_qualified(element, *name);
    if (force == is_present) return is_present;
    if (is_present) {
        DOMElement_removeAttribute(self, *name);
    } else if (*name == "xmlns" || name->view().starts_with("xmlns:")) {
        xmlNewNs(element, chars(""), *name == "xmlns" ? nullptr : chars(*name) + std::strlen("xmlns:"));
    } else {
        set_qualified(element, *name, String::empty());
    }
    return !is_present;
}

static void DOMElement_remove(DomNode& self) {
    xmlNode* node = self.node();
    if (is_read_only(node) || (node->parent && is_read_only(node->parent))) {
        fail(Fault::NoModificationAllowed, node);
    } else if (!node->parent) {
        fail(Fault::NotFound, node);
    } else {
        detach(node);
    }
}

static void DOMElement_before(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::Before, nodes);
}
static void DOMElement_after(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::After, nodes);
}
static void DOMElement_replaceWith(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::Instead, nodes);
}
static void DOMElement_append(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::Last, nodes);
}
static void DOMElement_prepend(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::First, nodes);
}

static void DOMElement_replaceChildren(DomNode& self, std::span<Value> nodes) {
    insert_all(self.node(), Placement::InsteadOfChildren, nodes);
}

static Value DOMElement_insertAdjacentElement(DomNode& self, String& where, Object& element) {
    return insert_adjacent(self.node(), where, node_of(element));
}

static void DOMElement_insertAdjacentText(DomNode& self, String& where, String& data) {
    const Handle text(xmlNewDocTextLen(self.document(), chars(data), size_of(data)));
    insert_adjacent(self.node(), where, text.get());
}

static void DOMAttr___construct(DomNode& self, String& name, String& value) {
    require_name(name);
    self.bind(Handle(as_node(xmlNewProp(nullptr, chars(name), chars_unless_empty(&value)))));
}

static bool DOMAttr_isId(DomNode& self) { return as_attribute(self.node())->atype == XML_ATTRIBUTE_ID; }

}  // namespace tusk::ext
