#pragma once

#include "ext/dom/objects.h"

namespace tusk::ext {

/// DOMNodeList and DOMNamedNodeMap. All but the result of a query follow changes to the tree.
class DomCollection final : public DomObject {
public:
    enum class Kind : uint8_t { Fixed, Children, Elements, Attributes, Entities, Notations };

    static Ref<DomCollection> make(Kind kind, xmlNode* base);
    static Value of_objects(Arr objects);
    /// "*" matches any name or namespace. A null `uri` matches any too, and an empty one none.
    static Value of_elements(xmlNode* root, const String& name, const String* uri);

    int64_t size();
    /// Null if there is none.
    Value at(int64_t index);
    Value named(const String& name, const xmlChar* uri, bool ignores_namespace);
    /// Whether an iteration goes from sibling to sibling, instead of by index.
    bool follows_siblings() const { return kind_ == Kind::Children || kind_ == Kind::Attributes; }
    bool is_map() const { return kind_ >= Kind::Attributes; }

    Value read_computed(const Property&) override { return size(); }
    Ref<Iteration> iterate(bool by_reference) override;
    Value read_dimension(const Value* key, bool for_write) override;
    bool has_dimension(const Value& key, Presence presence) override;
    void trace(Tracer& tracer) const override;

private:
    /// Where the last lookup ended, so that a walk by index is linear. Good while the document has this version.
    struct Cursor {
        const xmlNode* base = nullptr;
        uint64_t version = 0;
        xmlNode* node = nullptr;
        int64_t index = 0;
        int64_t size = -1;
    };

    xmlNode* base() const { return base_ ? base_->exported_node() : nullptr; }
    bool matches(const xmlNode* node) const;
    xmlNode* first() const;
    xmlNode* after(const xmlNode* node) const;
    void refresh_cursor();
    std::vector<void*> declarations() const;
    Value wrap_declaration(void* declaration) const;

    Kind kind_ = Kind::Fixed;
    Ref<DomNode> base_;
    Arr objects_ = Array::empty();
    Str name_;
    Str uri_;
    Cursor cursor_;
};

}  // namespace tusk::ext
