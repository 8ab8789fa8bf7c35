// libxml2's files and external entities, through PHP's streams.
#include <libxml/parserInternals.h>
#include <libxml/uri.h>

#include "ext/libxml/library.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"

namespace tusk::ext::xml {
namespace {

/// Null after a warning if it would hold a NUL.
Str unescaped(const char* uri) {
    if (std::string_view(uri).find("%00") != std::string_view::npos) {
        function_warning("URI must not contain percent-encoded NUL bytes");
        return nullptr;
    }
    const Owned<xmlURI, xmlFreeURI> parsed(xmlParseURI(uri));
    if (!parsed || (parsed->scheme && std::string_view(parsed->scheme) != "file")) return String::make(uri);
    return take_string(reinterpret_cast<xmlChar*>(xmlURIUnescapeString(uri, 0, nullptr)));
}

Context* stream_context() { return library().context ? library().context.get() : &Context::shared_default(); }

/// libxml2 tries names that need not exist, so a missing file is no cause for a warning.
Ref<Stream> open_for_reading(const char* uri) {
    const Str path = unescaped(uri);
    if (!path) return nullptr;
    const Located located = locate_wrapper(*path);
    if (!located.wrapper) return nullptr;
    const bool has_status = located.is_plain() || located.wrapper->label == "user-space";
    if (has_status && !located.wrapper->status(*located.path, kStatQuiet, stream_context())) return nullptr;
    return open_stream(*path, "rb", stream_context());
}

xmlParserInputBuffer* input_from(Ref<Stream> stream, xmlCharEncoding encoding) {
    return xmlParserInputBufferCreateIO(read_from_stream, release_stream, stream.leak(), encoding);
}

xmlParserInputBuffer* open_input(const char* uri, xmlCharEncoding encoding) {
    Ref<Stream> stream;
    if (uri && !library().refuses_input) run_guarded([&] { stream = open_for_reading(uri); });
    return stream ? input_from(std::move(stream), encoding) : nullptr;
}

xmlOutputBuffer* refuse_output(const char*, xmlCharEncodingHandler*, int) { return nullptr; }

Value ask_entity_loader(const char* system_id, const char* public_id, const xmlParserCtxt& parser) {
    Arr details = Array::make();
    details->set_name("directory", string_or_null(chars(parser.directory)));
    details->set_name("intSubName", string_or_null(parser.intSubName));
    details->set_name("extSubURI", string_or_null(parser.extSubURI));
    details->set_name("extSubSystem", string_or_null(parser.extSubSystem));
    const Callable loader = library().resolved_entity_loader;
    const Value name = callable_name(library().entity_loader);
    Value answer = loader(string_or_null(chars(public_id)), string_or_null(chars(system_id)), details);
    if (answer.is_null() || Stream::cast(answer)) return answer;
    if (!answer.is_resource()) return to_string(answer);
    throw_type_error("{}(): The user entity loader callback \"{}\" has returned a resource, but it is not a stream",
                     running_function_name(), name.as_string());
}

xmlParserInput* load_entity(const char* system_id, const char* public_id, xmlParserCtxt* parser) {
    if (!library().resolved_entity_loader || !parser) {
        const bool is_offline = parser && (parser->options & XML_PARSE_NONET);
        if (is_offline || !system_id) return xmlNoNetExternalEntityLoader(system_id, public_id, parser);
        return xmlNewInputFromFile(parser, system_id);
    }
    Value answer;
    if (!run_guarded([&] { answer = ask_entity_loader(system_id, public_id, *parser); })) return nullptr;
    if (answer.is_string()) return xmlNewInputFromFile(parser, answer.as_string().c_str());
    if (Stream* stream = Stream::cast(answer)) {
        return xmlNewIOInputStream(parser, input_from(*stream, XML_CHAR_ENCODING_NONE), XML_CHAR_ENCODING_NONE);
    }
    if (public_id) {
        on_parser_error(parser, "Failed to load external entity \"%s\"\n", public_id);
    } else {
        on_parser_error(parser, "Failed to load external entity because the resolver function returned null\n");
    }
    return nullptr;
}

}  // namespace

std::string locate(const String& name) {
    std::string_view path = name;
    if (path.starts_with("file:///")) path.remove_prefix(std::strlen("file://"));
    if (path.starts_with("file://localhost/")) path.remove_prefix(std::strlen("file://localhost"));
    if (!scheme_of(path).empty()) return std::string(path);
    const Str real = real_path(path);
    return real ? std::string(real->view()) : normalized_path(path);
}

Ref<Stream> open_for_writing(const char* uri) {
    const Str path = unescaped(uri);
    if (!path) return nullptr;
    return open_stream(scheme_of(uri).empty() ? *String::make(uri) : *path, "wb", stream_context());
}

int read_from_stream(void* context, char* bytes, int size) {
    auto& stream = *static_cast<Stream*>(context);
    Str data;
    if (!stream.is_closed()) run_guarded([&] { data = stream.read(static_cast<size_t>(size)); });
    if (!data) return -1;
    std::memcpy(bytes, data->data(), data->size());
    return static_cast<int>(data->size());
}

int release_stream(void* stream) {
    release(static_cast<Stream*>(stream));
    return 0;
}

Value write_file(const String& uri, std::string_view bytes) {
    const Ref<Stream> stream = open_for_writing(uri.c_str());
    return stream ? size_or_false(stream->write(bytes)) : Value(false);
}

void route_input_and_output() {
    xmlParserInputBufferCreateFilenameDefault(open_input);
    xmlOutputBufferCreateFilenameDefault(refuse_output);
    xmlSetExternalEntityLoader(load_entity);
}

}  // namespace tusk::ext::xml
