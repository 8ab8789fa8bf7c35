// What works on a whole document, and may load further files to do so.
#pragma once

#include "ext/dom/objects.h"
#include "ext/libxml/documents.h"

namespace tusk::ext::dom {

bool validate_with_dtd(xmlDoc* document);
bool validate_with_schema(xmlDoc* document, const String& schema, Source source, bool adds_defaults);
bool validate_with_relax_ng(xmlDoc* document, const String& grammar, Source source);
/// The number of XIncludes that were replaced; negative on failure.
int process_includes(xmlDoc* document, int options);

}  // namespace tusk::ext::dom
