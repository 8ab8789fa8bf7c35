// Text, comments, processing instructions and entity references.
#include "ext/dom/objects.h"

#include "ext/dom/leaves.stub.h"

namespace tusk::ext {

using namespace dom;

namespace {

/// A run of bytes in the text of a node.
struct Range {
    size_t start;
    size_t size;
};

/// The bytes that `count` characters take, or npos if there are fewer.
size_t size_of_characters(std::string_view text, int64_t count) {
    size_t size = 0;
    for (; count > 0; --count) {
        if (size == text.size()) return std::string_view::npos;
        do ++size;
        while (size < text.size() && (text[size] & 0xC0) == 0x80);
    }
    return size;
}

/// Nothing after a warning.
std::optional<Range> find_range(const xmlNode* node, int64_t offset, int64_t count) {
    const std::string_view text = view(node->content);
    const size_t start = size_of_characters(text, offset);
    if (offset < 0 || count < 0 || count > INT_MAX || start == std::string_view::npos) {
        fail(Fault::IndexSize, node);
        return std::nullopt;
    }
    return Range{start, size_of_characters(text.substr(start), count)};
}

}  // namespace

static Value DOMCharacterData_appendData(DomNode& self, String& data) {
    xmlTextConcat(self.node(), chars(data), size_of(data));
    return true;
}

static Value DOMCharacterData_substringData(DomNode& self, int64_t offset, int64_t count) {
    const std::optional<Range> range = find_range(self.node(), offset, count);
    return range ? Value::string(view(self.node()->content).substr(range->start, range->size)) : Value(false);
}

static bool DOMCharacterData_replaceData(DomNode& self, int64_t offset, int64_t count, String& data) {
    const std::optional<Range> range = find_range(self.node(), offset, count);
    if (!range) return false;
    set_text(self.node(), std::string(view(self.node()->content)).replace(range->start, range->size, data.c_str()));
    return true;
}

static bool DOMCharacterData_insertData(DomNode& self, int64_t offset, String& data) {
    return DOMCharacterData_replaceData(self, offset, 0, data);
}

static bool DOMCharacterData_deleteData(DomNode& self, int64_t offset, int64_t count) {
    return DOMCharacterData_replaceData(self, offset, count, String::empty());
}

static bool DOMText_isWhitespaceInElementContent(DomNode& self) { return xmlIsBlankNode(self.node()); }

static Value DOMText_splitText(DomNode& self, int64_t offset) {
    if (offset < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    xmlNode* node = self.node();
    const std::string text(view(node->content));
    const size_t cut = size_of_characters(text, offset);
    if (cut == std::string_view::npos) return false;
    const Handle rest(xmlNewDocText(node->doc, chars(text) + cut));
    set_text(node, std::string_view(text).substr(0, cut));
    if (node->parent) attach(node->parent, rest.get(), node->next);
    return wrap(rest);
}

static void DOMText___construct(DomNode& self, String& data) { self.bind(Handle(xmlNewText(chars(data)))); }
static void DOMComment___construct(DomNode& self, String& data) { self.bind(Handle(xmlNewComment(chars(data)))); }

static void DOMCdataSection___construct(DomNode& self, String& data) {
    self.bind(Handle(xmlNewCDataBlock(nullptr, chars(data), size_of(data))));
}

static void DOMProcessingInstruction___construct(DomNode& self, String& name, String& value) {
    require_name(name);
    self.bind(Handle(xmlNewPI(chars(name), chars_unless_empty(&value))));
}

static void DOMEntityReference___construct(DomNode& self, String& name) {
    require_name(name);
    self.bind(Handle(xmlNewReference(nullptr, chars(name))));
}

}  // namespace tusk::ext
