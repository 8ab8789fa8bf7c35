// Strings and owned pointers on their way to and from libxml2.
#pragma once

#include <libxml/xmlstring.h>

#include <memory>
#include <string>

#include "runtime/value.h"

namespace tusk::ext::xml {

/// Frees what libxml2 allocated.
void release_memory(void* block);

template <auto kFree>
struct FreedBy {
    template <class T>
    void operator()(T* pointer) const {
        kFree(pointer);
    }
};

template <class T, auto kFree>
using Owned = std::unique_ptr<T, FreedBy<kFree>>;
using OwnedText = Owned<xmlChar, release_memory>;

inline const xmlChar* chars(const char* text) { return reinterpret_cast<const xmlChar*>(text); }
inline const xmlChar* chars(const std::string& text) { return chars(text.c_str()); }
inline const xmlChar* chars(const String& text) { return chars(text.c_str()); }
inline const xmlChar* chars(const String* text) { return text ? chars(*text) : nullptr; }
inline const xmlChar* chars_unless_empty(const String* text) {
    return text && !text->is_empty() ? chars(*text) : nullptr;
}
inline const char* c_str(const String* text) { return text ? text->c_str() : nullptr; }
inline const char* c_str(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

/// Empty for null.
inline std::string_view view(const xmlChar* text) { return text ? c_str(text) : ""; }
inline std::string_view view(const xmlChar* text, size_t size) { return {c_str(text), size}; }
inline Str string_of(const xmlChar* text) { return String::make(view(text)); }
inline Value string_or_null(const xmlChar* text) { return text ? Value(string_of(text)) : Value(); }
/// These two free `text`.
inline Str take_string(xmlChar* text) { return string_of(OwnedText(text).get()); }
inline Value take_string_or_null(xmlChar* text) { return string_or_null(OwnedText(text).get()); }

/// "prefix:local" in its two parts.
struct QualifiedName {
    explicit QualifiedName(const String& qualified);

    /// Null if there is none.
    OwnedText prefix;
    OwnedText local;
};

/// A size as libxml2 takes it; throws ValueError if it does not fit.
int size_of(std::string_view text);

}  // namespace tusk::ext::xml
