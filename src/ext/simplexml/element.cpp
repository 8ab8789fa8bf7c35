#include "ext/simplexml/element.h"

#include "runtime/computed_properties.h"
#include "runtime/convert.h"

namespace tusk::ext {

using namespace xml;

namespace {

bool has_name(const xmlNode* node, const String& name) { return std::strcmp(c_str(node->name), name.c_str()) == 0; }
Str text_from(xmlNode* node) { return take_string(node ? xmlNodeListGetString(node->doc, node, 1) : nullptr); }

bool is_present(const xmlNode* node, Presence presence) {
    if (!node || presence != Presence::NotEmpty) return node;
    const xmlNode* child = node->children;
    if (!child || child->type != XML_TEXT_NODE || child->next) return child;
    return !view(child->content).empty() && view(child->content) != "0";
}

Str assignable_text(const Value& value, bool is_attribute) {
    if (!value.is_null() && !value.is_scalar() &&
        !(value.is_object() && value.as_object().instance_of("SimpleXMLElement"))) {
        throw_type_error("It's not possible to assign a complex type to {}, {} given",
                         is_attribute ? "attributes" : "properties", type_name(value));
    }
    return value.is_object() ? value.as_object().as<SimpleElement>().text() : to_string(value);
}

void assign_text(xmlNode* node, const String& text) {
    text.is_empty() ? set_markup(node, "") : set_text(node, text.c_str());
}

xmlNode* add_element(xmlNode* parent, xmlNs* ns, const xmlChar* name) {
    xmlNode* element = xmlNewDocNode(parent->doc, ns, name, nullptr);
    attach(parent, element);
    return element;
}

void warn_of_gap(const String& name, int64_t index, int64_t count) {
    function_warning("Cannot add element {} number {} when only {} such elements exist", name, index, count);
}

/// A name that comes again makes a list.
void add_member(Array& members, const String& name, Value value) {
    Value* earlier = members.find_mutable(Key::name(name));
    if (!earlier) {
        members.add(Key::name(name), std::move(value));
        return;
    }
    if (!earlier->is_array()) *earlier = Array::list({*earlier});
    earlier->mutable_array().append(std::move(value));
}

}  // namespace

bool SimpleElement::Filter::accepts(const xmlNode* node) const {
    if (!text) return !node->ns || !node->ns->prefix;
    return node->ns && xmlStrEqual(is_prefix ? node->ns->prefix : node->ns->href, chars(*text));
}

xmlNode* SimpleElement::base() const {
    if (!handle.get()) throw_error("SimpleXMLElement is not properly initialized");
    return handle.get();
}

xmlNode* SimpleElement::first() const {
    xmlNode* node = base();
    if (view != View::Attributes) return selected_from(own_children(node));
    return is_element(node) ? selected_from(as_node(node->properties)) : nullptr;
}

xmlNode* SimpleElement::selected_from(xmlNode* node) const {
    const xmlElementType type = view == View::Attributes ? XML_ATTRIBUTE_NODE : XML_ELEMENT_NODE;
    while (node && !(node->type == type && (!name || has_name(node, *name)) && filter.accepts(node))) node = node->next;
    return node;
}

Ref<SimpleElement> SimpleElement::derive(xmlNode* node, View new_view, Filter new_filter, Str new_name) const {
    Ref<SimpleElement> derived = make_native<SimpleElement>(cls());
    derived->handle = Handle(node);
    derived->view = new_view;
    derived->filter = std::move(new_filter);
    derived->name = std::move(new_name);
    return derived;
}

Value SimpleElement::single(xmlNode* node) const { return node ? Value(derive(node, View::Node, filter)) : Value(); }

Str SimpleElement::text() const {
    xmlNode* node = subject();
    if (node && (node->type == XML_COMMENT_NODE || node->type == XML_PI_NODE)) return string_of(node->content);
    return text_from(node ? own_children(node) : nullptr);
}

Value SimpleElement::child_value(xmlNode* child) const {
    xmlNode* inner = child->children;
    return inner && inner->type == XML_TEXT_NODE && !xmlIsBlankNode(inner) ? Value(text_from(inner)) : single(child);
}

Arr SimpleElement::contents(bool is_for_dump) const {
    Arr members = Array::make();
    if (!handle.get()) return members;
    xmlNode* node = subject();
    const xmlNode* owner = view == View::NamedChildren ? node : base();
    if (is_element(owner) && (is_for_dump || view != View::Children)) {
        Arr attributes = Array::make();
        for (xmlNode* attribute = as_node(owner->properties); attribute; attribute = attribute->next) {
            if (!filter.accepts(attribute) || (view == View::Attributes && name && !has_name(attribute, *name)))
                continue;
            attributes->set(Key::of(*string_of(attribute->name)), text_from(attribute->children));
        }
        if (!attributes->is_empty()) members->set_name("@attributes", std::move(attributes));
    }
    if (!node || view == View::Attributes) return members;
    if (is_attribute(node)) {
        members->append(text_from(node->children));
        return members;
    }
    const xmlNode* only = node->children && !node->children->next ? node->children : nullptr;
    if (view == View::NamedChildren && only && !only->children && selected_from(node->next)) {
        for (; node; node = selected_from(node->next)) members->append(child_value(node));
        return members;
    }
    if (node->type == XML_ENTITY_REF_NODE) {
        xmlEntity* entity = resolve_entity(node);
        if (entity && entity->parent) members->add(Key::name(*string_of(entity->name)), child_value(as_node(entity)));
    }
    for (xmlNode* child = view == View::Children ? node : own_children(node); child; child = child->next) {
        if (child->type == XML_TEXT_NODE) {
            if (!child->prev && !child->next && !xmlIsBlankNode(child)) members->append(text_from(child));
        } else if (child->name && (!is_element(child) || filter.accepts(child))) {
            add_member(*members, *string_of(child->name), child_value(child));
        }
    }
    return members;
}

void SimpleElement::copy_from(NativeObject& original) {
    const auto& source = original.as<SimpleElement>();
    view = source.view;
    name = source.name;
    filter = source.filter;
    xmlNode* node = source.handle.get();
    if (!node) return;
    const bool is_root = is_document(node->parent) && is_element(node);
    const Handle copy = copy_node(is_root ? node->parent : node, node->doc, true);
    handle = is_root && copy.get() ? Handle(xmlDocGetRootElement(copy->doc)) : copy;
}

std::optional<int> SimpleElement::compare(const Value& other) {
    if (!other.is_object()) return std::nullopt;
    const auto* counterpart = dynamic_cast<SimpleElement*>(other.as_object().native());
    return counterpart && counterpart->handle.get() == handle.get() ? 0 : 1;
}

std::optional<Value> SimpleElement::cast(Type type) {
    switch (type) {
        case Type::True: {
            if (!handle.get()) return false;
            return first() || !contents(true)->is_empty();
        }
        case Type::Int: return to_int(text());
        case Type::Float: return to_float(text());
        case kAnyNumber: return to_number(text());
        default: return std::nullopt;
    }
}

xmlNode* SimpleElement::child_named(xmlNode* node, const String& wanted) const {
    while (node && !(is_element(node) && has_name(node, wanted) && filter.accepts(node))) node = node->next;
    return node;
}

xmlNode* SimpleElement::child_named(const String& wanted) const {
    const xmlNode* parent = container();
    return parent ? child_named(own_children(parent), wanted) : nullptr;
}

xmlNode* SimpleElement::attribute_named(const String& wanted) const {
    const xmlNode* element = view == View::Attributes ? base() : view == View::Children ? nullptr : subject();
    if (!is_element(element) || (view == View::Attributes && name && *name != wanted)) return nullptr;
    xmlNode* attribute = as_node(element->properties);
    while (attribute && !(has_name(attribute, wanted) && filter.accepts(attribute))) attribute = attribute->next;
    return attribute;
}

xmlNode* SimpleElement::at(int64_t index, int64_t* count) const {
    if (view == View::Node) return index == 0 ? base() : nullptr;
    const uint64_t version = view == View::Attributes ? 0 : Document::of(base())->version;
    if (!version || cursor_.version != version || cursor_.index > index) cursor_ = {version, first(), 0};
    for (; cursor_.node && cursor_.index < index; ++cursor_.index) cursor_.node = selected_from(cursor_.node->next);
    if (count) *count = cursor_.index;
    return index < 0 ? nullptr : cursor_.node;
}

xmlNode* SimpleElement::at_key(const Value& key) const {
    return key.is_int() ? at(key.as_int()) : attribute_named(*to_string(key));
}

Handle SimpleElement::element_to_write(const Value* index) {
    if (!index &&
        (view == View::Attributes || (view != View::Children && subject() && is_document(subject()->parent)))) {
        throw_value_error("Cannot append to an attribute list");
    }
    if (view == View::Node) {
        Handle self(base());
        if (index && index->as_int() > 0) warn_of_gap(*string_of(self->name), index->as_int(), 0);
        return self;
    }
    int64_t count = 0;
    if (xmlNode* existing = index ? at(index->as_int(), &count) : nullptr) return Handle(existing);
    const Handle model(subject());
    if (view == View::Attributes) {
        function_warning("Cannot change attribute number {} when only {} attributes exist", index->as_int(), count);
        return {};
    }
    if (!model.get() && view != View::NamedChildren) return {};

    const Str added = model.get() ? string_of(model->name) : name;
    if (index && index->as_int() > count) warn_of_gap(*added, index->as_int(), count);
    xmlNode* parent = model.get() ? model->parent : base();
    if (!is_element(parent) || (index && index->as_int() < 0)) return {};
    xmlNs* ns = model.get() ? namespace_of(model.get()) : parent->ns;
    // The model may declare its namespace itself, and that declaration may go before the new element does.
    const bool is_shared = !ns || xmlSearchNs(parent->doc, parent, ns->prefix) == ns;
    xmlNode* element = add_element(parent, is_shared ? (ns ? ns : parent->ns) : nullptr, chars(*added));
    if (!is_shared) element->ns = xmlNewNs(element, ns->href, ns->prefix);
    return Handle(element);
}

void SimpleElement::write_attribute(const String& attribute, const String& value) {
    if (attribute.is_empty()) throw_value_error("Cannot create attribute with an empty name");
    if (xmlNode* existing = attribute_named(attribute)) return assign_text(existing, value);
    if (view == View::Attributes) return;
    xmlNode* element = container();
    if (!element && view == View::NamedChildren && is_element(base()))
        element = add_element(base(), base()->ns, chars(*name));
    if (is_element(element)) set_attribute(element, nullptr, chars(attribute), value);
}

Value SimpleElement::read_dimension(const Value* key, bool for_write) {
    if (key && !key->is_int()) return single(at_key(*key));
    if (!key && view == View::Attributes) throw_error("Cannot create unnamed attribute");
    if (view == View::Node && key) return single(element_to_write(key).get());
    return single(for_write && view != View::Attributes ? element_to_write(key).get()
                  : key                                 ? at(key->as_int())
                                                        : nullptr);
}

void SimpleElement::write_dimension(const Value* key, const Value& value) {
    if (key && !key->is_int()) {
        const Str attribute = to_string(*key);
        return write_attribute(*attribute, *assignable_text(value, true));
    }
    const Str text = assignable_text(value, view == View::Attributes);
    if (const Handle target = element_to_write(key); target.get()) assign_text(target.get(), *text);
}

bool SimpleElement::has_dimension(const Value& key, Presence presence) { return is_present(at_key(key), presence); }

void SimpleElement::unset_dimension(const Value& key) {
    if (xmlNode* node = at_key(key)) detach(node);
}

std::optional<Value> SimpleElement::read_undeclared(String& member, bool for_write) {
    if (view == View::Attributes) return single(attribute_named(member));
    xmlNode* parent = container();
    if (!parent) return Value();
    if (for_write && is_element(parent) && !child_named(member)) {
        if (member.is_empty()) throw_value_error("Cannot create element with an empty name");
        return single(add_element(parent, parent->ns, chars(member)));
    }
    return derive(parent, View::NamedChildren, filter, member);
}

bool SimpleElement::write_undeclared(String& member, const Value& value) {
    const Str text = assignable_text(value, view == View::Attributes);
    if (view == View::Attributes) {
        write_attribute(member, *text);
        return true;
    }
    if (member.is_empty()) throw_value_error("Cannot create element with an empty name");
    xmlNode* parent = container();
    if (!is_element(parent)) return true;
    xmlNode* child = child_named(member);
    if (child && child_named(child->next, member)) {
        function_warning("Cannot assign to an array of nodes (duplicate subnodes or attr detected)");
    } else {
        assign_text(child ? child : add_element(parent, parent->ns, chars(member)), *text);
    }
    return true;
}

std::optional<bool> SimpleElement::has_undeclared(String& member, Presence presence) {
    return is_present(view == View::Attributes ? attribute_named(member) : child_named(member), presence);
}

bool SimpleElement::unset_undeclared(String& member) {
    if (view == View::Attributes) {
        unset_dimension(member);
        return true;
    }
    for (xmlNode* child = child_named(member); child;) detach(std::exchange(child, child_named(child->next, member)));
    return true;
}

}  // namespace tusk::ext
