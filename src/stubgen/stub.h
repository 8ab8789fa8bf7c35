// What a stub file declares, in the terms of the C++ to generate. runtime/builtin.h specifies the mapping.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::stubgen {

/// A fault in a stub. Its message starts with the place, as "path:line".
class StubError : public std::runtime_error {
public:
    StubError(const std::string& place, const std::string& message) : std::runtime_error(place + ": " + message) {}
};

struct NativeParameter {
    std::string type;
    std::string unpacking;  ///< an expression in terms of `frame`
};

/// A function, method or computed constant.
struct Routine {
    std::string php_name;  ///< `f` or `C::m`; empty for a constant
    std::string place;
    std::string prototype;  ///< the C++ name; empty if abstract or an alias
    std::string alias_of;
    /// For the procedural form of a method: the prototype that its entry calls.
    std::string method_prototype = {};
    std::string return_type;
    std::vector<NativeParameter> parameters;
};

enum class SymbolKind : uint8_t { Function, Class, Constant };

struct Symbol {
    SymbolKind kind = SymbolKind::Function;
    std::string name;
    std::string place;
    std::string source;
    std::string native_type;
    std::vector<Routine> routines;
};

struct Stub {
    std::string path;  ///< under src/ext
    std::vector<Symbol> symbols;
};

/// Throws StubError.
Stub read_stub(const std::string& path, std::string_view source);

/// A PHP name as part of a C++ one.
std::string cpp_name(std::string_view php_name);

}  // namespace tusk::stubgen
