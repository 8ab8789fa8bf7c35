#include <libxml/xmlreader.h>

#include <algorithm>

#include "ext/dom/objects.h"
#include "ext/libxml/schemas.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/delegating.h"
#include "runtime/engine.h"
#include "runtime/frame.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace xml;

namespace {

/// One open input. A running call holds it, since a stream written in PHP may close the reader.
struct Input {
    Str text;
    RelaxNg grammar;
    Owned<xmlTextReader, xmlFreeTextReader> reader;
    bool is_busy = false;
};

struct Field {
    std::string_view name;
    int (*number)(xmlTextReader*);
    const xmlChar* (*text)(xmlTextReader*);
};

constexpr Field kFields[] = {
    {"nodeType", xmlTextReaderNodeType, nullptr},
    {"name", nullptr, xmlTextReaderConstName},
    {"localName", nullptr, xmlTextReaderConstLocalName},
    {"value", nullptr, xmlTextReaderConstValue},
    {"depth", xmlTextReaderDepth, nullptr},
    {"isEmptyElement", xmlTextReaderIsEmptyElement, nullptr},
    {"attributeCount", xmlTextReaderAttributeCount, nullptr},
    {"baseURI", nullptr, xmlTextReaderConstBaseUri},
    {"hasAttributes", xmlTextReaderHasAttributes, nullptr},
    {"hasValue", xmlTextReaderHasValue, nullptr},
    {"isDefault", xmlTextReaderIsDefault, nullptr},
    {"namespaceURI", nullptr, xmlTextReaderConstNamespaceUri},
    {"prefix", nullptr, xmlTextReaderConstPrefix},
    {"xmlLang", nullptr, xmlTextReaderConstXmlLang},
};

class Reader final : public ComputedProperties, public InstanceForms {
public:
    /// Calls a function of libxml2 on the reader; gives `otherwise` if nothing is open.
    template <class Result, class... Parameters, class... Arguments>
    Result run(std::type_identity_t<Result> otherwise, Result (*function)(xmlTextReader*, Parameters...),
               Arguments... arguments) {
        const std::shared_ptr<Input> held = input;
        if (!held) return otherwise;
        if (held->is_busy) throw_error("XMLReader must not be used while it reads");
        const LibraryScope scope;
        held->is_busy = true;
        const Result result = function(held->reader.get(), arguments...);
        held->is_busy = false;
        return result;
    }

    Value read_computed(const Property& property) override {
        const Field& field = *std::ranges::find(kFields, property.name->view(), &Field::name);
        if (field.text) return string_of(run(nullptr, field.text));
        const int number = run(0, field.number);
        if (number == -1) throw_error("Failed to read property because no XML data has been read yet");
        return property.type.allows(Type::Int) ? Value(number) : Value(number != 0);
    }

    Arr properties_for(PropertyPurpose purpose) override {
        if (purpose != PropertyPurpose::Debug) return nullptr;
        Arr table = stored_properties(*this)->copy();
        for (const auto& property : builtin_class("XMLReader").own_properties) {
            try {
                table->set(Key::name(*property->name), read_computed(*property));
            } catch (const Thrown&) {  // The dump shows the rest, and then the exception goes on.
            }
        }
        return table;
    }

    Function& instance_form(Function& method) override {
        struct Forms : LastingState {
            std::map<const Function*, Function*> by_method;
        };
        if (!method.is(FunctionFlag::Builtin) || method.name->view().starts_with("from")) return method;
        Function*& form = state<Forms>().by_method[&method];
        if (!form) {
            form = &method.copy_for(method.scope);
            form->flags.set(FunctionFlag::Static, false);
        }
        return *form;
    }

    void require_input(std::string_view action) const {
        if (!input) throw_error("Data must be loaded before {}", action);
    }

    std::shared_ptr<Input> input;
};

const String& not_empty(const String& text, uint32_t position = 1) {
    if (text.is_empty()) throw_argument_value_error(position, "must not be empty");
    return text;
}

const char* checked_encoding(const String* name) {
    if (!name) return nullptr;
    const Owned<xmlCharEncodingHandler, xmlCharEncCloseFunc> known(
        xmlFindCharEncodingHandler(require_path(*name, 2).c_str()));
    if (!known) throw_argument_value_error(2, "must be a valid character encoding");
    return name->c_str();
}

/// Null on failure.
std::shared_ptr<Input> open_input(const String& source, Source kind, const String* encoding_name, int64_t flags) {
    if (kind == Source::File) require_path(source);
    not_empty(source);
    const LibraryScope scope;
    const char* encoding = checked_encoding(encoding_name);
    const int options = static_cast<int>(flags);
    auto input = std::make_shared<Input>();
    input->text = source;
    if (kind == Source::File) {
        input->reader.reset(xmlReaderForFile(locate(source).c_str(), encoding, options));
    } else {
        const OwnedText base(working_directory_uri());
        input->reader.reset(xmlReaderForMemory(source.data(), size_of(source), c_str(base.get()), encoding, options));
    }
    return input->reader ? input : nullptr;
}

Value construct_reader(Class& cls, std::shared_ptr<Input> input) {
    if (!input) throw_error("Unable to open source data");
    Ref<Object> object = construct(cls);
    object->as<Reader>().input = std::move(input);
    return object;
}

/// `open` and `XML`, which fill the object that they are called on, or else a new one.
Value open_reader(Class& cls, const String& source, Source kind, const String* encoding, int64_t flags) {
    Object* self = engine().frame->this_object();
    if (self) self->as<Reader>().input = nullptr;
    std::shared_ptr<Input> input = open_input(source, kind, encoding, flags);
    if (!input) {
        function_warning("Unable to {} source data", kind == Source::File ? "open" : "load");
        return false;
    }
    if (!self) return construct_reader(cls, std::move(input));
    self->as<Reader>().input = std::move(input);
    return true;
}

bool set_grammar(Reader& self, const String* input, Source source) {
    if (input) not_empty(source == Source::File ? require_path(*input) : *input);
    const LibraryScope scope;
    RelaxNg grammar = input && self.input ? compile_relax_ng(*input, source) : nullptr;
    const std::shared_ptr<Input> held = self.input;
    if ((input && !grammar) || self.run(-1, xmlTextReaderRelaxNGSetSchema, grammar.get()) != 0) {
        queue_warning("Schema contains errors");
        return false;
    }
    held->grammar = std::move(grammar);
    return true;
}

}  // namespace
}  // namespace tusk::ext

#include "ext/xmlreader/xmlreader.stub.h"

namespace tusk::ext {

static Value XMLReader_open(Class& cls, String& uri, String* encoding, int64_t flags) {
    return open_reader(cls, uri, Source::File, encoding, flags);
}

static Value XMLReader_XML(Class& cls, String& text, String* encoding, int64_t flags) {
    return open_reader(cls, text, Source::Text, encoding, flags);
}

static Value XMLReader_fromUri(Class& cls, String& uri, String* encoding, int64_t flags) {
    return construct_reader(cls, open_input(uri, Source::File, encoding, flags));
}

static Value XMLReader_fromString(Class& cls, String& text, String* encoding, int64_t flags) {
    return construct_reader(cls, open_input(text, Source::Text, encoding, flags));
}

static Value XMLReader_fromStream(Class& cls, const Value& argument, String* encoding_name, int64_t flags,
                                  String* uri) {
    Ref<Stream> stream = Stream::from(argument);
    const LibraryScope scope;
    const char* encoding = checked_encoding(encoding_name);
    if (uri) require_path(*uri, 4);
    auto input = std::make_shared<Input>();
    input->reader.reset(
        xmlReaderForIO(read_from_stream, release_stream, stream.leak(), c_str(uri), encoding, static_cast<int>(flags)));
    if (!input->reader) throw_error("Could not construct libxml reader");
    return construct_reader(cls, std::move(input));
}

static Value XMLReader_close(Reader& self) {
    self.input = nullptr;
    return true;
}

static bool XMLReader_read(Reader& self) {
    self.require_input("reading");
    return self.run(0, xmlTextReaderRead) == 1;
}

static bool XMLReader_next(Reader& self, String* name) {
    self.require_input("reading");
    while (self.run(0, xmlTextReaderNext) == 1) {
        if (!name || *name == view(self.run(nullptr, xmlTextReaderConstLocalName))) return true;
    }
    return false;
}

static Value XMLReader_getAttribute(Reader& self, String& name) {
    return take_string_or_null(self.run(nullptr, xmlTextReaderGetAttribute, chars(not_empty(name))));
}

static Value XMLReader_getAttributeNo(Reader& self, int64_t index) {
    return take_string_or_null(self.run(nullptr, xmlTextReaderGetAttributeNo, static_cast<int>(index)));
}

static Value XMLReader_getAttributeNs(Reader& self, String& name, String& uri) {
    not_empty(name);
    return take_string_or_null(self.run(nullptr, xmlTextReaderGetAttributeNs, chars(name), chars(not_empty(uri, 2))));
}

static Value XMLReader_lookupNamespace(Reader& self, String& prefix) {
    return take_string_or_null(self.run(nullptr, xmlTextReaderLookupNamespace, chars(not_empty(prefix))));
}

static bool XMLReader_moveToAttribute(Reader& self, String& name) {
    return self.run(0, xmlTextReaderMoveToAttribute, chars(not_empty(name))) == 1;
}

static bool XMLReader_moveToAttributeNo(Reader& self, int64_t index) {
    return self.run(0, xmlTextReaderMoveToAttributeNo, static_cast<int>(index)) == 1;
}

static bool XMLReader_moveToAttributeNs(Reader& self, String& name, String& uri) {
    not_empty(name);
    return self.run(0, xmlTextReaderMoveToAttributeNs, chars(name), chars(not_empty(uri, 2))) == 1;
}

static bool XMLReader_moveToElement(Reader& self) { return self.run(0, xmlTextReaderMoveToElement) == 1; }
static bool XMLReader_moveToFirstAttribute(Reader& self) { return self.run(0, xmlTextReaderMoveToFirstAttribute) == 1; }
static bool XMLReader_moveToNextAttribute(Reader& self) { return self.run(0, xmlTextReaderMoveToNextAttribute) == 1; }
static bool XMLReader_isValid(Reader& self) { return self.run(0, xmlTextReaderIsValid) == 1; }
static Str XMLReader_readInnerXml(Reader& self) { return take_string(self.run(nullptr, xmlTextReaderReadInnerXml)); }
static Str XMLReader_readOuterXml(Reader& self) { return take_string(self.run(nullptr, xmlTextReaderReadOuterXml)); }
static Str XMLReader_readString(Reader& self) { return take_string(self.run(nullptr, xmlTextReaderReadString)); }

static bool XMLReader_getParserProperty(Reader& self, int64_t property) {
    if (!self.input) throw_error("Cannot access parser properties before loading data");
    const int value = self.run(-1, xmlTextReaderGetParserProp, static_cast<int>(property));
    if (value == -1) throw_argument_value_error(1, "must be a valid parser property");
    return value;
}

static bool XMLReader_setParserProperty(Reader& self, int64_t property, bool value) {
    if (!self.input) throw_error("Cannot access parser properties before loading data");
    if (self.run(-1, xmlTextReaderSetParserProp, static_cast<int>(property), value) == -1) {
        throw_argument_value_error(1, "must be a valid parser property");
    }
    return true;
}

static bool XMLReader_setSchema(Reader& self, String* name) {
    if (name) not_empty(require_path(*name));
    if (!self.input) throw_error("Schema must be set prior to reading");
    if (self.run(-1, xmlTextReaderSchemaValidate, c_str(name)) == 0) return true;
    function_warning("Schema contains errors");
    return false;
}

static bool XMLReader_setRelaxNGSchema(Reader& self, String* name) { return set_grammar(self, name, Source::File); }
static bool XMLReader_setRelaxNGSchemaSource(Reader& self, String* text) {
    return set_grammar(self, text, Source::Text);
}

static Value XMLReader_expand(Reader& self, Object* base) {
    const Handle document(base ? as_node(dom::node_of(*base)->doc) : nullptr);
    self.require_input("expanding");
    Handle copy;
    // The copy is made before any warning, whose handler could read on.
    const auto expand = +[](xmlTextReader* reader, xmlDoc* target, Handle* result) {
        xmlNode* node = xmlTextReaderExpand(reader);
        if (node && node->type != XML_DTD_NODE) *result = Handle(xmlDocCopyNode(node, target, 1));
        return node != nullptr;
    };
    if (!self.run(false, expand, document.get() ? document->doc : nullptr, &copy)) {
        function_warning("An Error Occurred while expanding");
        return false;
    }
    if (!copy.get()) function_notice("Cannot expand this node type");
    return copy.get() ? dom::wrap(copy) : Value(false);
}

}  // namespace tusk::ext
