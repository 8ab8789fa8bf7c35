#pragma once

#include <array>

#include "ext/libxml/library.h"

namespace tusk::ext {

class StructBuilder;

/// XMLParser: expat's events, from libxml2's push parser.
class PushParser final : public NativeObject {
public:
    enum Event : uint8_t {
        kStartElement,
        kEndElement,
        kCharacterData,
        kInstruction,
        kDefault,
        kUnparsedEntity,
        kNotation,
        kExternalEntity,
        kStartNamespace,
        kEndNamespace,
        kEventCount,
    };

    struct Handler {
        Callable callback;
        /// Set if it was named as a method of `target`.
        Str method;
    };

    /// The largest code point of each encoding that results can have.
    enum class Encoding : uint32_t { Ascii = 0x7F, Latin1 = 0xFF, Utf8 = 0x10FFFF };

    /// With a separator, names are "<namespace URI><separator><local name>".
    void start(std::optional<std::string> namespace_separator);
    bool parse(std::string_view data, bool is_final, StructBuilder* builder = nullptr);
    xmlParserCtxt& context() const { return *context_; }

    void trace(Tracer& tracer) const override;
    std::string construction_error() const override {
        return "Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead";
    }

    std::array<Handler, kEventCount> handlers;
    /// `xml_set_object`
    Ref<Object> target;
    Encoding encoding = Encoding::Utf8;
    size_t skipped_name_bytes = 0;
    bool folds_case = true;
    bool skips_white_space = false;
    bool allows_huge_input = false;
    bool is_parsing = false;

private:
    using Attributes = std::vector<std::pair<std::string, std::string_view>>;

    static void free_context(xmlParserCtxt* context);
    static xmlSAXHandler callbacks(bool has_namespaces);

    bool wants(Event event) const { return handlers[event].callback || (builder_ && event <= kCharacterData); }
    Value notify(Event event, std::initializer_list<Value> arguments);

    Str decode(std::string_view text) const;
    Value decode_or_false(const xmlChar* text) const;
    Str decode_name(std::string_view name) const;
    Str tag_name(std::string_view name) const;
    std::string expanded_name(const xmlChar* local, const xmlChar* uri) const;

    void start_element(std::string_view name, const Attributes& attributes);
    void start_in_namespace(const xmlChar* local, const xmlChar* prefix, const xmlChar* uri,
                            std::span<const xmlChar*> declarations, std::span<const xmlChar*> attributes);
    void end_element(std::string_view name, std::string_view as_written);
    void text(std::string_view data);
    void pass_to_default(std::string_view markup);
    xmlEntity* entity(const xmlChar* name);

    xml::Owned<xmlParserCtxt, free_context> context_;
    std::string separator_;
    StructBuilder* builder_ = nullptr;
};

/// Fills the arrays of `xml_parse_into_struct`, which a handler may change or replace meanwhile.
class StructBuilder {
public:
    StructBuilder(Reference& values, Reference* index);

    void open(const String& tag, const Array& attributes);
    void close(const String& tag);
    void add_text(const String& text, bool skips_white_space);

private:
    static constexpr size_t kMaxLevel = 255;

    /// What the last entry is, if text can be added to it.
    enum class Last : uint8_t { Other, Open, Text };

    void add_entry(const String& tag, std::string_view type, const String* text,
                   const Array& attributes = Array::empty());
    /// Null if it is gone.
    Array* last_entry();

    Reference& values_;
    Reference* index_;
    std::vector<Str> open_tags_;
    int64_t entry_count_ = 0;
    int64_t last_key_ = 0;
    Last last_ = Last::Other;
};

}  // namespace tusk::ext
