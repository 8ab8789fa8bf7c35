#include "stubgen/stub.h"

#include <algorithm>

#include "stubgen/signature.h"
#include "syntax/parser.h"
#include "syntax/tokenizer.h"

namespace tusk::stubgen {
namespace {

/// Builtins have no doc comments, and shorter text parses faster.
std::string without_trivia(std::string_view code) {
    std::string result;
    for (const syntax::Token& token : syntax::tokenize(code, {.starts_in_code = true})) {
        if (!syntax::is_trivia(token.id)) {
            result += code.substr(token.begin, token.end - token.begin);
        } else if (!result.ends_with(' ')) {
            result += ' ';
        }
    }
    return result;
}

class StubReader {
public:
    StubReader(Stub& stub, std::string_view source) : stub_(stub), source_(source) {}

    void read(const ast::Node& node) {
        switch (node.kind) {
            case ast::Kind::Block:
                for (const ast::Node* statement : node.as<ast::Block>().statements) read(*statement);
                return;
            case ast::Kind::Namespace:
                namespace_ = node.as<ast::Namespace>().name;
                if (const ast::Block* body = node.as<ast::Namespace>().body) read(*body);
                return;
            case ast::Kind::Function: return read_function(node.as<ast::Function>());
            case ast::Kind::Class: return read_class(node.as<ast::Class>());
            case ast::Kind::ConstantGroup: return read_constants(node.as<ast::ConstantGroup>());
            default: throw StubError(place(node), "a stub may only declare functions, classes and constants");
        }
    }

private:
    [[nodiscard]] std::string place(const ast::Node& node) const {
        return stub_.path + ":" + std::to_string(node.line);
    }
    [[nodiscard]] std::string text(uint32_t begin, uint32_t end) const {
        return without_trivia(source_.substr(begin, end - begin));
    }

    Symbol& add_symbol(SymbolKind kind, const ast::Node& node, std::string_view name, const std::string& code) {
        Symbol& symbol = stub_.symbols.emplace_back();
        symbol.kind = kind;
        symbol.place = place(node);
        symbol.name = (namespace_.empty() ? "" : namespace_ + "\\").append(name);
        symbol.source = namespace_.empty() ? code : "namespace " + namespace_ + "; " + code;
        return symbol;
    }

    /// The argument of the attribute, or an empty string if there is no such attribute.
    [[nodiscard]] std::string attribute_text(const ast::Declaration& declaration, const std::string& name) const {
        const ast::Attribute* attribute = find_attribute(declaration, name);
        if (!attribute) return {};
        const auto arguments = attribute->arguments.items;
        if (arguments.size() != 1 || !arguments[0]->value->is<ast::String>()) {
            throw StubError(place(*attribute), "#[" + name + "] takes one string");
        }
        return std::string(arguments[0]->value->as<ast::String>().value);
    }

    [[nodiscard]] Routine routine(const ast::Function& function, std::string php_name, std::string prototype) const {
        Routine result;
        result.php_name = std::move(php_name);
        result.place = place(function);
        if (!function.body) return result;
        if (!function.body->as<ast::Block>().statements.empty()) {
            throw StubError(result.place, "the body of " + result.php_name + " must be empty");
        }
        result.alias_of = attribute_text(function, "Alias");
        if (!result.alias_of.empty()) return result;
        result.prototype = std::move(prototype);
        result.return_type = native_return_type(function);
        for (const ast::Parameter* parameter : function.parameters) {
            result.parameters.push_back(native_parameter(*parameter, result.parameters.size()));
        }
        return result;
    }

    void read_function(const ast::Function& function) {
        const std::string_view name = function.name.substr(0, function.name.size() - function.name.ends_with('_'));
        Symbol& symbol = add_symbol(SymbolKind::Function, function, name, text(function.begin, function.end));
        Routine& added = symbol.routines.emplace_back(routine(function, symbol.name, "php_" + cpp_name(symbol.name)));
        for (const Symbol& owner : stub_.symbols) {
            for (const Routine& method : owner.routines) {
                if (owner.kind == SymbolKind::Class && method.php_name == added.alias_of)
                    make_procedural(added, function, owner, method);
            }
        }
    }

    /// A function whose #[Alias] names a method above it takes the object, if there is one, as its first argument.
    static void make_procedural(Routine& form, const ast::Function& function, const Symbol& owner,
                                const Routine& method) {
        form.alias_of.clear();
        form.prototype = "php_" + cpp_name(form.php_name);
        form.method_prototype = method.prototype;
        form.return_type = method.return_type;
        for (const ast::Parameter* parameter : function.parameters) {
            form.parameters.push_back(native_parameter(*parameter, form.parameters.size()));
        }
        if (method.parameters[0].type == "Class&") {
            form.parameters.insert(form.parameters.begin(), {"Class&", "builtin_class(R\"(" + owner.name + ")\")"});
        } else {
            form.parameters[0].unpacking = "static_cast<" + method.parameters[0].type + ">(native::object(frame, 0))";
        }
    }

    void read_class(const ast::Class& declared) {
        Symbol& symbol = add_symbol(SymbolKind::Class, declared, declared.name, text(declared.begin, declared.end));
        symbol.native_type = attribute_text(declared, "Native");
        const std::string self_type = symbol.native_type.empty() ? "Object" : symbol.native_type;
        const NativeParameter self{self_type + "&", "native::self<" + self_type + ">(frame)"};
        const NativeParameter called_class{"Class&", "native::called_class(frame)"};
        for (const ast::Node* member : declared.members) {
            const auto* method = member->try_as<ast::Function>();
            if (!method) continue;
            const std::string name(method->name);
            Routine& added = symbol.routines.emplace_back(
                routine(*method, symbol.name + "::" + name, cpp_name(symbol.name) + "_" + name));
            added.parameters.insert(added.parameters.begin(), method->modifiers & ast::kStatic ? called_class : self);
        }
    }

    void read_constants(const ast::ConstantGroup& group) {
        const std::string head = text(group.begin, group.constants[0]->begin);
        for (const ast::Declarator* constant : group.constants) {
            Symbol& symbol = add_symbol(SymbolKind::Constant, *constant, constant->name,
                                        head + text(constant->begin, constant->end) + ";");
            if (!is_unknown(constant->value)) continue;
            if (!group.attributes.empty()) throw StubError(symbol.place, "a computed constant cannot have attributes");
            symbol.source.clear();
            symbol.routines.push_back({{}, symbol.place, "constant_" + cpp_name(symbol.name), {}, {}, "Value", {}});
        }
    }

    Stub& stub_;
    std::string_view source_;
    std::string namespace_;
};

}  // namespace

Stub read_stub(const std::string& path, std::string_view source) {
    Arena arena;
    const syntax::ParseResult parsed = syntax::parse(source, {}, arena);
    if (!parsed.root) throw StubError(path + ":" + std::to_string(parsed.error.line), parsed.error.message);
    Stub stub{path, {}};
    StubReader(stub, source).read(*parsed.root);
    return stub;
}

std::string cpp_name(std::string_view php_name) {
    std::string result(php_name);
    std::replace(result.begin(), result.end(), '\\', '_');
    return result;
}

}  // namespace tusk::stubgen
