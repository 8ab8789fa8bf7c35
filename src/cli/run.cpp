#include "cli/run.h"

#include "cli/source.h"
#include "cli/status.h"
#include "cli/superglobals.h"
#include "ext/phar/hooks.h"
#include "ext/standard/streams/stream.h"
#include "ext/zlib/hooks.h"
#include "runtime/scope.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

void run_source(const Source& source) {
    ext::zlib::start_configured_compression();
    include_setting("auto_prepend_file");
    vm::run_script(vm::load_script(*ext::phar::script_in(source.path, source.text), options_for_main(source.path)));
    include_setting("auto_append_file");
}

/// Sets `$argn` and `$argi`; false at the end. The script may itself read from STDIN, or close it.
bool read_next_line(int64_t number) {
    ext::Stream* input = ext::Stream::cast(find_constant("STDIN")->value);
    const Str line = input ? input->read_line() : nullptr;
    if (!line) return false;
    Scope::global().place(intern("argn")) =
        Value::string(line->view().substr(0, line->view().find_last_not_of("\r\n") + 1));
    Scope::global().place(intern("argi")) = number;
    return true;
}

}  // namespace

void evaluate_code(std::string_view code, std::string_view name) {
    CompileOptions options = vm::compile_options_for(name);
    options.is_code = true;
    vm::run_script(vm::load_script(code, options));
}

void include_setting(std::string_view setting) {
    if (const std::string_view path = ini().get_string(setting); !path.empty())
        vm::include_file(IncludeMode::Require, *String::make(path));
}

int run_file(const Options& options) {
    const Source source = read_source(options.file);
    if (!source.text) return kFailure;
    define_superglobals(options.file, options.arguments);
    if (options.file) separate(engine().included_files).set(Key::name(intern(source.path)), true);
    run_source(source);
    return kSuccess;
}

int run_code(const Options& options) {
    define_superglobals(std::nullopt, options.arguments);
    evaluate_code(options.code.value_or(""), "Command line code");
    return kSuccess;
}

int process_lines(vm::Request& request, const Options& options) {
    const Source source = options.file ? read_source(options.file) : Source();
    if (options.file && !source.text) return kFailure;
    define_superglobals(options.file, options.arguments);
    const auto run_given = [&](const std::optional<std::string>& code, std::string_view name) {
        if (code && !engine().errors.had_fatal) request.run([&] { evaluate_code(*code, name); });
    };
    run_given(options.begin_code, "Command line begin code");
    for (int64_t number = 1; engine().exit_status == 0 && read_next_line(number); ++number) {
        run_given(options.code, "Command line run code");
        if (source.text && !request.run([&] { run_source(source); })) break;
    }
    run_given(options.end_code, "Command line end code");
    return kSuccess;
}

}  // namespace tusk::cli
