#include "ext/libxml/documents.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>
#include <libxml/uri.h>
#include <libxml/xmlsave.h>

#include "ext/standard/streams/paths.h"

namespace tusk::ext::xml {
namespace {

using Parser = Owned<xmlParserCtxt, xmlFreeParserCtxt>;

void use_dom_wording(xmlParserCtxt& parser) {
    parser.vctxt.error = parser.sax->error = on_parser_error;
    parser.vctxt.warning = parser.sax->warning = on_parser_warning;
}

/// Declares an external entity as an empty one.
void declare_without_source(void* parser, const xmlChar* name, int type, const xmlChar*, const xmlChar*,
                            xmlChar* content) {
    xmlChar nothing[] = "";
    if (type == XML_EXTERNAL_GENERAL_PARSED_ENTITY) type = XML_INTERNAL_GENERAL_ENTITY;
    if (type == XML_EXTERNAL_PARAMETER_ENTITY) type = XML_INTERNAL_PARAMETER_ENTITY;
    xmlSAX2EntityDecl(parser, name, type, nullptr, nullptr, content ? content : nothing);
}

}  // namespace

xmlChar* working_directory_uri() {
    std::string directory = normalized_path(".");
    if (!directory.ends_with('/')) directory += '/';
    return xmlCanonicPath(chars(directory));
}

Handle parse_xml(const String& input, Source source, int options, Wording wording) {
    const LibraryScope scope;
    // Given the NUL that ends an empty text, libxml2 says what is wrong with it.
    const Parser parser(source == Source::Text
                            ? xmlCreateMemoryParserCtxt(input.data(), std::max(size_of(input), 1))
                            : xmlCreateFileParserCtxt(wording == Wording::Dom ? locate(input).c_str() : input.c_str()));
    if (!parser) return {};
    if (wording == Wording::Dom) {
        if (!parser->directory) parser->directory = reinterpret_cast<char*>(working_directory_uri());
        use_dom_wording(*parser);
    }
    xmlCtxtUseOptions(parser.get(), options & ~kNoExternalEntities);
    if (options & kNoExternalEntities) {
        parser->sax->entityDecl = declare_without_source;
        parser->sax->externalSubset = nullptr;
    }
    xmlParseDocument(parser.get());
    Handle document(as_node(std::exchange(parser->myDoc, nullptr)));
    if (!document.get() || !(parser->wellFormed || (options & XML_PARSE_RECOVER))) return {};
    if (!document->doc->URL && parser->directory) document->doc->URL = xmlStrdup(chars(parser->directory));
    return document;
}

Handle parse_html(const String& input, Source source, int options) {
    const LibraryScope scope;
    const Parser parser(source == Source::Text ? htmlCreateMemoryParserCtxt(input.data(), size_of(input))
                                               : htmlCreateFileParserCtxt(input.c_str(), nullptr));
    if (!parser) return {};
    use_dom_wording(*parser);
    if (options) htmlCtxtUseOptions(parser.get(), options);
    htmlParseDocument(parser.get());
    return Handle(as_node(std::exchange(parser->myDoc, nullptr)));
}

Str serialize(xmlNode* node, const char* encoding, int options) {
    const LibraryScope scope;
    std::string text;
    const auto append = [](void* target, const char* bytes, int size) {
        static_cast<std::string*>(target)->append(bytes, static_cast<size_t>(size));
        return size;
    };
    xmlSaveCtxt* saver = xmlSaveToIO(append, nullptr, &text, encoding, options | XML_SAVE_AS_XML);
    if (!saver) return nullptr;
    const WrittenAsUtf8 unescaped(encoding ? node->doc : nullptr);
    const long status = is_document(node) ? xmlSaveDoc(saver, node->doc) : xmlSaveTree(saver, node);
    return xmlSaveClose(saver) < 0 || status < 0 ? nullptr : String::make(text);
}

}  // namespace tusk::ext::xml
