#include "vm/scripts.h"

#include "runtime/engine.h"
#include "runtime/linking/link.h"
#include "runtime/scope.h"
#include "vm/cache/code_cache.h"
#include "vm/cache/store.h"

namespace tusk::vm {
namespace {

bool only_declares(const Body& script) {
    const auto declares = [](const Instruction& ins) {
        return ins.op == Op::Enter || (ins.op == Op::DeclareClass && ins.quiet) || ins.op == Op::ReturnFromScript;
    };
    return std::ranges::none_of(script.variables, std::identity()) && std::ranges::all_of(script.code, declares);
}

/// As a file without `return` does.
bool gives_one(const Body& script) {
    const Instruction& end = script.code[script.classes.size() + 1];
    if (end.op != Op::ReturnFromScript || !end.b.is_constant()) return false;
    return script.constants[end.b.index].is_int() && script.constants[end.b.index].as_int() == 1;
}

struct Script {
    Script(Unit compiled, uint32_t varying) : settings(varying), unit(std::move(compiled)) {
        const Body* body = unit.script ? unit.script->body : nullptr;
        needs_scope = !body || !only_declares(*body);
        may_be_skipped = !needs_scope && body->classes.size() <= 1 && gives_one(*body);
        if (may_be_skipped && !body->classes.empty()) only_class = body->classes.front();
    }

    /// Whether running it would do nothing more, once it is loaded.
    bool try_skip() const {
        return may_be_skipped && (!only_class || only_class->declared || try_redeclare_class(*only_class));
    }

    /// Those of the options that vary.
    uint32_t settings;
    bool needs_scope;
    bool may_be_skipped;
    ClassDecl* only_class = nullptr;
    /// The request that has last loaded it.
    uint64_t request = 0;
    Unit unit;
    /// Of its source, if that has been read.
    cache::Digest digest{};
};

/// Code lasts as long as the engine, so the same source is not compiled again.
struct CompiledScripts : LastingState {
    struct File {
        SourceVersion version;
        Script* script;
    };

    void end_request() override { ++request; }
    void remember(String& path, File file) {
        if (!by_path.find(path)) by_path.set(path, files.emplace_back());
        *by_path.find(path) = file;
    }
    /// Declaring the same functions and classes twice in a request takes a second copy of them.
    bool is_available(const Script& script) const { return script.request != request || script.unit.hoisted.empty(); }

    std::deque<Script> all;
    std::unordered_multimap<uint64_t, Script*> by_digest;
    std::deque<File> files;
    NameTable<File> by_path;
    /// How many each path has had.
    std::unordered_map<const String*, uint32_t> anonymous_classes;
    uint64_t request = 1;
    WatchedSetting short_open_tag{"short_open_tag"};
};

uint32_t settings_in(const CompileOptions& options) {
    return uint32_t{options.short_open_tag} | options.compiles_assertions << 1 | options.is_code << 2 |
           options.skips_shebang << 3 | (options.decode ? ini().version() << 4 : 0);
}

CompileOptions with_anonymous_classes_numbered(CompileOptions options) {
    const auto& counts = state<CompiledScripts>().anonymous_classes;
    if (const auto earlier = counts.find(options.path); earlier != counts.end())
        options.first_anonymous_class = earlier->second;
    return options;
}

Script& keep(Unit unit, const CompileOptions& options) {
    CompiledScripts& scripts = state<CompiledScripts>();
    if (unit.anonymous_class_count > 0) scripts.anonymous_classes[options.path] += unit.anonymous_class_count;
    return scripts.all.emplace_back(std::move(unit), settings_in(options));
}

Script& compile_once(std::string_view source, const CompileOptions& options, const SourceVersion* version = nullptr) {
    CompiledScripts& scripts = state<CompiledScripts>();
    const auto digest = cache::Digest::of(source, {reinterpret_cast<uint64_t>(options.path), settings_in(options)});
    for (auto [entry, end] = scripts.by_digest.equal_range(digest.low); entry != end; ++entry) {
        if (entry->second->digest.high == digest.high && scripts.is_available(*entry->second)) return *entry->second;
    }
    Script& script = keep(cache::load_or_compile(source, with_anonymous_classes_numbered(options), version), options);
    script.digest = digest;
    scripts.by_digest.emplace(digest.low, &script);
    return script;
}

Script& load(Script& script, const CompileOptions& options) {
    script.request = state<CompiledScripts>().request;
    Unit& unit = script.unit;
    if (const auto define = state<ScriptHooks>().on_superglobal) {
        for (const String* name : unit.superglobals) define(*name);
    }
    // An error handler may use what a file declares, though not what `eval` does.
    const bool reports_last = unit.script && !options.is_code && engine().errors.error_handler.callable;
    if (!reports_last) report_diagnostics(unit, *options.path);
    if (unit.halt_offset >= 0) define_halt_offset(*options.path, unit.halt_offset);
    for (auto& [function, cls, symbol] : unit.hoisted) {
        if (function && !symbol) symbol = &symbol_of<Function>(*function->name);
        function ? declare_function(*function, *symbol) : declare_class_early(*cls);
    }
    if (reports_last) report_diagnostics(unit, *options.path);
    check_pending();
    return script;
}

Inclusion inclusion_of(const Script& script) {
    if (script.try_skip()) return {.result = 1};
    return {script.unit.script, script.needs_scope};
}

CompileOptions options_for(String& path) {
    return {.path = &path,
            .short_open_tag = state<CompiledScripts>().short_open_tag.is_on(),
            .compiles_assertions = ini().assertions >= 0,
            .decode = state<ScriptHooks>().decode};
}

CompileOptions options_for_file(String& path) {
    CompileOptions options = options_for(path);
    options.skips_shebang = true;
    return options;
}

bool is_included(const String& path) { return engine().included_files->contains(Key::name(path)); }
void add_included(const String& path) { separate(engine().included_files).set(Key::name(path), true); }

/// Null unless the file has been compiled as it is now, by this engine or for the code cache.
Script* find_unchanged(const SourceIdentity& identity, const CompileOptions& options) {
    CompiledScripts& scripts = state<CompiledScripts>();
    const auto serves = [&](const Script* script) {
        return script && script->settings == settings_in(options) && scripts.is_available(*script);
    };
    if (auto* last = identity.compiled ? static_cast<Script*>(*identity.compiled) : nullptr; serves(last)) return last;
    if (const CompiledScripts::File* known = scripts.by_path.find(*identity.path)) {
        if (known->version != identity.version || !serves(known->script)) return nullptr;
        if (identity.compiled) *identity.compiled = known->script;
        return known->script;
    }
    std::optional<Unit> unit =
        identity.is_certain ? cache::load(identity.version, with_anonymous_classes_numbered(options)) : std::nullopt;
    if (!unit) return nullptr;
    Script& script = keep(std::move(*unit), options);
    scripts.remember(*identity.path, {identity.version, &script});
    return &script;
}

Script* load_unchanged(const SourceIdentity& identity) {
    Engine& vm = engine();
    const CompileOptions options = options_for_file(*identity.path);
    Script* script = identity.is_certain || vm.is_renewed ? find_unchanged(identity, options) : nullptr;
    if (!script) return nullptr;
    vm.services.source_files.skip_reading();
    add_included(*identity.path);
    return &load(*script, options);
}

/// `identity` is from before the file was read.
Script& load_read(const SourceFile& file, std::optional<SourceIdentity> identity) {
    add_included(*file.path);
    const CompileOptions options = options_for_file(intern(*file.path));
    // Another file may have taken its place in between.
    const auto after = identity ? engine().services.source_files.identify(*file.path) : std::nullopt;
    if (!after || after->path != identity->path || after->version != identity->version) identity.reset();
    Script& script = compile_once(*file.text, options, identity && identity->is_certain ? &identity->version : nullptr);
    if (identity) state<CompiledScripts>().remember(*options.path, {identity->version, &script});
    return load(script, options);
}

Inclusion load_file(IncludeMode mode, const String& name) {
    Engine& vm = engine();
    const SourceFiles& files = vm.services.source_files;
    const bool is_once = mode == IncludeMode::IncludeOnce || mode == IncludeMode::RequireOnce;
    if (name.is_empty()) throw_value_error("Path must not be empty");
    // Most names that `require_once` meets again are written as they were included.
    if (is_once && name[0] == '/' && is_included(name)) return {.result = true};
    const std::optional<SourceIdentity> identity = files.identify(name);
    const Str resolved =
        identity ? Str(identity->path) : (is_once && !name.contains_nul() ? files.resolve(name) : nullptr);
    if (is_once && resolved && is_included(*resolved)) return {.result = true};
    if (const Script* script = identity ? load_unchanged(*identity) : nullptr) return inclusion_of(*script);

    if (name.contains_nul()) function_warning("Filename cannot contain null bytes");
    const std::optional<SourceFile> file = name.contains_nul() ? std::nullopt : files.read(resolved ? *resolved : name);
    check_pending();
    if (!file) {
        const std::string_view include_path = vm.ini.get_string("include_path");
        if (mode >= IncludeMode::Require)
            throw_error("Failed opening required '{}' (include_path='{}')", name.c_str(), include_path);
        function_warning("Failed opening '{}' for inclusion (include_path='{}')", name.c_str(), include_path);
        return {};
    }
    if (is_once && is_included(*file->path)) return {.result = true};
    return inclusion_of(load_read(*file, identity));
}

}  // namespace

CompileOptions compile_options_for(std::string_view path) { return options_for(intern(path)); }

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
    return *load(compile_once(source, options), options).unit.script;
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
    return inclusion.result.is_false() ? std::nullopt : std::optional(inclusion.result);
}

}  // namespace tusk::vm
