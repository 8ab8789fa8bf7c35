// The objects that stand for nodes. A node has at most one at a time, so that `===` works on them.
#pragma once

#include "ext/libxml/tree.h"
#include "runtime/computed_properties.h"

namespace tusk::ext {

/// A DOM object, whose dump lists its computed properties.
class DomObject : public ComputedProperties {
public:
    Arr properties_for(PropertyPurpose purpose) override;
    /// What a dump shows, without any deprecation; undefined for nothing.
    virtual Value read_silently(const Property& property) { return read_computed(property); }
};

class DomNode final : public DomObject, public xml::NodeSource {
public:
    ~DomNode() override { bind({}); }

    /// Throws if the object has none.
    xmlNode* node() const;
    xmlDoc* document() const { return node()->doc; }
    xmlNode* exported_node() override { return handle_.get(); }
    /// Makes this the object of another node, which must have none.
    void bind(xml::Handle handle);

    Value read_computed(const Property& property) override;
    Value read_silently(const Property& property) override;
    bool is_writable(const Property& property) override;
    void write_computed(const Property& property, const Value& value) override;
    void copy_from(NativeObject& original) override;

private:
    xml::Handle handle_;
};

/// DOMNameSpaceNode: a copy of a declaration, and the element that it is in scope for.
class DomNamespaceNode final : public DomObject {
public:
    static Value make(xmlNode* element, const xmlNs& ns);

    Value read_computed(const Property& property) override;
    void copy_from(NativeObject& original) override;
    void trace(Tracer& tracer) const override { tracer(parent); }

    Ref<DomNode> parent;
    Str prefix;
    Str uri;
};

namespace dom {

using namespace xml;

constexpr std::string_view kXmlUri = "http://www.w3.org/XML/1998/namespace";
constexpr std::string_view kXmlnsUri = "http://www.w3.org/2000/xmlns/";

/// The codes of DOMException.
enum class Fault : uint8_t {
    None,
    IndexSize,
    HierarchyRequest = 3,
    WrongDocument,
    InvalidCharacter,
    NoModificationAllowed = 7,
    NotFound,
    NotSupported,
    InvalidState = 11,
    Syntax,
    Namespace = 14,
};

[[noreturn]] void raise(Fault fault);
/// Throws, unless the document of `node` has `strictErrorChecking` off: then it warns and returns false.
bool fail(Fault fault, const xmlNode* node);

/// The node's object; null for null.
Value wrap(xmlNode* node);
inline Value wrap(const Handle& handle) { return wrap(handle.get()); }
inline xmlNode* node_of(Object& object) { return object.as<DomNode>().node(); }

/// The defaults if the node has no document.
const DocumentSettings& settings_of(const xmlNode* node);
bool is_read_only(const xmlNode* node);
bool may_have_children(const xmlNode* node);
/// As scripts see them: an entity reference has its declaration as its child.
xmlNode* first_child(xmlNode* node, Handle& stand_in);

std::string qualified_name(const xmlNode* node);
/// "xmlns" or "xmlns:prefix".
std::string declaration_name(std::string_view prefix);
bool has_feature(std::string_view feature, std::string_view version);
/// Throws DOMException unless `name` is an XML name.
void require_name(const String& name);

/// A qualified name that is to be used with a namespace.
struct SplitName : QualifiedName {
    explicit SplitName(const String& qualified);

    /// Whether the name may be used with this namespace at all.
    Fault check(const String* uri) const;
    /// Whether the reserved prefixes go with their own namespaces.
    bool respects_reserved(std::string_view uri) const;

    bool is_valid;
};

}  // namespace dom
}  // namespace tusk::ext
