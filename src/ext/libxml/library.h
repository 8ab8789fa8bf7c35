// The engine's use of libxml2: its diagnostics, and its input and output, which all go through PHP's streams.
#pragma once

#include <libxml/parser.h>

#include <vector>

#include "ext/libxml/text.h"
#include "ext/standard/streams/stream.h"
#include "runtime/call.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext::xml {

class Anchor;

/// A message as `LibXMLError` shows it.
struct Problem {
    int level = XML_ERR_ERROR;
    int code = XML_ERR_INTERNAL_ERROR;
    int column = 0;
    int line = 0;
    std::string message{};
    std::string file{};

    static Problem from(const xmlError& error);
};

struct Library : ExtensionState {
    struct Diagnostic {
        Severity severity;
        std::string message;
    };

    Library();
    ~Library() override;

    void set_collects_problems(bool collects);

    /// `libxml_use_internal_errors`
    bool collects_problems = false;
    std::vector<Problem> problems;
    /// libxml2 writes a message in pieces, and ends it with a newline.
    std::string partial_message;
    std::vector<Diagnostic> unreported;

    Ref<Context> context;
    Value entity_loader;
    Callable resolved_entity_loader;
    bool refuses_input = false;

    /// How many LibraryScopes are open, and what is kept alive until none is.
    uint32_t open_scopes = 0;
    std::vector<Anchor*> postponed;
    /// Gives each state of each document a number of its own.
    uint64_t clock = 0;
};

/// Loads and sets up libxml2 at the first call.
inline Library& library() { return state<Library>(); }

/// Surrounds any call of libxml2 that may report a problem or run PHP code. While it lives no node is freed, and
/// warnings wait, so that an error handler cannot change a tree under libxml2.
class LibraryScope {
public:
    LibraryScope() : library_(library()) { ++library_.open_scopes; }
    LibraryScope(const LibraryScope&) = delete;
    LibraryScope& operator=(const LibraryScope&) = delete;
    ~LibraryScope();

private:
    Library& library_;
};

/// Reports the warnings that wait.
void report_diagnostics() noexcept;
/// A warning, or an entry for `libxml_get_errors`.
void add_problem(std::string message, Severity severity = Severity::Warning);
/// A warning that follows those that wait.
void queue_warning(std::string message);

/// Runs PHP code from a callback of libxml2, which no exception may cross. False if one is pending.
template <class Action>
bool run_guarded(Action action) noexcept {
    report_diagnostics();
    if (has_pending()) return false;
    try {
        action();
    } catch (const Unwind&) {
        return false;
    }
    return !has_pending();
}

/// For libxml2's printf-like handlers: the first ignores its context, the others take a parser and add its position.
[[gnu::format(printf, 2, 3)]] void on_message(void*, const char* format, ...);
[[gnu::format(printf, 2, 3)]] void on_parser_error(void* parser, const char* format, ...);
[[gnu::format(printf, 2, 3)]] void on_parser_warning(void* parser, const char* format, ...);

/// What to hand libxml2 for a file name or URI that the script gave: local paths become absolute.
std::string locate(const String& name);
/// Null after a warning.
Ref<Stream> open_for_writing(const char* uri);
/// Callbacks for a context that is a counted Stream, which closing releases.
int read_from_stream(void* stream, char* bytes, int size);
int release_stream(void* stream);
/// The number of bytes, or false.
Value write_file(const String& uri, std::string_view bytes);

/// Makes libxml2 on this thread open files through streams and ask the script's entity loader.
void route_input_and_output();

}  // namespace tusk::ext::xml
