#include "ext/libxml/library.h"

#include <cstdarg>

#include "ext/libxml/tree.h"

namespace tusk::ext::xml {
namespace {

/// Adds a piece to the message, and says whether that is now complete.
[[gnu::format(printf, 2, 0)]] bool append_piece(std::string& message, const char* format, va_list arguments) {
    char* piece = nullptr;
    if (vasprintf(&piece, format, arguments) < 0) return false;
    message += Owned<char, free>(piece).get();
    if (!message.ends_with('\n')) return false;
    while (message.ends_with('\n')) message.pop_back();
    return true;
}

[[gnu::format(printf, 3, 0)]] void receive(const xmlParserCtxt* parser, Severity severity, const char* format,
                                           va_list arguments) {
    Library& shared = library();
    if (!append_piece(shared.partial_message, format, arguments)) return;
    std::string message = std::exchange(shared.partial_message, {});
    if (parser && parser->input && !shared.collects_problems) {
        const char* file = parser->input->filename;
        message += fmt::format(" in {}, line: {}", file ? file : "Entity", parser->input->line);
    }
    add_problem(std::move(message), severity);
}

void collect(void*, xmlError* error) { library().problems.push_back(Problem::from(*error)); }

}  // namespace

void release_memory(void* block) {
    xmlFreeFunc free_block = nullptr;
    xmlMemGet(&free_block, nullptr, nullptr, nullptr);
    free_block(block);
}

QualifiedName::QualifiedName(const String& qualified) {
    xmlChar* first = nullptr;
    local.reset(xmlSplitQName2(chars(qualified), &first));
    prefix.reset(first);
    if (!local) local.reset(xmlStrdup(chars(qualified)));
}

int size_of(std::string_view text) {
    if (text.size() > INT_MAX) throw_value_error("{}(): Input string is too long", running_function_name());
    return static_cast<int>(text.size());
}

Problem Problem::from(const xmlError& error) {
    return {error.level,
            error.code,
            error.int2,
            error.line,
            error.message ? error.message : "",
            error.file ? error.file : ""};
}

Library::Library() {
    xmlInitParser();
    xmlResetLastError();
    xmlSetGenericErrorFunc(nullptr, on_message);
    route_input_and_output();
    watch_freed_nodes();
}

Library::~Library() {
    xmlSetStructuredErrorFunc(nullptr, nullptr);
    xmlResetLastError();
}

void Library::set_collects_problems(bool collects) {
    collects_problems = collects;
    xmlSetStructuredErrorFunc(nullptr, collects ? collect : nullptr);
    if (!collects) problems.clear();
}

LibraryScope::~LibraryScope() {
    if (!library_.unreported.empty()) report_diagnostics();
    if (--library_.open_scopes > 0) return;
    while (!library_.postponed.empty()) {
        Anchor* anchor = library_.postponed.back();
        library_.postponed.pop_back();
        anchor->release();
    }
}

void report_diagnostics() noexcept {
    try {
        for (const auto& [severity, message] : std::exchange(library().unreported, {})) {
            if (has_pending()) return;
            severity == Severity::Notice ? function_notice("{}", message) : function_warning("{}", message);
        }
    } catch (const Unwind&) {  // It stays pending.
    }
}

void add_problem(std::string message, Severity severity) {
    Library& shared = library();
    if (shared.collects_problems) return shared.problems.push_back({.message = std::move(message)});
    shared.unreported.push_back({severity, std::move(message)});
}

void queue_warning(std::string message) { library().unreported.push_back({Severity::Warning, std::move(message)}); }

void on_message(void*, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    receive(nullptr, Severity::Warning, format, arguments);
    va_end(arguments);
}

void on_parser_error(void* parser, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    receive(static_cast<xmlParserCtxt*>(parser), Severity::Warning, format, arguments);
    va_end(arguments);
}

void on_parser_warning(void* parser, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    receive(static_cast<xmlParserCtxt*>(parser), Severity::Notice, format, arguments);
    va_end(arguments);
}

}  // namespace tusk::ext::xml
