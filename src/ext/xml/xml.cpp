#include <algorithm>

#include "base/ascii.h"
#include "ext/xml/error_messages.h"
#include "ext/xml/push_parser.h"
#include "runtime/convert.h"
#include "runtime/symbols.h"

#include "ext/xml/xml.stub.h"

namespace tusk::ext {
namespace {

using Encoding = PushParser::Encoding;

enum Option : uint8_t { kCaseFolding = 1, kTargetEncoding, kSkipTagStart, kSkipWhite, kParseHuge };

constexpr std::pair<std::string_view, Encoding> kEncodings[] = {
    {"UTF-8", Encoding::Utf8}, {"ISO-8859-1", Encoding::Latin1}, {"US-ASCII", Encoding::Ascii}};

/// What follows "xml_set_" in the name of the function that sets each event's handler.
constexpr std::string_view kSetterNames[PushParser::kEventCount] = {"element",
                                                                    "element",
                                                                    "character_data",
                                                                    "processing_instruction",
                                                                    "default",
                                                                    "unparsed_entity_decl",
                                                                    "notation_decl",
                                                                    "external_entity_ref",
                                                                    "start_namespace_decl",
                                                                    "end_namespace_decl"};

Encoding encoding_named(std::string_view name, uint32_t position, std::string_view role) {
    for (const auto& [known, encoding] : kEncodings) {
        if (ascii::equal_ignoring_case(known, name)) return encoding;
    }
    throw_argument_value_error(position, "is not a supported {} encoding", role);
}

Value create(const String* encoding, std::optional<std::string> separator) {
    const Encoding target = encoding && !encoding->is_empty() ? encoding_named(*encoding, 1, "source") : Encoding::Utf8;
    Ref<PushParser> parser = make_native<PushParser>(builtin_class("XMLParser"));
    parser->encoding = target;
    parser->start(std::move(separator));
    return parser;
}

PushParser::Handler handler_from(const PushParser& parser, const Value& given, uint32_t position,
                                 bool is_already_deprecated = false) {
    if (given.is_null()) return {};
    if (Callable callback = Callable::resolve(given)) return {std::move(callback), nullptr};
    if (!given.is_string()) throw_argument_type_error(position, "must be of type callable|string|null");
    if (!is_already_deprecated) function_deprecated("Passing non-callable strings is deprecated since 8.4");
    const String& name = given.as_string();
    if (name.is_empty()) return {};
    if (!parser.target) {
        throw_argument_value_error(position, "an object must be set via xml_set_object() to be able to lookup method");
    }
    Function* method = parser.target->cls().find_method(name);
    if (!method)
        throw_argument_value_error(position, "method {}::{}() does not exist", parser.target->cls().display_name(),
                                   name);
    return {Callable::method(*parser.target, *method), name};
}

Value set_handler(Object& object, PushParser::Event event, const Value& given) {
    auto& parser = object.as<PushParser>();
    PushParser::Handler handler = handler_from(parser, given, 2);
    std::swap(parser.handlers[event], handler);
    return true;
}

const xmlParserInput& input_of(Object& parser) { return *parser.as<PushParser>().context().input; }

}  // namespace

static Value php_xml_parser_create(String* encoding) { return create(encoding, std::nullopt); }

static Value php_xml_parser_create_ns(String* encoding, String& separator) {
    return create(encoding, std::string(separator.view().substr(0, 1)));
}

static Value php_xml_set_object(Object& object, Object& target) {
    auto& parser = object.as<PushParser>();
    auto handlers = parser.handlers;
    for (size_t event = 0; event < handlers.size(); ++event) {
        if (!handlers[event].method) continue;
        Function* method = target.cls().find_method(*handlers[event].method);
        if (!method) {
            throw_argument_value_error(2,
                                       "cannot safely swap to object of class {} as method \"{}\" does not exist, "
                                       "which was set via xml_set_{}_handler()",
                                       target.cls().display_name(), *handlers[event].method, kSetterNames[event]);
        }
        handlers[event].callback = Callable::method(target, *method);
    }
    std::swap(parser.handlers, handlers);
    parser.target = target;
    return true;
}

static Value php_xml_set_element_handler(Object& object, const Value& start, const Value& end) {
    auto& parser = object.as<PushParser>();
    PushParser::Handler on_start = handler_from(parser, start, 2);
    PushParser::Handler on_end =
        handler_from(parser, end, 3, start.is_string() && (on_start.method || !on_start.callback));
    std::swap(parser.handlers[PushParser::kStartElement], on_start);
    std::swap(parser.handlers[PushParser::kEndElement], on_end);
    return true;
}

static Value php_xml_set_character_data_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kCharacterData, handler);
}
static Value php_xml_set_processing_instruction_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kInstruction, handler);
}
static Value php_xml_set_default_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kDefault, handler);
}
static Value php_xml_set_unparsed_entity_decl_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kUnparsedEntity, handler);
}
static Value php_xml_set_notation_decl_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kNotation, handler);
}
static Value php_xml_set_external_entity_ref_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kExternalEntity, handler);
}
static Value php_xml_set_start_namespace_decl_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kStartNamespace, handler);
}
static Value php_xml_set_end_namespace_decl_handler(Object& parser, const Value& handler) {
    return set_handler(parser, PushParser::kEndNamespace, handler);
}

static int64_t php_xml_parse(Object& object, String& data, bool is_final) {
    auto& parser = object.as<PushParser>();
    if (parser.is_parsing) throw_error("Parser must not be called recursively");
    return parser.parse(data, is_final);
}

static Value php_xml_parse_into_struct(Object& object, String& data, Reference& values, Reference* index) {
    auto& parser = object.as<PushParser>();
    if (parser.is_parsing) {
        function_warning("Parser must not be called recursively");
        return false;
    }
    StructBuilder builder(values, index);
    return int64_t{parser.parse(data, true, &builder)};
}

static int64_t php_xml_get_error_code(Object& parser) { return parser.as<PushParser>().context().errNo; }

static Value php_xml_error_string(int64_t code) {
    return Value::string(code >= 0 && code < std::ssize(kXmlErrorMessages) ? kXmlErrorMessages[code] : "Unknown");
}

static int64_t php_xml_get_current_line_number(Object& parser) { return input_of(parser).line; }
static int64_t php_xml_get_current_column_number(Object& parser) { return input_of(parser).col; }

static int64_t php_xml_get_current_byte_index(Object& parser) {
    const xmlParserInput& input = input_of(parser);
    return static_cast<int64_t>(input.consumed) + (input.cur - input.base);
}

static bool php_xml_parser_free(Object& parser) {
    if (!parser.as<PushParser>().is_parsing) return true;
    function_warning("Parser cannot be freed while it is parsing.");
    return false;
}

static bool php_xml_parser_set_option(Object& object, int64_t option, const Value& value) {
    auto& parser = object.as<PushParser>();
    if (!value.is_bool() && !value.is_int() && !value.is_string()) {
        function_warning("Argument #3 ($value) must be of type string|int|bool, {} given", type_name(value));
    }
    switch (option) {
        case kCaseFolding: parser.folds_case = to_bool(value); break;
        case kSkipWhite: parser.skips_white_space = to_bool(value); break;
        case kTargetEncoding: parser.encoding = encoding_named(*to_string(value), 3, "target"); break;
        case kParseHuge:
            if (parser.is_parsing) throw_error("Cannot change option XML_OPTION_PARSE_HUGE while parsing");
            parser.allows_huge_input = to_bool(value);
            break;
        case kSkipTagStart: {
            const int64_t count = to_int(value);
            if (count < 0 || count > INT_MAX) {
                function_warning("Argument #3 ($value) must be between 0 and {} for option XML_OPTION_SKIP_TAGSTART",
                                 INT_MAX);
                return false;
            }
            parser.skipped_name_bytes = static_cast<size_t>(count);
            break;
        }
        default: throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    }
    return true;
}

static Value php_xml_parser_get_option(Object& object, int64_t option) {
    const auto& parser = object.as<PushParser>();
    switch (option) {
        case kCaseFolding: return parser.folds_case;
        case kSkipWhite: return parser.skips_white_space;
        case kParseHuge: return parser.allows_huge_input;
        case kSkipTagStart: return parser.skipped_name_bytes;
        case kTargetEncoding:
            return Value::string(
                std::ranges::find(kEncodings, parser.encoding, &std::pair<std::string_view, Encoding>::second)->first);
        default: throw_argument_value_error(2, "must be a XML_OPTION_* constant");
    }
}

}  // namespace tusk::ext
