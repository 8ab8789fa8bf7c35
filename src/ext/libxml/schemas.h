// Compiling XML Schema and RELAX NG grammars.
#pragma once

#include <libxml/relaxng.h>
#include <libxml/xmlschemas.h>

#include "ext/libxml/documents.h"

namespace tusk::ext::xml {

using Schema = Owned<xmlSchema, xmlSchemaFree>;
using RelaxNg = Owned<xmlRelaxNG, xmlRelaxNGFree>;

/// Null after warnings. Call both within a LibraryScope.
Schema compile_schema(const String& input, Source source);
RelaxNg compile_relax_ng(const String& input, Source source);

}  // namespace tusk::ext::xml
