#include "ext/libxml/documents.h"
#include "ext/simplexml/element.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/symbols.h"

#include "ext/simplexml/simplexml.stub.h"

namespace tusk::ext {

using namespace xml;
using View = SimpleElement::View;

namespace {

Class& element_class(const String* name) {
    Class& base = builtin_class("SimpleXMLElement");
    Class* cls = name ? load_class(*name) : &base;
    if (!cls || !cls->is_subtype_of(base)) {
        throw_argument_type_error(2, "must be a class name derived from SimpleXMLElement or null, {} given", *name);
    }
    return *cls;
}

Value load(const String& input, Source source, const String* class_name, int64_t options,
           SimpleElement::Filter filter) {
    Class& cls = element_class(class_name);
    if (options != static_cast<int>(options)) throw_argument_value_error(3, "is too large");
    const Handle document = parse_xml(input, source, static_cast<int>(options), Wording::Libxml);
    if (!document.get()) return false;
    Ref<SimpleElement> element = make_native<SimpleElement>(cls);
    element->handle = Handle(xmlDocGetRootElement(document->doc));
    element->is_rootless = !element->handle.get();
    element->filter = std::move(filter);
    return element;
}

xmlXPathContext& xpath_context(SimpleElement& self) {
    if (!self.xpath) self.xpath.reset(xmlXPathNewContext(nullptr));
    self.xpath->doc = self.base()->doc;
    return *self.xpath;
}

void add_namespace(Array& found, const xmlNs* ns) {
    const Str prefix = string_of(ns ? ns->prefix : nullptr);
    if (ns && !found.contains(Key::name(*prefix))) found.add(Key::name(*prefix), string_of(ns->href));
}

SimpleElement* current_of(const SimpleElement& self) {
    return self.current.is_object() ? &self.current.as_object().as<SimpleElement>() : nullptr;
}

SimpleElement& require_current(const SimpleElement& self) {
    if (!current_of(self)) throw_error("Iterator not initialized or already consumed");
    return *current_of(self);
}

}  // namespace

static Value php_simplexml_load_file(String& name, String* class_name, int64_t options, String& ns, bool is_prefix) {
    return load(require_path(name), Source::File, class_name, options, SimpleElement::Filter::of(&ns, is_prefix));
}

static Value php_simplexml_load_string(String& text, String* class_name, int64_t options, String& ns, bool is_prefix) {
    return load(text, Source::Text, class_name, options, SimpleElement::Filter::of(&ns, is_prefix));
}

static Value php_simplexml_import_dom(Object& object, String* class_name) {
    Class& cls = element_class(class_name);
    xmlNode* node = exported_node(object);
    if (!node) throw_argument_type_error(1, "must be a valid XML node");
    if (!node->doc) {
        function_warning("Imported Node must have associated Document");
        return {};
    }
    Handle handle(is_document(node) ? xmlDocGetRootElement(node->doc) : node);
    if (!is_element(handle.get())) {
        function_warning("Invalid Nodetype to import");
        return {};
    }
    Ref<SimpleElement> element = make_native<SimpleElement>(cls);
    element->handle = std::move(handle);
    return element;
}

static void SimpleXMLElement___construct(SimpleElement& self, String& data, int64_t options, bool is_url, String& ns,
                                         bool is_prefix) {
    if (options != static_cast<int>(options)) throw_argument_error("Exception", 2, "is invalid");
    const Handle document =
        parse_xml(data, is_url ? Source::File : Source::Text, static_cast<int>(options), Wording::Libxml);
    check_pending();
    if (!document.get()) throw_exception("Exception", "String could not be parsed as XML");
    self.handle = Handle(xmlDocGetRootElement(document->doc));
    self.is_rootless = !self.handle.get();
    self.filter = SimpleElement::Filter::of(&ns, is_prefix);
}

static Value SimpleXMLElement_xpath(SimpleElement& self, String& expression) {
    xmlNode* subject = self.subject();
    if (!subject || self.view == View::Attributes) return {};
    const LibraryScope scope;
    const XPathResult result = evaluate(xpath_context(self), subject, expression, true);
    if (!result) return false;
    if (result->type != XPATH_NODESET) {
        const char* type = result->type == XPATH_BOOLEAN ? "bool" : result->type == XPATH_NUMBER ? "number" : "string";
        queue_warning(fmt::format("XPath expression must return a node set, {} returned", type));
        return false;
    }
    Arr found = Array::make(nodes_of(*result).size());
    for (xmlNode* node : nodes_of(*result)) {
        if (is_attribute(node)) {
            const SimpleElement::Filter filter{node->ns ? string_of(node->ns->href) : Str()};
            found->append(self.derive(node->parent, View::Attributes, filter, string_of(node->name)));
        } else if (node->type == XML_TEXT_NODE) {
            found->append(self.derive(node->parent, View::Node, {}));
        } else if (is_element(node) || node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE) {
            found->append(self.derive(node, View::Node, {}));
        }
    }
    return found;
}

static bool SimpleXMLElement_registerXPathNamespace(SimpleElement& self, String& prefix, String& uri) {
    return xmlXPathRegisterNs(&xpath_context(self), chars(prefix), chars(uri)) == 0;
}

static Value SimpleXMLElement_asXML(SimpleElement& self, String* file) {
    if (file) require_path(*file);
    xmlNode* node = self.subject();
    if (!node) return false;
    const bool is_root = node->parent && node->parent->type == XML_DOCUMENT_NODE;
    const Str text = is_root ? serialize(node->parent, c_str(node->doc->encoding), 0) : serialize(node, "UTF-8", 0);
    return text && file ? Value(!write_file(*file, *text).is_false()) : or_false(text);
}

static Arr SimpleXMLElement_getNamespaces(SimpleElement& self, bool recursive) {
    Arr found = Array::make();
    const xmlNode* root = self.subject();
    for (const xmlNode* node = root; node; node = recursive ? next_in(root, node) : nullptr) {
        add_namespace(*found, namespace_of(node));
        if (!is_element(node)) continue;
        for (const xmlAttr* attribute = node->properties; attribute; attribute = attribute->next)
            add_namespace(*found, attribute->ns);
    }
    return found;
}

static Value SimpleXMLElement_getDocNamespaces(SimpleElement& self, bool recursive, bool from_root) {
    if (from_root && self.is_rootless) return false;
    const xmlNode* root = from_root ? xmlDocGetRootElement(self.base()->doc) : self.base();
    if (!root) return false;
    Arr found = Array::make();
    for (const xmlNode* node = root; node; node = recursive ? next_in(root, node) : nullptr) {
        for (const xmlNs* ns = is_element(node) ? node->nsDef : nullptr; ns; ns = ns->next) add_namespace(*found, ns);
    }
    return found;
}

static Value select_in(SimpleElement& self, View view, const String* ns, bool is_prefix) {
    xmlNode* node = self.view == View::Attributes ? nullptr : self.subject();
    return node ? Value(self.derive(node, view, SimpleElement::Filter::of(ns, is_prefix))) : Value();
}

static Value SimpleXMLElement_children(SimpleElement& self, String* ns, bool is_prefix) {
    return select_in(self, View::Children, ns, is_prefix);
}

static Value SimpleXMLElement_attributes(SimpleElement& self, String* ns, bool is_prefix) {
    return select_in(self, View::Attributes, ns, is_prefix);
}

static Value SimpleXMLElement_addChild(SimpleElement& self, String& name, String* value, String* uri) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    xmlNode* parent = self.subject();
    if (self.view == View::Attributes || is_attribute(parent)) {
        function_warning("Cannot add element to attributes");
        return {};
    }
    if (!is_element(parent)) {
        function_warning("Cannot add child. Parent is not a permanent member of the XML tree");
        return {};
    }
    const LibraryScope scope;
    const QualifiedName parts(name);
    xmlNode* child = xmlNewDocNode(parent->doc, uri ? nullptr : parent->ns, parts.local.get(), chars(value));
    attach(parent, Handle(child).get());
    if (uri) {
        xmlNs* ns = uri->is_empty() ? nullptr : xmlSearchNsByHref(parent->doc, parent, chars(uri));
        if (!ns) ns = xmlNewNs(child, chars(uri), parts.prefix.get());
        if (!uri->is_empty()) child->ns = ns;
    }
    return self.derive(child, View::Node, {parts.prefix ? string_of(parts.prefix.get()) : Str(), true});
}

static void SimpleXMLElement_addAttribute(SimpleElement& self, String& name, String& value, String* uri) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    xmlNode* element = self.subject();
    if (element && !is_element(element)) element = element->parent;
    if (!is_element(element)) return function_warning("Unable to locate parent Element");
    const QualifiedName parts(name);
    const xmlChar* href = chars_unless_empty(uri);
    if (href && !parts.prefix) return function_warning("Attribute requires prefix for namespace");
    if (find_attribute(element, view(parts.local.get()), href)) return function_warning("Attribute already exists");
    xmlNs* ns = href ? xmlSearchNsByHref(element->doc, element, href) : nullptr;
    if (href && !ns) ns = xmlNewNs(element, href, parts.prefix.get());
    set_attribute(element, ns, parts.local.get(), value);
}

static Str SimpleXMLElement_getName(SimpleElement& self) {
    return string_of(self.subject() ? self.subject()->name : nullptr);
}
static Str SimpleXMLElement___toString(SimpleElement& self) { return self.text(); }
static Value SimpleXMLElement___debugInfo(SimpleElement& self) { return self.contents(true); }

static int64_t SimpleXMLElement_count(SimpleElement& self) {
    int64_t count = 0;
    for (const xmlNode* node = self.first(); node; node = self.selected_from(node->next)) ++count;
    return count;
}

static void SimpleXMLElement_rewind(SimpleElement& self) {
    self.current = {};
    self.current = self.single(self.first());
}

static void SimpleXMLElement_next(SimpleElement& self) {
    if (!current_of(self)) return;
    const Handle next(self.selected_from(current_of(self)->base()->next));
    self.current = {};
    self.current = self.single(next.get());
}

static bool SimpleXMLElement_valid(SimpleElement& self) { return current_of(self); }
static Value SimpleXMLElement_current(SimpleElement& self) { return require_current(self); }
static Str SimpleXMLElement_key(SimpleElement& self) { return string_of(require_current(self).base()->name); }

static bool SimpleXMLElement_hasChildren(SimpleElement& self) {
    return current_of(self) && self.view != View::Attributes && xmlFirstElementChild(current_of(self)->base());
}

static Value SimpleXMLElement_getChildren(SimpleElement& self) {
    return self.view == View::Attributes ? Value() : self.current;
}

}  // namespace tusk::ext
