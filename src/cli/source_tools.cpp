#include "cli/source_tools.h"

#include <algorithm>

#include "cli/source.h"
#include "cli/status.h"
#include "ext/standard/highlight.h"
#include "inspect/dump.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

void print_inspection(const Options& options, const Source& source) {
    ini().set("display_errors", "stderr");  // what is printed must stay JSON, dot or HTML
    const CompileOptions compiling = options_for_main(source.name);
    echo(options.action == Action::Explore
             ? inspect::explore(*source.text, compiling)
             : inspect::dump(options.stage, options.format.value_or(inspect::Format::Text), *source.text, compiling));
}

int lint_file(vm::Request& request, const std::optional<std::string>& file) {
    const Source source = read_source(file);
    if (!source.text) return kFailure;
    const bool is_valid = request.run([&] { vm::load_script(*source.text, options_for_main(source.name)); });
    engine().symbols.forget_declarations();  // each file is checked on its own
    echo(fmt::format("{} {}\n", is_valid ? "No syntax errors detected in" : "Errors parsing", source.name));
    return is_valid ? kSuccess : kScriptError;
}

}  // namespace

int lint(vm::Request& request, const Options& options) {
    int status = lint_file(request, options.file);
    for (const std::string& file : options.arguments) status = std::max(status, lint_file(request, file));
    return status;
}

int print_source(const Options& options) {
    const Source source = read_source(options.file);
    if (!source.text) return kFailure;
    switch (options.action) {
        case Action::Highlight: echo(*ext::highlight_source(*source.text)); break;
        case Action::Strip: echo(*ext::strip_source(*source.text)); break;
        default: print_inspection(options, source);
    }
    return kSuccess;
}

}  // namespace tusk::cli
