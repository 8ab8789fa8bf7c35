#include "runtime/symbols.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/engine.h"
#include "runtime/linking/link.h"
#include "runtime/members.h"

namespace tusk {
namespace {

std::string_view without_leading_backslash(std::string_view name) { return name.substr(name.starts_with('\\')); }

bool is_class_name(std::string_view name) {
    bool is_wrong = name.empty();
    for (const char c : name) is_wrong |= !(ascii::is_alnum(c) || c == '_' || c == '\\' || (c & 0x80));
    return !is_wrong;
}

template <class T>
void bind(Symbol<T>& symbol, T& item);

/// What differs between the three kinds of name.
template <class T>
struct Kind;

template <>
struct Kind<Function> {
    static constexpr uintptr_t kMark = 1;
    static constexpr auto kTable = &Symbols::functions;
    static constexpr auto kBuiltins = &BuiltinTables::functions;

    static std::string key_of(std::string_view name) { return ascii::lowercase(without_leading_backslash(name)); }
    static void load(Symbol<Function>& symbol) {
        Function& function = *engine().services.compile_builtin(*symbol.builtin).hoisted.front().function;
        function.name = &intern(symbol.builtin->name);
        bind(symbol, function);
    }
};

template <>
struct Kind<Class> {
    static constexpr uintptr_t kMark = 2;
    static constexpr auto kTable = &Symbols::classes;
    static constexpr auto kBuiltins = &BuiltinTables::classes;

    static std::string key_of(std::string_view name) { return Kind<Function>::key_of(name); }
    static void load(Symbol<Class>& symbol) {
        Engine& vm = engine();
        // It may be wanted for the very error that says that the stack is used up, or while another is pending.
        const ScopedValue unlimited(vm.native_stack_limit, nullptr);
        const ScopedValue calm(vm.pending, Pending::Nothing);
        Class& cls = declare_class(*vm.services.compile_builtin(*symbol.builtin).hoisted.front().cls);
        if (cls.name->view() == "Throwable") vm.throwable_class = &cls;
    }
};

Constant& bind_constant(Symbol<Constant>& symbol, std::string_view name, Value value) {
    Constant& constant = symbol.latest ? *symbol.latest : engine().declarations.constants.emplace_back();
    String* spelled = constant.name && *constant.name == name ? constant.name : &intern(name);
    constant = {std::move(value), spelled, false, {}, symbol.builtin};
    bind(symbol, constant);
    return constant;
}

template <>
struct Kind<Constant> {
    static constexpr uintptr_t kMark = 3;
    static constexpr auto kTable = &Symbols::constants;
    static constexpr auto kBuiltins = &BuiltinTables::constants;

    static std::string key_of(std::string_view name) {
        name = without_leading_backslash(name);
        if (const std::string_view keyword = keyword_of(name); !keyword.empty()) return std::string(keyword);
        const size_t past_namespace = name.rfind('\\') + 1;
        return ascii::lowercase(name.substr(0, past_namespace)).append(name.substr(past_namespace));
    }
    static std::string_view keyword_of(std::string_view name) {
        for (const std::string_view keyword : {"TRUE", "FALSE", "NULL"}) {
            if (ascii::equal_ignoring_case(name, keyword)) return keyword;
        }
        return {};
    }
    static void load(Symbol<Constant>& symbol) {
        if (!symbol.builtin)
            return void(bind_constant(symbol, *symbol.key, *symbol.key == "NULL" ? Value() : *symbol.key == "TRUE"));
        Engine& vm = engine();
        const BuiltinDeclaration& builtin = *symbol.builtin;
        const ConstantDecl* declaration = nullptr;
        if (!builtin.source.empty())
            declaration = &vm.services.compile_builtin(builtin).script->body->constant_declarations.front();
        Value value = declaration ? evaluate(declaration->value, nullptr) : builtin.entries[0](*vm.frame);
        if (value.is_string()) value = Value::literal(intern(value.as_string()));
        if (value.is_array()) value = Value::literal(value.as_array().make_immortal());
        symbol.lasts = !value.is_counted();  // STDIN does not
        Constant& constant = bind_constant(symbol, builtin.name, std::move(value));
        if (!declaration) return;
        constant.is_deprecated = declaration->is_deprecated;
        constant.attributes = declaration->attributes;
    }
};

template <class T>
SymbolTable<T>& table_of() {
    return engine().symbols.*Kind<T>::kTable;
}

template <class T>
void bind(Symbol<T>& symbol, T& item) {
    Engine& vm = engine();
    const T* before = std::exchange(symbol.latest, symbol.declared = &item);
    if (!symbol.lasts) table_of<T>().declared.push_back(&symbol);
    vm.symbols.change_count += before && before != &item;
    // Code from earlier requests takes it for granted that the global name is meant.
    if (symbol.fallback && !before && vm.is_renewed) vm.services.forget_meanings();
}

enum class Missing : bool { GivesNull, IsMade };

/// For a name that has not been spelled this way before. A builtin's symbol is always made.
template <class T>
Symbol<T>* find_by_key(std::string_view name, Missing missing) {
    Engine& vm = engine();
    const std::string key = Kind<T>::key_of(name);
    if (Symbol<T>* known = table_of<T>().by_spelling.find(key)) return known;
    const BuiltinDeclaration* builtin = find_builtin(vm.services.builtins->*Kind<T>::kBuiltins, key);
    const bool is_given = builtin || (std::same_as<T, Constant> && !Kind<Constant>::keyword_of(key).empty());
    if (!is_given && missing == Missing::GivesNull) return nullptr;
    auto* symbol =
        vm.declarations.arena.make<Symbol<T>>(Symbol<T>{.key = &intern(key), .builtin = builtin, .lasts = is_given});
    table_of<T>().by_spelling.set(*symbol->key, *symbol);
    return symbol;
}

template <class T>
Symbol<T>* find_symbol(std::string_view name, Missing missing = Missing::GivesNull) {
    Symbol<T>* known = table_of<T>().by_spelling.find(name);
    return known ? known : find_by_key<T>(name, missing);
}

template <class T>
Symbol<T>* find_symbol(const String& name) {
    NameTable<Symbol<T>>& symbols = table_of<T>().by_spelling;
    if (!name.is_interned()) {
        Symbol<T>* known = symbols.find(name);
        return known ? known : find_by_key<T>(name, Missing::GivesNull);
    }
    uintptr_t& last = NameFacts::of(name).symbol;
    if (last % alignof(Symbol<T>) == Kind<T>::kMark) return std::bit_cast<Symbol<T>*>(last - Kind<T>::kMark);
    Symbol<T>* symbol = symbols.find(name);
    if (!symbol) symbols.set(const_cast<String&>(name), *(symbol = find_by_key<T>(name, Missing::IsMade)));
    last = std::bit_cast<uintptr_t>(symbol) + Kind<T>::kMark;
    return symbol;
}

template <class T>
T* meaning_of(Symbol<T>* symbol) {
    if (!symbol) return nullptr;
    if (!symbol->declared && (symbol->builtin || symbol->lasts)) Kind<T>::load(*symbol);
    return symbol->declared;
}

template <class T>
void forget(SymbolTable<T>& table) {
    for (Symbol<T>* symbol : table.declared) symbol->declared = nullptr;
    table.declared.clear();
}

class AutoloadGuard {
public:
    explicit AutoloadGuard(const String& name) : name_(name) { engine().symbols.being_autoloaded.push_back(&name); }
    AutoloadGuard(const AutoloadGuard&) = delete;
    AutoloadGuard& operator=(const AutoloadGuard&) = delete;
    // Fibers may end theirs in any order.
    ~AutoloadGuard() { std::erase(engine().symbols.being_autoloaded, &name_); }

private:
    const String& name_;
};

/// A program may have a hundred, one for each package, and they leave the cache while a class is loaded.
void prefetch(std::span<const Callable> autoloaders) {
    if (autoloaders.size() < 3) return;
    __builtin_prefetch(autoloaders[1].function->entry);
    __builtin_prefetch(autoloaders[2].function);
    __builtin_prefetch(autoloaders[2].closure.get());
}

/// `string` has the same text, if the caller has one.
Class* autoload(std::string_view spelled, const String* string = nullptr) {
    Symbols& symbols = engine().symbols;
    const std::string_view text = without_leading_backslash(spelled);
    const auto is_same = [&](const String* other) { return ascii::equal_ignoring_case(*other, text); };
    if (symbols.autoloaders.empty() || !is_class_name(text) || std::ranges::any_of(symbols.being_autoloaded, is_same))
        return nullptr;

    // Autoloaders look it up in their tables, which is quickest with the interned one.
    const String* interned =
        string && string->is_interned() && text.size() == spelled.size() ? string : find_interned(text);
    const Value name = interned ? Value::literal(*interned) : Value::string(text);
    const AutoloadGuard guard(name.as_string());
    for (size_t i = 0; i < symbols.autoloaders.size();) {
        prefetch(std::span(symbols.autoloaders).subspan(i));
        const Callable autoloader = symbols.autoloaders[i];
        const uint32_t class_count = symbols.class_count;
        autoloader.call({&name, 1});
        if (Class* loaded = class_count == symbols.class_count ? nullptr : find_class(name.as_string())) return loaded;
        // It may have registered and unregistered others, and itself.
        const bool is_in_place = i < symbols.autoloaders.size() && symbols.autoloaders[i] == autoloader;
        const size_t position =
            is_in_place ? i : std::ranges::find(symbols.autoloaders, autoloader) - symbols.autoloaders.begin();
        if (position < symbols.autoloaders.size()) i = position + 1;
    }
    return nullptr;
}

Class& loaded_or_throw(Class* cls, std::string_view name) {
    if (!cls) throw_error("Class \"{}\" not found", name);
    return *cls;
}

Constant* or_halt_offset(Constant* found, std::string_view name) {
    const Frame* frame = !found && without_leading_backslash(name) == kHaltOffsetName ? user_frame() : nullptr;
    return frame ? find_constant(halt_offset_key(*frame->function->origin.file)) : found;
}

}  // namespace

const BuiltinDeclaration* find_builtin(std::span<const BuiltinDeclaration> table, std::string_view key) {
    const auto found = std::ranges::lower_bound(table, key, {}, &BuiltinDeclaration::key);
    return found != table.end() && found->key == key ? &*found : nullptr;
}

template <class T>
Symbol<T>& symbol_of(const String& name) {
    Symbol<T>* symbol = find_symbol<T>(name);
    meaning_of(symbol);
    return *symbol;
}

template Symbol<Function>& symbol_of(const String&);
template Symbol<Class>& symbol_of(const String&);
template Symbol<Constant>& symbol_of(const String&);

void Symbols::forget_declarations() {
    for (const Symbol<Constant>* symbol : constants.declared) symbol->declared->value = Value::undefined();
    forget(functions);
    forget(classes);
    forget(constants);
}

Function* find_function(std::string_view name) { return meaning_of(find_symbol<Function>(name)); }
Function* find_function(const String& name) { return meaning_of(find_symbol<Function>(name)); }

void declare_function(Function& function) { declare_function(function, symbol_of<Function>(*function.name)); }

void declare_function(Function& function, Symbol<Function>& symbol) {
    if (const Function* other = symbol.declared) {
        std::string message = fmt::format("Cannot redeclare function {}()", *function.name);
        if (other->origin.file)
            message += fmt::format(" (previously declared in {}:{})", *other->origin.file, other->origin.line);
        report_fatal(Severity::CompileError, message, {function.origin.file, function.origin.line});
    }
    bind(symbol, function);
}

Class* find_class(std::string_view name) { return meaning_of(find_symbol<Class>(name)); }
Class* find_class(const String& name) { return meaning_of(find_symbol<Class>(name)); }

Class* load_class(std::string_view name) {
    Class* known = find_class(name);
    return known ? known : autoload(name);
}

Class* load_class(const String& name) {
    Class* known = find_class(name);
    return known ? known : autoload(name, &name);
}

Class& require_class(std::string_view name) { return loaded_or_throw(load_class(name), name); }
Class& require_class(const String& name) { return loaded_or_throw(load_class(*Str(name)), name); }

Class& builtin_class(std::string_view name) {
    Class* cls = find_class(name);
    if (!cls) fatal_error("Class \"{}\" not found", name);
    return *cls;
}

bool register_class(std::string_view name, Class& cls) {
    Symbol<Class>& symbol = *find_symbol<Class>(name.data() == cls.name->data() ? *cls.name : intern(name));
    if (symbol.declared || (symbol.builtin && symbol.builtin != cls.declaration->builtin)) return false;
    register_class(symbol, cls, name.data() != cls.name->data() && !ascii::equal_ignoring_case(*symbol.key, *cls.name));
    return true;
}

void register_class(Symbol<Class>& symbol, Class& cls, bool is_alias) {
    ++engine().symbols.class_count;
    symbol.is_alias = is_alias;
    bind(symbol, cls);
}

Constant* find_constant(std::string_view name) { return or_halt_offset(meaning_of(find_symbol<Constant>(name)), name); }
Constant* find_constant(const String& name) { return or_halt_offset(meaning_of(find_symbol<Constant>(name)), name); }

String& halt_offset_key(const String& file) { return intern(fmt::format("{0}{1}{0}{2}", '\0', kHaltOffsetName, file)); }

void define_halt_offset(const String& file, int64_t offset) {
    const String& key = halt_offset_key(file);
    bind_constant(symbol_of<Constant>(key), key, offset);
}

const Value& read_constant(Constant& constant) {
    if (constant.is_deprecated) {
        // Its message may name the constant itself.
        const ScopedValue reporting(constant.is_deprecated, false);
        report_deprecated(fmt::format("Constant {}", *constant.name), constant.attributes, nullptr, constant.builtin);
    }
    return constant.value;
}

Constant* define_constant(std::string_view name, Value value) {
    // With its backslash, no lookup can reach it.
    Symbol<Constant>& symbol =
        *find_symbol<Constant>(name.starts_with('\\') ? fmt::format("{}{}", '\0', name) : name, Missing::IsMade);
    if (name == kHaltOffsetName || meaning_of(&symbol)) {
        warning("Constant {} already defined, this will be an error in PHP 9",
                Kind<Constant>::keyword_of(name).empty() ? Kind<Constant>::key_of(name) : name);
        return nullptr;
    }
    Constant& constant = bind_constant(symbol, name, std::move(value));
    constant.file = current_location().file;
    return &constant;
}

}  // namespace tusk
