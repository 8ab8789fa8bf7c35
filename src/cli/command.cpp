#include "cli/command.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "base/ascii.h"
#include "base/version.h"
#include "cli/settings.h"
#include "cli/superglobals.h"
#include "ext/core/extensions.h"
#include "ext/standard/highlight.h"
#include "ext/standard/streams/standard_streams.h"
#include "inspect/ast_dump.h"
#include "inspect/bytecode_dump.h"
#include "runtime/string_builder.h"
#include "syntax/parser.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

constexpr int kFailure = 1;
constexpr int kScriptError = 255;

struct Source {
    /// As the user wrote it.
    std::string name;
    std::string path;
    Str text;
};

/// Null if it cannot be read.
Str read_all(int descriptor) {
    constexpr size_t kChunk = 16384;
    StringBuilder text;
    while (true) {
        const ssize_t count = read(descriptor, text.reserve(kChunk), kChunk);
        if (count == 0) return text.finish();
        if (count < 0 && errno != EINTR) return nullptr;
        if (count > 0) text.commit(static_cast<size_t>(count));
    }
}

/// Says so if the file cannot be read, and then has no text.
Source read_source(const std::optional<std::string>& file) {
    if (!file) return {"Standard input code", "Standard input code", read_all(STDIN_FILENO)};
    const int descriptor = open(file->c_str(), O_RDONLY | O_CLOEXEC);
    Str text = descriptor < 0 ? nullptr : read_all(descriptor);
    if (descriptor >= 0) close(descriptor);
    if (!text) fmt::print(stderr, "Could not open input file: {}\n", *file);
    const std::unique_ptr<char, decltype(&std::free)> resolved(realpath(file->c_str(), nullptr), std::free);
    return {*file, resolved ? resolved.get() : *file, std::move(text)};
}

CompileOptions options_for_main(std::string_view path) {
    CompileOptions options = vm::compile_options_for(path);
    options.skips_shebang = true;
    return options;
}

void include_setting(std::string_view setting) {
    if (const std::string_view path = ini().get_string(setting); !path.empty())
        vm::include_file(IncludeMode::Require, *String::make(path));
}

void run_file(const Options& options, const Source& source) {
    define_superglobals(source.name, options.file.value_or(""), options.arguments);
    if (options.file) separate(engine().included_files).set(Key::name(intern(source.path)), true);
    include_setting("auto_prepend_file");
    vm::run_script(vm::load_script(*source.text, options_for_main(source.path)));
    include_setting("auto_append_file");
}

void run_code(const Options& options) {
    define_superglobals("Standard input code", "", options.arguments);
    CompileOptions compile_options = vm::compile_options_for("Command line code");
    compile_options.is_code = true;
    vm::run_script(vm::load_script(options.code, compile_options));
}

void dump(Action action, const Source& source) {
    const CompileOptions options = options_for_main(source.name);
    if (action == Action::DumpAst) {
        Arena arena;
        const syntax::ParseResult parsed =
            syntax::parse(*source.text, {.skip_shebang = true, .short_open_tag = options.short_open_tag}, arena);
        if (parsed.root) return echo(dump_ast(*parsed.root));
    }
    const Unit unit = compile(*source.text, options);
    vm::report_diagnostics(unit, *options.path);
    echo(dump_bytecode(unit));
}

int lint(vm::Request& request, const std::optional<std::string>& file) {
    const Source source = read_source(file);
    if (!source.text) return kFailure;
    // Each file is checked on its own, so what it declares is forgotten again.
    const bool is_valid = request.run([&] { vm::load_script(*source.text, options_for_main(source.name)); });
    std::vector<String*> functions;
    std::vector<String*> classes;
    for (auto [name, function] : engine().symbols.functions) {
        if (!function.native) functions.push_back(&name);
    }
    for (auto [name, cls] : engine().symbols.classes) {
        if (!cls.is(ClassFlag::Builtin)) classes.push_back(&name);
    }
    for (const String* name : functions) engine().symbols.functions.remove(*name);
    for (const String* name : classes) engine().symbols.classes.remove(*name);
    echo(fmt::format("{} {}\n", is_valid ? "No syntax errors detected in" : "Errors parsing", source.name));
    return is_valid ? 0 : kScriptError;
}

void list_modules() {
    std::vector<std::string_view> names = ext::loaded_extensions();
    std::ranges::sort(names, {}, ascii::lowercase);
    echo("[PHP Modules]\n");
    for (const std::string_view name : names) echo(fmt::format("{}\n", name));
    echo("\n[Zend Modules]\n\n");
}

int perform(vm::Request& request, const Options& options) {
    switch (options.action) {
        case Action::Help: echo(usage()); return 0;
        case Action::Version:
            echo(fmt::format("PHP {} (cli) (Tusk {}) (NTS)\n", find_constant("PHP_VERSION")->value.as_string(),
                             kVersion));
            return 0;
        case Action::Modules: list_modules(); return 0;
        case Action::RunCode: run_code(options); return 0;
        case Action::Lint: {
            int status = lint(request, options.file);
            for (const std::string& file : options.arguments) status = std::max(status, lint(request, file));
            return status;
        }
        default: break;
    }
    const Source source = read_source(options.file);
    if (!source.text) return kFailure;
    switch (options.action) {
        case Action::Run: run_file(options, source); break;
        case Action::Highlight: echo(*ext::highlight_source(*source.text)); break;
        case Action::Strip: echo(*ext::strip_source(*source.text)); break;
        default: dump(options.action, source);
    }
    return 0;
}

}  // namespace

int run_command(vm::Request& request, const Options& options) {
    if (!options.error.empty()) {
        fmt::print(stderr, "{}\nTry 'tusk -h' for the options.\n", options.error);
        return kFailure;
    }
    int status = 0;
    request.run([&] {
        apply_settings(options.settings);
        ext::open_standard_streams();
        status = perform(request, options);
    });
    const int script_status = request.finish();
    return status ? status : script_status;
}

}  // namespace tusk::cli
