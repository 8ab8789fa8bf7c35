#include "ext/xml/push_parser.h"

#include <libxml/parserInternals.h>

#include "base/ascii.h"
#include "runtime/convert.h"

namespace tusk::ext {

using namespace xml;

namespace {

/// XML_ERROR_EXTERNAL_ENTITY_HANDLING
constexpr int kExternalEntityHandlingError = 21;

PushParser& from(void* user_data) { return *static_cast<PushParser*>(user_data); }

std::string as_written(const xmlChar* prefix, const xmlChar* local) {
    return prefix ? fmt::format("{}:{}", view(prefix), view(local)) : std::string(view(local));
}

std::string start_tag(std::string_view name, std::span<const std::pair<std::string, std::string_view>> attributes) {
    std::string tag = fmt::format("<{}", name);
    for (const auto& [key, value] : attributes) tag += fmt::format(" {}=\"{}\"", key, value);
    return tag + '>';
}

}  // namespace

void PushParser::free_context(xmlParserCtxt* context) {
    xmlFreeDoc(context->myDoc);
    xmlFreeParserCtxt(context);
}

xmlSAXHandler PushParser::callbacks(bool has_namespaces) {
    xmlSAXHandler sax{};
    sax.initialized = has_namespaces ? XML_SAX2_MAGIC : 1;
    sax.getEntity = [](void* self, const xmlChar* name) { return from(self).entity(name); };
    sax.characters = sax.ignorableWhitespace = sax.cdataBlock = [](void* self, const xmlChar* data, int size) {
        from(self).text(view(data, static_cast<size_t>(size)));
    };
    sax.comment = [](void* self, const xmlChar* text) {
        from(self).pass_to_default(fmt::format("<!--{}-->", view(text)));
    };
    sax.processingInstruction = [](void* self, const xmlChar* name, const xmlChar* data) {
        PushParser& parser = from(self);
        if (!parser.wants(kInstruction))
            return parser.pass_to_default(fmt::format("<?{} {}?>", view(name), view(data)));
        parser.notify(kInstruction, {parser.decode(view(name)), parser.decode_or_false(data)});
    };
    sax.notationDecl = [](void* self, const xmlChar* name, const xmlChar* public_id, const xmlChar* system_id) {
        PushParser& parser = from(self);
        parser.notify(kNotation, {parser.decode(view(name)), false, parser.decode_or_false(system_id),
                                  parser.decode_or_false(public_id)});
    };
    sax.unparsedEntityDecl = [](void* self, const xmlChar* name, const xmlChar* public_id, const xmlChar* system_id,
                                const xmlChar* notation) {
        PushParser& parser = from(self);
        parser.notify(kUnparsedEntity, {parser.decode(view(name)), false, parser.decode_or_false(system_id),
                                        parser.decode_or_false(public_id), parser.decode_or_false(notation)});
    };
    if (has_namespaces) {
        sax.startElementNs = [](void* self, const xmlChar* local, const xmlChar* prefix, const xmlChar* uri,
                                int declared, const xmlChar** declarations, int count, int,
                                const xmlChar** attributes) {
            from(self).start_in_namespace(local, prefix, uri, {declarations, 2 * static_cast<size_t>(declared)},
                                          {attributes, 5 * static_cast<size_t>(count)});
        };
        sax.endElementNs = [](void* self, const xmlChar* local, const xmlChar* prefix, const xmlChar* uri) {
            from(self).end_element(from(self).expanded_name(local, uri), as_written(prefix, local));
        };
        return sax;
    }
    sax.startElement = [](void* self, const xmlChar* name, const xmlChar** pairs) {
        Attributes attributes;
        for (; pairs && *pairs; pairs += 2) attributes.emplace_back(view(pairs[0]), view(pairs[1]));
        from(self).start_element(view(name), attributes);
    };
    sax.endElement = [](void* self, const xmlChar* name) { from(self).end_element(view(name), view(name)); };
    return sax;
}

void PushParser::start(std::optional<std::string> namespace_separator) {
    library();
    xmlSAXHandler sax = callbacks(namespace_separator.has_value());
    context_.reset(xmlCreatePushParserCtxt(&sax, this, nullptr, 0, nullptr));
    xmlCtxtUseOptions(context_.get(), XML_PARSE_OLDSAX | XML_PARSE_NOENT);
    // libxml2 then leaves references in content to `entity`, and loads nothing.
    context_->wellFormed = 0;
    separator_ = namespace_separator.value_or("");
}

bool PushParser::parse(std::string_view data, bool is_final, StructBuilder* builder) {
    const int size = size_of(data);
    const LibraryScope scope;
    context_->options = allows_huge_input ? context_->options | XML_PARSE_HUGE : context_->options & ~XML_PARSE_HUGE;
    if (allows_huge_input) xmlDictSetLimit(context_->dict, 0);
    is_parsing = true;
    builder_ = builder;
    const int status = xmlParseChunk(context_.get(), data.data(), size, is_final);
    is_parsing = false;
    builder_ = nullptr;
    return status == XML_ERR_OK || (context_->lastError.level <= XML_ERR_WARNING && !context_->disableSAX);
}

void PushParser::trace(Tracer& tracer) const {
    for (const Handler& handler : handlers) handler.callback.trace(tracer);
    tracer(target);
}

Value PushParser::notify(Event event, std::initializer_list<Value> arguments) {
    const Callable callback = handlers[event].callback;
    if (!callback) return {};
    Value values[6] = {Value(static_cast<Object&>(*this))};
    std::copy(arguments.begin(), arguments.end(), values + 1);
    Value result;
    run_guarded([&] { result = callback.call({values, arguments.size() + 1}); });
    return result;
}

Str PushParser::decode(std::string_view text) const {
    if (encoding == Encoding::Utf8) return String::make(text);
    std::string narrow;
    while (!text.empty()) {
        int size = static_cast<int>(std::min<size_t>(text.size(), 4));
        const auto code = static_cast<uint32_t>(xmlGetUTF8Char(chars(text.data()), &size));
        narrow += code <= static_cast<uint32_t>(encoding) ? static_cast<char>(code) : '?';
        text.remove_prefix(static_cast<size_t>(std::max(size, 1)));
    }
    return String::make(narrow);
}

Value PushParser::decode_or_false(const xmlChar* text) const { return text ? Value(decode(view(text))) : Value(false); }

Str PushParser::decode_name(std::string_view name) const {
    std::string folded(name);
    for (char& c : folded) c = folds_case ? ascii::to_upper(c) : c;
    return decode(folded);
}

Str PushParser::tag_name(std::string_view name) const {
    Str whole = decode_name(name);
    return skipped_name_bytes ? String::make(whole->view().substr(std::min(skipped_name_bytes, whole->size()))) : whole;
}

std::string PushParser::expanded_name(const xmlChar* local, const xmlChar* uri) const {
    return uri ? fmt::format("{}{}{}", view(uri), separator_, view(local)) : std::string(view(local));
}

void PushParser::start_element(std::string_view name, const Attributes& attributes) {
    if (!wants(kStartElement)) return pass_to_default(start_tag(name, attributes));
    const Str tag = tag_name(name);
    Arr table = Array::make();
    for (const auto& [key, value] : attributes) table->set(Key::of(*decode_name(key)), decode(value));
    notify(kStartElement, {tag, table});
    if (builder_) run_guarded([&] { builder_->open(*tag, *table); });
}

void PushParser::start_in_namespace(const xmlChar* local, const xmlChar* prefix, const xmlChar* uri,
                                    std::span<const xmlChar*> declarations, std::span<const xmlChar*> fields) {
    const bool is_verbatim = !wants(kStartElement);
    Attributes attributes;
    for (size_t at = 0; at < declarations.size(); at += 2) {
        const xmlChar* declared = declarations[at];
        notify(kStartNamespace, {decode_or_false(declared), decode_or_false(declarations[at + 1])});
        if (!is_verbatim) continue;
        attributes.emplace_back(declared ? as_written(chars("xmlns"), declared) : "xmlns", view(declarations[at + 1]));
    }
    // The fields of each are its local name, prefix and URI, and the start and end of its value.
    for (; !fields.empty(); fields = fields.subspan(5)) {
        attributes.emplace_back(is_verbatim ? as_written(fields[1], fields[0]) : expanded_name(fields[0], fields[2]),
                                view(fields[3], static_cast<size_t>(fields[4] - fields[3])));
    }
    start_element(is_verbatim ? as_written(prefix, local) : expanded_name(local, uri), attributes);
}

void PushParser::end_element(std::string_view name, std::string_view written) {
    if (!wants(kEndElement)) return pass_to_default(fmt::format("</{}>", written));
    const Str tag = tag_name(name);
    notify(kEndElement, {tag});
    if (builder_) run_guarded([&] { builder_->close(*tag); });
}

void PushParser::text(std::string_view data) {
    if (!wants(kCharacterData)) return pass_to_default(data);
    const Str decoded = decode(data);
    notify(kCharacterData, {decoded});
    if (builder_) run_guarded([&] { builder_->add_text(*decoded, skips_white_space); });
}

void PushParser::pass_to_default(std::string_view markup) {
    if (wants(kDefault)) notify(kDefault, {decode(markup)});
}

xmlEntity* PushParser::entity(const xmlChar* name) {
    if (context_->inSubset) return nullptr;
    xmlEntity* found = xmlGetPredefinedEntity(name);
    if (!found) found = xmlGetDocEntity(context_->myDoc, name);
    if (found && (context_->instate == XML_PARSER_ENTITY_VALUE || context_->instate == XML_PARSER_ATTRIBUTE_VALUE))
        return found;
    if (found && found->etype == XML_EXTERNAL_GENERAL_PARSED_ENTITY) {
        if (!wants(kExternalEntity)) return found;
        const Value answer =
            notify(kExternalEntity, {decode(view(name)), String::empty(), decode_or_false(found->SystemID),
                                     decode_or_false(found->ExternalID)});
        if (!answer.is_object() && to_int(answer) == 0) {
            xmlStopParser(context_.get());
            context_->errNo = kExternalEntityHandlingError;
        }
        return found;
    }
    const bool is_predefined = found && found->etype == XML_INTERNAL_PREDEFINED_ENTITY;
    if (wants(kDefault) && !(is_predefined && wants(kCharacterData))) {
        pass_to_default(fmt::format("&{};", view(name)));
    } else if (found && wants(kCharacterData)) {
        text(view(found->content));
    }
    return found;
}

}  // namespace tusk::ext
