// Reading and writing whole documents.
#pragma once

#include "ext/libxml/tree.h"

namespace tusk::ext::xml {

enum class Source : bool { Text, File };

/// Whose messages the parser gives: DOM's say "... in Entity, line: 1", libxml2's own show the line itself.
enum class Wording : bool { Libxml, Dom };

/// PHP's LIBXML_NO_XXE, which newer versions of libxml2 know themselves.
constexpr int kNoExternalEntities = 1 << 23;

/// What the references in a text are relative to. The caller frees it.
xmlChar* working_directory_uri();

/// Empty after the parser's warnings.
Handle parse_xml(const String& input, Source source, int options, Wording wording);
Handle parse_html(const String& input, Source source, int options);

/// While it lives, libxml2 takes a document without an encoding for UTF-8, and so does not escape letters.
class WrittenAsUtf8 {
public:
    explicit WrittenAsUtf8(xmlDoc* document) : document_(document && !document->encoding ? document : nullptr) {
        if (document_) document_->encoding = chars("UTF-8");
    }
    WrittenAsUtf8(const WrittenAsUtf8&) = delete;
    WrittenAsUtf8& operator=(const WrittenAsUtf8&) = delete;
    ~WrittenAsUtf8() {
        if (document_) document_->encoding = nullptr;
    }

private:
    xmlDoc* document_;
};

/// A node or document as XML; null on failure. `options` are those of xmlSaveOption.
Str serialize(xmlNode* node, const char* encoding, int options);

/// What `write` puts into an output buffer; null if it returns false.
template <class Write>
Str capture_output(Write write, xmlCharEncodingHandler* encoder = nullptr) {
    const LibraryScope scope;
    const Owned<xmlOutputBuffer, xmlOutputBufferClose> buffer(xmlAllocOutputBuffer(encoder));
    if (!buffer || !write(buffer.get())) return nullptr;
    return String::make(view(xmlOutputBufferGetContent(buffer.get()), xmlOutputBufferGetSize(buffer.get())));
}

}  // namespace tusk::ext::xml
