#pragma once

#include "ext/libxml/xpath.h"

namespace tusk::ext {

/// A SimpleXMLElement is one node, or a live selection among the children or attributes of one.
class SimpleElement final : public NativeObject, public xml::NodeSource {
public:
    enum class View : uint8_t { Node, NamedChildren, Children, Attributes };

    /// Selects a namespace by its prefix or URI; by default, the nodes without a prefix.
    struct Filter {
        static Filter of(const String* text, bool is_prefix) {
            return {text && !text->is_empty() ? Str(*text) : Str(), is_prefix};
        }
        bool accepts(const xmlNode* node) const;

        Str text;
        bool is_prefix = false;
    };

    /// Throws if the object has none.
    xmlNode* base() const;
    /// The node, or the first of the selection; null if that is empty.
    xmlNode* subject() const { return view == View::Node ? base() : first(); }
    /// What `foreach` goes through. For one node, those are its children.
    xmlNode* first() const;
    xmlNode* selected_from(xmlNode* node) const;

    /// An object of the same class.
    Ref<SimpleElement> derive(xmlNode* node, View new_view, Filter new_filter, Str new_name = nullptr) const;
    /// One node under the same filter; null for null.
    Value single(xmlNode* node) const;
    Str text() const;
    Arr contents(bool is_for_dump) const;

    xmlNode* exported_node() override { return subject(); }
    void trace(Tracer& tracer) const override { tracer(current); }
    void copy_from(NativeObject& original) override;
    Arr properties_for(PropertyPurpose purpose) override { return contents(purpose == PropertyPurpose::Debug); }
    std::optional<int> compare(const Value& other) override;
    std::optional<Value> cast(Type type) override;

    Value read_dimension(const Value* key, bool for_write) override;
    void write_dimension(const Value* key, const Value& value) override;
    bool has_dimension(const Value& key, Presence presence) override;
    void unset_dimension(const Value& key) override;
    std::optional<Value> read_undeclared(String& member, bool for_write) override;
    bool write_undeclared(String& member, const Value& value) override;
    std::optional<bool> has_undeclared(String& member, Presence presence) override;
    bool unset_undeclared(String& member) override;

    xml::Handle handle;
    View view = View::Node;
    /// LIBXML_RECOVER made a document, but found no element.
    bool is_rootless = false;
    /// Of the selected nodes; null for any.
    Str name;
    Filter filter;
    /// Where the iteration is.
    Value current;
    xml::XPathContext xpath;

private:
    /// Where the last lookup by index ended. Good while the document has this version.
    struct Cursor {
        uint64_t version = 0;
        xmlNode* node = nullptr;
        int64_t index = 0;
    };

    /// The element whose children the properties are; null if there is none.
    xmlNode* container() const { return view == View::Children ? base() : subject(); }
    /// The first child from `node` on that has this name.
    xmlNode* child_named(xmlNode* node, const String& wanted) const;
    xmlNode* child_named(const String& wanted) const;
    xmlNode* attribute_named(const String& wanted) const;
    /// Null if there is none; `count` is then how many there are.
    xmlNode* at(int64_t index, int64_t* count = nullptr) const;
    xmlNode* at_key(const Value& key) const;
    /// The element that `$this[$index]` or `$this[]` writes to, added if need be; empty if it cannot be.
    xml::Handle element_to_write(const Value* index);
    void write_attribute(const String& attribute, const String& value);
    Value child_value(xmlNode* child) const;

    mutable Cursor cursor_;
};

}  // namespace tusk::ext
