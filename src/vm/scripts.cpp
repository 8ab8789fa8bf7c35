#include "vm/scripts.h"

#include "runtime/engine.h"
#include "runtime/linking/link.h"
#include "runtime/scope.h"
#include "vm/cache/code_cache.h"

namespace tusk::vm {
namespace {

/// Scripts that declare no class, such as templates, are often included again; their code lasts, so it is reused.
struct CompiledScripts : ExtensionState {
    struct Entry {
        std::string source;
        Unit unit;
    };

    std::unordered_multimap<size_t, Entry> by_hash;
    /// How many each path has had.
    std::unordered_map<const String*, uint32_t> anonymous_classes;
};

bool can_run_again(const Unit& unit) { return unit.script && unit.hoisted.empty(); }

Unit compile_once(std::string_view source, const CompileOptions& options) {
    auto& compiled = state<CompiledScripts>().by_hash;
    const size_t hash = size_t{options.path->hash()} << 32 | String::hash_of(source);
    for (auto [entry, end] = compiled.equal_range(hash); entry != end; ++entry) {
        if (entry->second.unit.script->origin.file == options.path && entry->second.source == source)
            return entry->second.unit;
    }
    Unit unit = cache::load_or_compile(source, options);
    if (unit.anonymous_class_count > 0)
        state<CompiledScripts>().anonymous_classes[options.path] += unit.anonymous_class_count;
    if (can_run_again(unit) && !options.decode)
        compiled.emplace(hash, CompiledScripts::Entry{std::string(source), unit});
    return unit;
}

Inclusion load_file(IncludeMode mode, const String& name) {
    Engine& vm = engine();
    const bool is_once = mode == IncludeMode::IncludeOnce || mode == IncludeMode::RequireOnce;
    if (name.is_empty()) throw_value_error("Path must not be empty");
    const Str resolved = is_once && !name.contains_nul() ? vm.services.source_files.resolve(name) : nullptr;
    if (resolved && vm.included_files->contains(Key::name(*resolved))) return {nullptr, true};

    if (name.contains_nul()) function_warning("Filename cannot contain null bytes");
    const std::optional<SourceFile> file =
        name.contains_nul() ? std::nullopt : vm.services.source_files.read(resolved ? *resolved : name);
    check_pending();
    if (!file) {
        const std::string_view include_path = vm.ini.get_string("include_path");
        if (mode >= IncludeMode::Require)
            throw_error("Failed opening required '{}' (include_path='{}')", name.c_str(), include_path);
        function_warning("Failed opening '{}' for inclusion (include_path='{}')", name.c_str(), include_path);
        return {};
    }
    if (is_once && vm.included_files->contains(Key::name(*file->path))) return {nullptr, true};
    separate(vm.included_files).set(Key::name(*file->path), true);
    CompileOptions options = compile_options_for(*file->path);
    options.skips_shebang = true;
    return {&load_script(*file->text, options)};
}

}  // namespace

CompileOptions compile_options_for(std::string_view path) {
    String* interned = &intern(path);
    const auto& anonymous_classes = state<CompiledScripts>().anonymous_classes;
    const auto earlier = anonymous_classes.find(interned);
    return {.path = interned,
            .short_open_tag = ini().get_bool("short_open_tag"),
            .compiles_assertions = ini().assertions >= 0,
            .decode = state<ScriptHooks>().decode,
            .first_anonymous_class = earlier == anonymous_classes.end() ? 0 : earlier->second};
}

void report_diagnostics(const Unit& unit, String& path) {
    for (const Unit::Diagnostic& diagnostic : unit.diagnostics) {
        const bool is_error = !unit.script && &diagnostic == &unit.diagnostics.back();
        if (is_error && !unit.error_class.empty()) {
            Ref<Object> error = make_exception(builtin_class(unit.error_class), diagnostic.message);
            slot_of(*error, ThrowableSlot::File) = path;
            slot_of(*error, ThrowableSlot::Line) = diagnostic.line;
            throw_object(std::move(error));
        }
        report(diagnostic.severity, diagnostic.message, {&path, diagnostic.line});
    }
}

Function& load_script(std::string_view source, const CompileOptions& options) {
    const Unit unit = compile_once(source, options);
    if (const auto define = state<ScriptHooks>().on_superglobal) {
        for (const String* name : unit.superglobals) define(*name);
    }
    // An error handler may use what a file declares, though not what `eval` does.
    const bool reports_last = unit.script && !options.is_code && engine().errors.error_handler.callable;
    if (!reports_last) report_diagnostics(unit, *options.path);
    if (unit.halt_offset >= 0) define_halt_offset(*options.path, unit.halt_offset);
    for (const auto& [function, cls] : unit.hoisted) {
        function ? declare_function(*function) : declare_class_early(*cls);
    }
    if (reports_last) report_diagnostics(unit, *options.path);
    check_pending();
    return *unit.script;
}

Inclusion load_inclusion(IncludeMode mode, const String& operand) {
    if (mode != IncludeMode::Eval) return load_file(mode, operand);
    const Location where = current_location();
    CompileOptions options = compile_options_for(fmt::format("{}({}) : eval()'d code", *where.file, where.line));
    options.is_code = true;
    return {&load_script(operand, options)};
}

Value run_script(Function& script) { return Callable{&script, nullptr, nullptr, Scope::global()}(); }

std::optional<Value> include_file(IncludeMode mode, const String& path) {
    const Inclusion inclusion = load_file(mode, path);
    if (inclusion.script) return run_script(*inclusion.script);
    return inclusion.was_included ? std::optional<Value>(true) : std::nullopt;
}

}  // namespace tusk::vm
