// DOMDocument, DOMDocumentFragment and DOMImplementation.
#include <libxml/HTMLtree.h>
#include <libxml/xmlsave.h>

#include "ext/dom/mutation.h"
#include "ext/dom/validation.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/symbols.h"

#include "ext/dom/document.stub.h"

namespace tusk::ext {

using namespace dom;

namespace {

constexpr int64_t kNoEmptyTags = 4;
constexpr int64_t kSchemaCreate = 1;

bool is_name(const String& name) { return xmlValidateName(chars(name), 0) == 0; }
Value wrap_new(xmlNode* node) { return node ? wrap(Handle(node)) : Value(false); }

/// The nodes of the old document that scripts still hold keep it alive.
bool replace_document(DomNode& self, const Handle& document) {
    if (!document.get()) return false;
    if (const xmlNode* old = self.exported_node()) Document::of(document.get())->settings = settings_of(old);
    self.bind(document);
    return true;
}

/// False after a warning.
bool check_arguments(const String& input, Source source, int64_t options) {
    if (input.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (source == Source::File) require_path(input);
    if (options == static_cast<int>(options)) return true;
    function_warning("Invalid options");
    return false;
}

bool load_xml(DomNode& self, const String& input, Source source, int64_t given) {
    if (!check_arguments(input, source, given)) return false;
    int options = static_cast<int>(given);
    if (const xmlNode* node = self.exported_node()) {
        const DocumentSettings& settings = settings_of(node);
        if (settings.validates_on_parse) options |= XML_PARSE_DTDVALID;
        if (settings.resolves_externals) options |= XML_PARSE_DTDATTR;
        if (settings.substitutes_entities) options |= XML_PARSE_NOENT;
        if (!settings.preserves_white_space) options |= XML_PARSE_NOBLANKS;
        if (settings.recovers) options |= XML_PARSE_RECOVER;
    }
    return replace_document(self, parse_xml(input, source, options, Wording::Dom));
}

bool load_html(DomNode& self, const String& input, Source source, int64_t options) {
    return check_arguments(input, source, options) &&
           replace_document(self, parse_html(input, source, static_cast<int>(options)));
}

const String& require_file_name(const String& name) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    return require_path(name);
}

/// Only a whole document is written in its own encoding.
Str to_xml(xmlNode* node, bool is_whole, int64_t options) {
    int flags = settings_of(node).formats_output ? XML_SAVE_FORMAT : 0;
    if (options & kNoEmptyTags) flags |= XML_SAVE_NO_EMPTY;
    if (options & XML_SAVE_NO_DECL) flags |= XML_SAVE_NO_DECL;
    return serialize(node, is_whole ? c_str(node->doc->encoding) : "UTF-8", flags);
}

Str to_html(xmlNode* node, bool is_whole) {
    const LibraryScope scope;
    xmlDoc* document = node->doc;
    const int format = settings_of(node).formats_output;
    if (is_whole) {
        xmlChar* bytes = nullptr;
        int size = 0;
        htmlDocDumpMemoryFormat(document, &bytes, &size, format);
        return bytes && size ? String::make(view(OwnedText(bytes).get(), static_cast<size_t>(size))) : Str();
    }
    const WrittenAsUtf8 unescaped(document);
    return capture_output([&](xmlOutputBuffer* buffer) {
        const bool is_fragment = node->type == XML_DOCUMENT_FRAG_NODE;
        for (xmlNode* part = is_fragment ? node->children : node; part; part = is_fragment ? part->next : nullptr) {
            htmlNodeDumpFormatOutput(buffer, document, part, nullptr, format);
        }
        return true;
    });
}

/// Empty if the name does not go with the namespace.
Handle make_element(xmlDoc* document, const String* uri, const String& name, const xmlChar* content) {
    const SplitName parts(name);
    if (parts.check(uri) != Fault::None) return {};
    const LibraryScope scope;
    Handle element(xmlNewDocNode(document, nullptr, parts.local.get(), content));
    if (!uri) return element;
    element->ns = xmlSearchNsByHref(document, element.get(), chars(uri));
    if (!element->ns && parts.respects_reserved(*uri))
        element->ns = xmlNewNs(element.get(), chars(uri), parts.prefix.get());
    return element->ns ? element : Handle();
}

}  // namespace

static void DOMDocument___construct(DomNode& self, String& version, String& encoding) {
    const Handle document(as_node(xmlNewDoc(chars(version))));
    document->doc->encoding = xmlStrdup(chars_unless_empty(&encoding));
    self.bind(document);
}

static Value DOMDocument_createAttribute(DomNode& self, String& name) {
    if (!is_name(name)) return fail(Fault::InvalidCharacter, self.node());
    return wrap_new(as_node(xmlNewDocProp(self.document(), chars(name), nullptr)));
}

static Value DOMDocument_createAttributeNS(DomNode& self, String* uri, String& name) {
    xmlNode* root = xmlDocGetRootElement(self.document());
    if (!root) {
        function_warning("Document Missing Root Element");
        return false;
    }
    const SplitName parts(name);
    const std::string_view given = view(chars(uri));
    const bool is_xmlns = view((parts.prefix ? parts.prefix : parts.local).get()) == "xmlns";

    if (parts.check(uri) != Fault::None || !parts.respects_reserved(given) || is_xmlns != (given == kXmlnsUri)) {
        return fail(Fault::Namespace, root);
    }
    const Handle attribute(as_node(xmlNewDocProp(root->doc, parts.local.get(), nullptr)));
    if (!given.empty()) {
        const xmlChar* prefix =
            is_xmlns ? parts.prefix.get() : namespace_for_attribute(root, chars(uri), parts.prefix.get())->prefix;
        attribute->ns = pooled_namespace(root, prefix, chars(uri));
    }
    return wrap(attribute);
}

static Value DOMDocument_createCDATASection(DomNode& self, String& data) {
    return wrap_new(xmlNewCDataBlock(self.document(), chars(data), size_of(data)));
}

static Value DOMDocument_createComment(DomNode& self, String& data) {
    return wrap_new(xmlNewDocComment(self.document(), chars(data)));
}
static Value DOMDocument_createDocumentFragment(DomNode& self) { return wrap_new(xmlNewDocFragment(self.document())); }
static Value DOMDocument_createTextNode(DomNode& self, String& data) {
    return wrap_new(xmlNewDocText(self.document(), chars(data)));
}

static Value DOMDocument_createElement(DomNode& self, String& name, String& value) {
    if (!is_name(name)) return fail(Fault::InvalidCharacter, self.node());
    const LibraryScope scope;
    return wrap_new(xmlNewDocNode(self.document(), nullptr, chars(name), chars_unless_empty(&value)));
}

static Value DOMDocument_createElementNS(DomNode& self, String* uri, String& name, String& value) {
    const Handle element = make_element(self.document(), uri, name, chars_unless_empty(&value));
    return element.get() ? wrap(element) : Value(fail(Fault::Namespace, self.node()));
}

static Value DOMDocument_createEntityReference(DomNode& self, String& name) {
    if (!is_name(name)) return fail(Fault::InvalidCharacter, self.node());
    return wrap_new(xmlNewReference(self.document(), chars(name)));
}

static Value DOMDocument_createProcessingInstruction(DomNode& self, String& target, String& data) {
    if (!is_name(target)) return fail(Fault::InvalidCharacter, self.node());
    return wrap_new(xmlNewDocPI(self.document(), chars(target), chars_unless_empty(&data)));
}

static Value DOMDocument_getElementById(DomNode& self, String& id) { return wrap(find_by_id(self.document(), id)); }

static Value DOMDocument_importNode(DomNode& self, Object& object, bool deep) {
    xmlDoc* document = self.document();
    xmlNode* node = node_of(object);
    if (is_document(node)) {
        function_warning("Cannot import: Node Type Not Supported");
        return false;
    }
    if (node->doc == document) return object;
    const Handle copy = node->type == XML_DTD_NODE ? Handle() : copy_node(node, document, deep);
    if (!copy.get()) return false;
    if (xmlNode* root = xmlDocGetRootElement(document); root && is_attribute(node) && node->ns) {
        const xmlNs* declared = namespace_for_attribute(root, node->ns->href, node->ns->prefix);
        copy->ns = pooled_namespace(root, declared->prefix, declared->href);
    }
    return wrap(copy);
}

static Value DOMDocument_adoptNode(DomNode& self, Object& object) {
    xmlNode* node = node_of(object);
    if (is_document(node) || node->type >= XML_NOTATION_NODE || (node->parent && node->parent->type == XML_DTD_NODE)) {
        return fail(Fault::NotSupported, self.node());
    }
    xmlDoc* document = self.document();
    adopt(detach(node).get(), document);
    return object;
}

static void DOMDocument_normalizeDocument(DomNode& self) { normalize(self.node()); }

static Value DOMDocument_registerNodeClass(DomNode& self, String& base_name, String* extended_name) {
    const Class* base = load_class(base_name);
    if (!base || !base->is_subtype_of(builtin_class("DOMNode"))) {
        throw_argument_type_error(1, "must be a class name derived from DOMNode, {} given", base_name);
    }
    if (base->is(ClassFlag::Abstract)) throw_argument_value_error(1, "must not be an abstract class");
    Class* extended = extended_name ? load_class(*extended_name) : nullptr;
    if (extended_name && !extended)
        throw_argument_type_error(2, "must be a valid class name or null, {} given", *extended_name);
    if (extended && !extended->is_subtype_of(*base)) {
        throw_argument_error("Error", 2, "must be a class name derived from {} or null, {} given", *base->name,
                             *extended->name);
    }
    if (extended && extended->is(ClassFlag::Abstract)) throw_argument_value_error(2, "must not be an abstract class");
    auto& classes = Document::of(self.node())->settings.node_classes;
    classes.erase(base);
    if (extended) classes.emplace(base, extended);
    return true;
}

static bool DOMDocument_load(DomNode& self, String& name, int64_t options) {
    return load_xml(self, name, Source::File, options);
}
static bool DOMDocument_loadXML(DomNode& self, String& text, int64_t options) {
    return load_xml(self, text, Source::Text, options);
}
static bool DOMDocument_loadHTML(DomNode& self, String& text, int64_t options) {
    return load_html(self, text, Source::Text, options);
}
static bool DOMDocument_loadHTMLFile(DomNode& self, String& name, int64_t options) {
    return load_html(self, name, Source::File, options);
}

static Value DOMDocument_save(DomNode& self, String& name, int64_t options) {
    require_file_name(name);
    const Str text = to_xml(self.node(), true, options & kNoEmptyTags);
    return text ? write_file(name, *text) : Value(false);
}

static Value DOMDocument_saveXML(DomNode& self, Object* object, int64_t options) {
    xmlNode* node = object ? node_of(*object) : self.node();
    if (node->doc != self.document()) return fail(Fault::WrongDocument, self.node());
    const Str text = to_xml(node, !object, options);
    if (!text) function_warning("Could not save document");
    return or_false(text);
}

static Value DOMDocument_saveHTML(DomNode& self, Object* object) {
    xmlNode* node = object ? node_of(*object) : self.node();
    if (node->doc != self.document()) return fail(Fault::WrongDocument, self.node());
    return or_false(to_html(node, !object));
}

static Value DOMDocument_saveHTMLFile(DomNode& self, String& name) {
    require_file_name(name);

    const Str text = to_html(self.node(), true);
    return text ? write_file(name, *text) : Value(false);
}

static bool DOMDocument_schemaValidate(DomNode& self, String& name, int64_t flags) {
    return validate_with_schema(self.document(), name, Source::File, flags & kSchemaCreate);
}

static bool DOMDocument_schemaValidateSource(DomNode& self, String& text, int64_t flags) {
    return validate_with_schema(self.document(), text, Source::Text, flags & kSchemaCreate);
}

static bool DOMDocument_relaxNGValidate(DomNode& self, String& name) {
    return validate_with_relax_ng(self.document(), name, Source::File);
}
static bool DOMDocument_relaxNGValidateSource(DomNode& self, String& text) {
    return validate_with_relax_ng(self.document(), text, Source::Text);
}
static bool DOMDocument_validate(DomNode& self) { return validate_with_dtd(self.document()); }

static Value DOMDocument_xinclude(DomNode& self, int64_t options) {
    if (options != static_cast<int>(options)) throw_argument_value_error(1, "is too large");
    const int count = process_includes(self.document(), static_cast<int>(options));
    return count ? Value(count) : Value(false);
}

static void DOMDocumentFragment___construct(DomNode& self) { self.bind(Handle(xmlNewDocFragment(nullptr))); }

static bool DOMDocumentFragment_appendXML(DomNode& self, String& data) {
    const Handle fragment(self.node());
    if (is_read_only(fragment.get())) return fail(Fault::NoModificationAllowed, fragment.get());
    const LibraryScope scope;
    xmlNode* parsed = nullptr;
    // With a dictionary, libxml2 2.9 frees its names wrongly if an entity fails to parse.
    xmlDict* dictionary = std::exchange(fragment->doc->dict, nullptr);
    const int status = xmlParseBalancedChunkMemory(fragment->doc, nullptr, nullptr, 0, chars(data), &parsed);
    fragment->doc->dict = dictionary;
    if (status != 0) return false;
    while (parsed) attach(fragment.get(), std::exchange(parsed, parsed->next));
    return true;
}

static bool DOMImplementation_hasFeature(Object&, String& feature, String& version) {
    return has_feature(feature, version);
}

static Value DOMImplementation_createDocumentType(Object&, String& name, String& public_id, String& system_id) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (name.view().find("%00") != std::string_view::npos) {
        function_warning("URI must not contain percent-encoded NUL bytes");
        return false;
    }
    return wrap_new(as_node(
        xmlCreateIntSubset(nullptr, chars(name), chars_unless_empty(&public_id), chars_unless_empty(&system_id))));
}

static Value DOMImplementation_createDocument(Object&, String* uri, String& name, Object* doctype) {
    xmlNode* dtd = doctype ? node_of(*doctype) : nullptr;
    if (dtd && dtd->doc) raise(Fault::WrongDocument);
    const Handle document(as_node(xmlNewDoc(nullptr)));
    Handle root;
    if (!name.is_empty()) {
        root = make_element(document->doc, chars_unless_empty(uri) ? uri : nullptr, name, nullptr);
        if (!root.get()) raise(Fault::Namespace);
    }
    if (dtd) attach(document.get(), dtd);
    if (root.get()) attach(document.get(), root.get());
    return wrap(document);
}

}  // namespace tusk::ext
