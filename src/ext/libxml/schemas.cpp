#include "ext/libxml/schemas.h"

namespace tusk::ext::xml {

Schema compile_schema(const String& input, Source source) {
    const Owned<xmlSchemaParserCtxt, xmlSchemaFreeParserCtxt> parser(
        source == Source::File ? xmlSchemaNewParserCtxt(locate(input).c_str())
                               : xmlSchemaNewMemParserCtxt(input.data(), size_of(input)));
    xmlSchemaSetParserErrors(parser.get(), on_message, on_message, nullptr);
    return Schema(xmlSchemaParse(parser.get()));
}

RelaxNg compile_relax_ng(const String& input, Source source) {
    const Owned<xmlRelaxNGParserCtxt, xmlRelaxNGFreeParserCtxt> parser(
        source == Source::File ? xmlRelaxNGNewParserCtxt(locate(input).c_str())
                               : xmlRelaxNGNewMemParserCtxt(input.data(), size_of(input)));
    xmlRelaxNGSetParserErrors(parser.get(), on_message, on_message, nullptr);
    return RelaxNg(xmlRelaxNGParse(parser.get()));
}

}  // namespace tusk::ext::xml
