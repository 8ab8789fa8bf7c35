#include <libxml/xmlwriter.h>

#include "ext/libxml/library.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/engine.h"
#include "runtime/frame.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace xml;

namespace {

/// libxml2 writes into `unsent_`, which goes to the stream between its calls, so that no PHP code runs inside one.
class Writer final : public NativeObject {
public:
    /// A null stream means memory.
    void open(Ref<Stream> stream) {
        finalize();
        writer_.reset(xmlNewTextWriter(xmlOutputBufferCreateIO(collect, nullptr, &unsent_, nullptr)));
        unsent_.clear();
        stream_ = std::move(stream);
    }

    template <class... Parameters, class... Arguments>
    bool run(int (*function)(xmlTextWriter*, Parameters...), Arguments... arguments) {
        const LibraryScope scope;
        const bool has_succeeded = function(writer(), arguments...) != -1;
        return send() && has_succeeded;
    }

    Value flush(bool empties) {
        const LibraryScope scope;
        const int size = xmlTextWriterFlush(writer());
        if (stream_) return send() ? size : -1;
        const Value text = Value::string(unsent_);
        if (empties) unsent_.clear();
        return text;
    }

    bool is_in_memory() const { return !stream_; }
    bool needs_finalizing() const override { return !!stream_; }
    void finalize() override {
        if (!stream_) return;
        writer_.reset();
        send();
        stream_ = nullptr;
    }

private:
    static int collect(void* target, const char* bytes, int size) {
        static_cast<std::string*>(target)->append(bytes, static_cast<size_t>(size));
        return size;
    }

    xmlTextWriter* writer() const {
        if (!writer_) throw_error("Invalid or uninitialized XMLWriter object");
        return writer_.get();
    }

    bool send() {
        if (!stream_ || unsent_.empty()) return true;
        const Ref<Stream> stream = stream_;
        const std::string bytes = std::exchange(unsent_, {});
        return !stream->is_closed() && stream->write(bytes);
    }

    std::string unsent_;
    Owned<xmlTextWriter, xmlFreeTextWriter> writer_;
    Ref<Stream> stream_;
};

/// `position` is that in the function, which methods give too.
const xmlChar* checked(const String& name, std::string_view what, uint32_t position = 2) {
    if (xmlValidateName(chars(name), 0) != 0) {
        throw_argument_value_error(position, "must be a valid {}, \"{}\" given", what, name.c_str());
    }
    return chars(name);
}

const xmlChar* element(const String& name, uint32_t position = 2) { return checked(name, "element name", position); }
const xmlChar* attribute(const String& name, uint32_t position = 2) {
    return checked(name, "attribute name", position);
}

bool is_writable_place(const String& uri) {
    const std::string path = locate(uri);
    return !scheme_of(path).empty() || (path != "/" && path.size() < PATH_MAX && real_path(directory_name(path)));
}

const String& require_uri(const String& uri) {
    if (uri.is_empty()) throw_argument_value_error(1, "must not be empty");
    return require_path(uri);
}

Value construct_writer(Class& cls, Ref<Stream> stream) {
    Ref<Object> object = construct(cls);
    object->as<Writer>().open(std::move(stream));
    return object;
}

}  // namespace
}  // namespace tusk::ext

#include "ext/xmlwriter/xmlwriter.stub.h"

namespace tusk::ext {

static bool XMLWriter_openUri(Writer& self, String& uri) {
    if (!is_writable_place(require_uri(uri))) {
        function_warning("Unable to resolve file path");
        return false;
    }
    const Ref<Stream> stream = open_for_writing(uri.c_str());
    if (stream) self.open(stream);
    return !!stream;
}

static bool XMLWriter_openMemory(Writer& self) {
    self.open(nullptr);
    return true;
}

static Value XMLWriter_toUri(Class& cls, String& uri) {
    if (!is_writable_place(require_uri(uri))) throw_argument_value_error(1, "must resolve to a valid file path");
    Ref<Stream> stream = open_for_writing(uri.c_str());
    if (!stream) throw_error("Could not construct libxml writer");
    return construct_writer(cls, std::move(stream));
}

static Value XMLWriter_toMemory(Class& cls) { return construct_writer(cls, nullptr); }
static Value XMLWriter_toStream(Class& cls, const Value& stream) { return construct_writer(cls, Stream::from(stream)); }

static bool XMLWriter_setIndent(Writer& self, bool enable) { return self.run(xmlTextWriterSetIndent, enable); }
static bool XMLWriter_setIndentString(Writer& self, String& text) {
    return self.run(xmlTextWriterSetIndentString, chars(text));
}
static bool XMLWriter_text(Writer& self, String& text) { return self.run(xmlTextWriterWriteString, chars(text)); }
static bool XMLWriter_writeRaw(Writer& self, String& text) { return self.run(xmlTextWriterWriteRaw, chars(text)); }

static bool XMLWriter_startDocument(Writer& self, String* version, String* encoding, String* standalone) {
    if (encoding && encoding->contains_nul()) {
        throw_argument_value_error(engine().frame->this_object() ? 2 : 3, "must not contain any null bytes");
    }
    return self.run(xmlTextWriterStartDocument, c_str(version), c_str(encoding), c_str(standalone));
}
static bool XMLWriter_endDocument(Writer& self) { return self.run(xmlTextWriterEndDocument); }

static bool XMLWriter_startComment(Writer& self) { return self.run(xmlTextWriterStartComment); }
static bool XMLWriter_endComment(Writer& self) { return self.run(xmlTextWriterEndComment); }
static bool XMLWriter_writeComment(Writer& self, String& text) {
    return self.run(xmlTextWriterWriteComment, chars(text));
}

static bool XMLWriter_startCdata(Writer& self) { return self.run(xmlTextWriterStartCDATA); }
static bool XMLWriter_endCdata(Writer& self) { return self.run(xmlTextWriterEndCDATA); }
static bool XMLWriter_writeCdata(Writer& self, String& text) { return self.run(xmlTextWriterWriteCDATA, chars(text)); }

static bool XMLWriter_startPi(Writer& self, String& target) {
    return self.run(xmlTextWriterStartPI, checked(target, "PI target"));
}
static bool XMLWriter_endPi(Writer& self) { return self.run(xmlTextWriterEndPI); }
static bool XMLWriter_writePi(Writer& self, String& target, String& text) {
    return self.run(xmlTextWriterWritePI, checked(target, "PI target"), chars(text));
}

static bool XMLWriter_startAttribute(Writer& self, String& name) {
    return self.run(xmlTextWriterStartAttribute, attribute(name));
}
static bool XMLWriter_endAttribute(Writer& self) { return self.run(xmlTextWriterEndAttribute); }
static bool XMLWriter_writeAttribute(Writer& self, String& name, String& value) {
    return self.run(xmlTextWriterWriteAttribute, attribute(name), chars(value));
}
static bool XMLWriter_startAttributeNs(Writer& self, String* prefix, String& name, String* uri) {
    return self.run(xmlTextWriterStartAttributeNS, chars(prefix), attribute(name, 3), chars(uri));
}
static bool XMLWriter_writeAttributeNs(Writer& self, String* prefix, String& name, String* uri, String& value) {
    return self.run(xmlTextWriterWriteAttributeNS, chars(prefix), attribute(name, 3), chars(uri), chars(value));
}

static bool XMLWriter_startElement(Writer& self, String& name) {
    return self.run(xmlTextWriterStartElement, element(name));
}
static bool XMLWriter_endElement(Writer& self) { return self.run(xmlTextWriterEndElement); }
static bool XMLWriter_fullEndElement(Writer& self) { return self.run(xmlTextWriterFullEndElement); }
static bool XMLWriter_startElementNs(Writer& self, String* prefix, String& name, String* uri) {
    return self.run(xmlTextWriterStartElementNS, chars(prefix), element(name, 3), chars(uri));
}
static bool XMLWriter_writeElement(Writer& self, String& name, String* text) {
    if (!text) return XMLWriter_startElement(self, name) && XMLWriter_endElement(self);
    return self.run(xmlTextWriterWriteElement, element(name), chars(text));
}
static bool XMLWriter_writeElementNs(Writer& self, String* prefix, String& name, String* uri, String* text) {
    if (!text) return XMLWriter_startElementNs(self, prefix, name, uri) && XMLWriter_endElement(self);
    return self.run(xmlTextWriterWriteElementNS, chars(prefix), element(name, 3), chars(uri), chars(text));
}

static bool XMLWriter_startDtd(Writer& self, String& name, String* public_id, String* system_id) {
    return self.run(xmlTextWriterStartDTD, chars(name), chars(public_id), chars(system_id));
}
static bool XMLWriter_endDtd(Writer& self) { return self.run(xmlTextWriterEndDTD); }
static bool XMLWriter_writeDtd(Writer& self, String& name, String* public_id, String* system_id, String* subset) {
    return self.run(xmlTextWriterWriteDTD, chars(name), chars(public_id), chars(system_id), chars(subset));
}

static bool XMLWriter_startDtdElement(Writer& self, String& name) {
    return self.run(xmlTextWriterStartDTDElement, element(name));
}
static bool XMLWriter_endDtdElement(Writer& self) { return self.run(xmlTextWriterEndDTDElement); }
static bool XMLWriter_writeDtdElement(Writer& self, String& name, String& model) {
    return self.run(xmlTextWriterWriteDTDElement, element(name), chars(model));
}

static bool XMLWriter_startDtdAttlist(Writer& self, String& name) {
    return self.run(xmlTextWriterStartDTDAttlist, element(name));
}
static bool XMLWriter_endDtdAttlist(Writer& self) { return self.run(xmlTextWriterEndDTDAttlist); }
static bool XMLWriter_writeDtdAttlist(Writer& self, String& name, String& list) {
    return self.run(xmlTextWriterWriteDTDAttlist, element(name), chars(list));
}

static bool XMLWriter_startDtdEntity(Writer& self, String& name, bool is_parameter) {
    return self.run(xmlTextWriterStartDTDEntity, is_parameter, attribute(name));
}
static bool XMLWriter_endDtdEntity(Writer& self) { return self.run(xmlTextWriterEndDTDEntity); }
static bool XMLWriter_writeDtdEntity(Writer& self, String& name, String& text, bool is_parameter, String* public_id,
                                     String* system_id, String* notation) {
    return self.run(xmlTextWriterWriteDTDEntity, is_parameter, element(name), chars(public_id), chars(system_id),
                    chars(notation), chars(text));
}

static Value XMLWriter_flush(Writer& self, bool empties) { return self.flush(empties); }
static Str XMLWriter_outputMemory(Writer& self, bool empties) {
    return self.is_in_memory() ? Str(self.flush(empties).as_string()) : Str(String::empty());
}

// The functions do what the methods do.

static Value php_xmlwriter_open_uri(String& uri) {
    const Ref<Writer> writer = make_native<Writer>(builtin_class("XMLWriter"));
    return XMLWriter_openUri(*writer, uri) ? Value(writer) : Value(false);
}
static Value php_xmlwriter_open_memory() { return XMLWriter_toMemory(builtin_class("XMLWriter")); }
static bool php_xmlwriter_set_indent(Object& writer, bool enable) {
    return XMLWriter_setIndent(writer.as<Writer>(), enable);
}
static bool php_xmlwriter_set_indent_string(Object& writer, String& indentation) {
    return XMLWriter_setIndentString(writer.as<Writer>(), indentation);
}
static bool php_xmlwriter_start_comment(Object& writer) { return XMLWriter_startComment(writer.as<Writer>()); }
static bool php_xmlwriter_end_comment(Object& writer) { return XMLWriter_endComment(writer.as<Writer>()); }
static bool php_xmlwriter_start_attribute(Object& writer, String& name) {
    return XMLWriter_startAttribute(writer.as<Writer>(), name);
}
static bool php_xmlwriter_end_attribute(Object& writer) { return XMLWriter_endAttribute(writer.as<Writer>()); }
static bool php_xmlwriter_write_attribute(Object& writer, String& name, String& value) {
    return XMLWriter_writeAttribute(writer.as<Writer>(), name, value);
}
static bool php_xmlwriter_start_attribute_ns(Object& writer, String* prefix, String& name, String* uri) {
    return XMLWriter_startAttributeNs(writer.as<Writer>(), prefix, name, uri);
}
static bool php_xmlwriter_write_attribute_ns(Object& writer, String* prefix, String& name, String* uri, String& value) {
    return XMLWriter_writeAttributeNs(writer.as<Writer>(), prefix, name, uri, value);
}
static bool php_xmlwriter_start_element(Object& writer, String& name) {
    return XMLWriter_startElement(writer.as<Writer>(), name);
}
static bool php_xmlwriter_end_element(Object& writer) { return XMLWriter_endElement(writer.as<Writer>()); }
static bool php_xmlwriter_full_end_element(Object& writer) { return XMLWriter_fullEndElement(writer.as<Writer>()); }
static bool php_xmlwriter_start_element_ns(Object& writer, String* prefix, String& name, String* uri) {
    return XMLWriter_startElementNs(writer.as<Writer>(), prefix, name, uri);
}
static bool php_xmlwriter_write_element(Object& writer, String& name, String* content) {
    return XMLWriter_writeElement(writer.as<Writer>(), name, content);
}
static bool php_xmlwriter_write_element_ns(Object& writer, String* prefix, String& name, String* uri, String* content) {
    return XMLWriter_writeElementNs(writer.as<Writer>(), prefix, name, uri, content);
}
static bool php_xmlwriter_start_pi(Object& writer, String& target) {
    return XMLWriter_startPi(writer.as<Writer>(), target);
}
static bool php_xmlwriter_end_pi(Object& writer) { return XMLWriter_endPi(writer.as<Writer>()); }
static bool php_xmlwriter_write_pi(Object& writer, String& target, String& content) {
    return XMLWriter_writePi(writer.as<Writer>(), target, content);
}
static bool php_xmlwriter_start_cdata(Object& writer) { return XMLWriter_startCdata(writer.as<Writer>()); }
static bool php_xmlwriter_end_cdata(Object& writer) { return XMLWriter_endCdata(writer.as<Writer>()); }
static bool php_xmlwriter_write_cdata(Object& writer, String& content) {
    return XMLWriter_writeCdata(writer.as<Writer>(), content);
}
static bool php_xmlwriter_text(Object& writer, String& content) { return XMLWriter_text(writer.as<Writer>(), content); }
static bool php_xmlwriter_write_raw(Object& writer, String& content) {
    return XMLWriter_writeRaw(writer.as<Writer>(), content);
}
static bool php_xmlwriter_start_document(Object& writer, String* version, String* encoding, String* standalone) {
    return XMLWriter_startDocument(writer.as<Writer>(), version, encoding, standalone);
}
static bool php_xmlwriter_end_document(Object& writer) { return XMLWriter_endDocument(writer.as<Writer>()); }
static bool php_xmlwriter_write_comment(Object& writer, String& content) {
    return XMLWriter_writeComment(writer.as<Writer>(), content);
}
static bool php_xmlwriter_start_dtd(Object& writer, String& qualified_name, String* public_id, String* system_id) {
    return XMLWriter_startDtd(writer.as<Writer>(), qualified_name, public_id, system_id);
}
static bool php_xmlwriter_end_dtd(Object& writer) { return XMLWriter_endDtd(writer.as<Writer>()); }
static bool php_xmlwriter_write_dtd(Object& writer, String& name, String* public_id, String* system_id,
                                    String* content) {
    return XMLWriter_writeDtd(writer.as<Writer>(), name, public_id, system_id, content);
}
static bool php_xmlwriter_start_dtd_element(Object& writer, String& qualified_name) {
    return XMLWriter_startDtdElement(writer.as<Writer>(), qualified_name);
}
static bool php_xmlwriter_end_dtd_element(Object& writer) { return XMLWriter_endDtdElement(writer.as<Writer>()); }
static bool php_xmlwriter_write_dtd_element(Object& writer, String& name, String& content) {
    return XMLWriter_writeDtdElement(writer.as<Writer>(), name, content);
}
static bool php_xmlwriter_start_dtd_attlist(Object& writer, String& name) {
    return XMLWriter_startDtdAttlist(writer.as<Writer>(), name);
}
static bool php_xmlwriter_end_dtd_attlist(Object& writer) { return XMLWriter_endDtdAttlist(writer.as<Writer>()); }
static bool php_xmlwriter_write_dtd_attlist(Object& writer, String& name, String& content) {
    return XMLWriter_writeDtdAttlist(writer.as<Writer>(), name, content);
}
static bool php_xmlwriter_start_dtd_entity(Object& writer, String& name, bool is_param) {
    return XMLWriter_startDtdEntity(writer.as<Writer>(), name, is_param);
}
static bool php_xmlwriter_end_dtd_entity(Object& writer) { return XMLWriter_endDtdEntity(writer.as<Writer>()); }
static bool php_xmlwriter_write_dtd_entity(Object& writer, String& name, String& content, bool is_param,
                                           String* public_id, String* system_id, String* notation_data) {
    return XMLWriter_writeDtdEntity(writer.as<Writer>(), name, content, is_param, public_id, system_id, notation_data);
}
static Str php_xmlwriter_output_memory(Object& writer, bool flush) {
    return XMLWriter_outputMemory(writer.as<Writer>(), flush);
}
static Value php_xmlwriter_flush(Object& writer, bool empty) { return XMLWriter_flush(writer.as<Writer>(), empty); }

}  // namespace tusk::ext
