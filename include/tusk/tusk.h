// Tusk in a C++20 program. docs/embedding.md is the manual.
//
// One thread at a time may use an engine and the Objects that came from it. Engines share nothing.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>
#include <variant>
#include <vector>

namespace tusk::embed {

class Value;
struct Array;

namespace detail {
class Host;
struct Handle;

/// A C++ object on its way to or from PHP.
struct Instance {
    std::shared_ptr<void> object;
    const std::type_info* type;
};

template <class T>
concept Text = std::is_convertible_v<T, std::string_view> && !std::is_null_pointer_v<T>;
template <class T>
concept Integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T>
concept List = !Text<T> && !Map<T> && requires(T list) { list.insert(list.end(), *list.begin()); };
template <class T>
concept Optional = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept Shared = std::is_same_v<T, std::shared_ptr<typename T::element_type>>;

[[noreturn]] void throw_out_of_range();
}  // namespace detail

/// Keeps a PHP object or resource alive. Once its engine has been reset or destroyed, each use throws.
class Object {
public:
    explicit Object(std::shared_ptr<detail::Handle> handle) : handle_(std::move(handle)) {}

    /// Calls a closure, or an object with `__invoke`.
    template <class... Args>
    Value operator()(const Args&... arguments) const;
    template <class... Args>
    Value call(std::string_view method, const Args&... arguments) const;
    Value apply(std::span<const Value> arguments) const;
    Value apply(std::string_view method, std::span<const Value> arguments) const;

    Value get(std::string_view property) const;
    void set(std::string_view property, const Value& value) const;
    std::string class_name() const;

private:
    friend class detail::Host;
    friend class Value;

    std::shared_ptr<void> instance(const std::type_info& type) const;

    std::shared_ptr<detail::Handle> handle_;
};

class Error : public std::runtime_error {
public:
    enum class Kind : uint8_t {
        /// An uncaught PHP exception, ParseError included.
        Exception,
        /// Also a limit of memory or time.
        Fatal,
        Exit,
        /// A value is not of the C++ type that was asked for.
        Conversion,
        /// The host's own mistake, such as an unknown setting or an Object from before a reset.
        Usage,
    };

    Error(Kind cause, const std::string& message) : std::runtime_error(message), kind(cause) {}

    Kind kind;
    /// Empty and 0 if no PHP code was running.
    std::string file;
    uint32_t line = 0;
    /// For an exception.
    std::string class_name;
    std::optional<Object> exception;
    /// For `exit`.
    int status = 0;
};

/// A copy of a PHP value, which outlives its engine. Objects are not copied.
class Value {
public:
    using Data = std::variant<std::nullptr_t, bool, int64_t, double, std::string, std::shared_ptr<const Array>, Object,
                              detail::Instance>;

    Value(std::nullptr_t = nullptr) : data_() {}
    Value(const Value& other) : data_(other.data_) {}
    Value(Value&& other) noexcept : data_(std::move(other.data_)) {}
    Value& operator=(Value other) noexcept {
        data_ = std::move(other.data_);
        return *this;
    }
    ~Value() {
        if (data_.index() > kLastScalar) data_.~Data();
    }
    template <std::same_as<bool> T>
    Value(T truth) : data_(truth) {}
    template <detail::Integer T>
    Value(T number) : data_(static_cast<int64_t>(number)) {
        if (number > 0 && static_cast<int64_t>(number) < 0) detail::throw_out_of_range();
    }
    Value(double number) : data_(number) {}
    template <detail::Text T>
    Value(const T& text) : data_(std::string(std::string_view(text))) {}
    Value(Array array);
    Value(Object object) : data_(std::move(object)) {}
    template <detail::List T>
    Value(const T& list);
    template <detail::Map T>
    Value(const T& map);
    template <detail::Optional T>
    Value(const T& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
    /// An instance of a Class that the engine defines.
    template <class T>
    Value(std::shared_ptr<T> object) : Value() {
        if (object) data_ = detail::Instance{std::move(object), &typeid(T)};
    }

    /// Throws if the type differs or a number does not fit. The only coercion is from int to float.
    template <class T>
    T as() const;
    /// The element of an array.
    const Value& operator[](const Value& key) const;

    bool is_null() const { return data_.index() == 0; }
    std::string_view type_name() const;
    const Data& data() const { return data_; }

private:
    static constexpr size_t kLastScalar = 3;

    template <class T>
    const T& expect(std::string_view wanted) const {
        if (const T* held = std::get_if<T>(&data_)) return *held;
        throw_mismatch(wanted);
    }
    const Array& array() const { return *expect<std::shared_ptr<const Array>>("array"); }
    [[noreturn]] void throw_mismatch(std::string_view wanted) const;

    // In a union, so that destroying a scalar is one test and no call.
    union {
        Data data_;
    };
};

/// A PHP array in its order.
struct Array {
    std::vector<Value> values;
    /// Integers and strings; empty for a list.
    std::vector<Value> keys;

    Value key_at(size_t position) const { return keys.empty() ? Value(position) : keys[position]; }
};

namespace detail {

/// A host's function or method, with its PHP types.
struct Routine {
    enum class Role : uint8_t { Function, Constructor, Method };

    std::string name;
    Role role;
    std::vector<std::string> parameter_types;
    std::string return_type;
    std::function<Value(void* self, std::span<const Value> arguments)> body;
};

struct ClassDefinition {
    std::string name;
    const std::type_info* type;
    std::vector<Routine> routines;
};

template <class T>
std::string php_type() {
    if constexpr (Optional<T>) {
        const std::string inner = php_type<typename T::value_type>();
        return inner == "mixed" ? inner : "?" + inner;
    }
    if (std::is_void_v<T>) return "void";
    if (std::is_same_v<T, bool>) return "bool";
    if (Integer<T>) return "int";
    if (std::is_floating_point_v<T>) return "float";
    if (Text<T>) return "string";
    if (List<T> || Map<T> || std::is_same_v<T, Array>) return "array";
    return "mixed";
}

template <class Result, class... Args, class Call>
Routine make_routine(std::string name, Routine::Role role, Call call) {
    auto body = [call = std::move(call)](void* self, std::span<const Value> arguments) mutable {
        return [&]<size_t... kIndex>(std::index_sequence<kIndex...>) -> Value {
            if constexpr (std::is_void_v<Result>) {
                call(self, arguments[kIndex].template as<std::decay_t<Args>>()...);
                return {};
            } else {
                return call(self, arguments[kIndex].template as<std::decay_t<Args>>()...);
            }
        }(std::index_sequence_for<Args...>());
    };
    return {std::move(name), role, {php_type<std::decay_t<Args>>()...}, php_type<std::decay_t<Result>>(), body};
}

template <class Result, class... Args>
Routine make_function(std::string name, std::function<Result(Args...)> function) {
    return make_routine<Result, Args...>(
        std::move(name), Routine::Role::Function,
        [function](void*, Args... arguments) -> Result { return function(std::forward<Args>(arguments)...); });
}

}  // namespace detail

/// Describes the C++ class T to PHP. Its instances are held by `std::shared_ptr<T>`.
template <class T>
class Class : public detail::ClassDefinition {
public:
    explicit Class(std::string php_name) : ClassDefinition{std::move(php_name), &typeid(T), {}} {}

    /// Without one, only the host makes instances.
    template <class... Args>
    Class& constructor() {
        return add(detail::make_routine<std::shared_ptr<T>, Args...>(
            "__construct", detail::Routine::Role::Constructor,
            [](void*, Args... arguments) { return std::make_shared<T>(std::forward<Args>(arguments)...); }));
    }
    template <class Result, class Base, class... Args>
    Class& method(std::string php_name, Result (Base::*member)(Args...)) {
        return add_method(std::move(php_name), std::function<Result(T&, Args...)>(member));
    }
    template <class Result, class Base, class... Args>
    Class& method(std::string php_name, Result (Base::*member)(Args...) const) {
        return add_method(std::move(php_name), std::function<Result(T&, Args...)>(member));
    }
    /// A lambda whose first parameter is `T&`.
    template <class Lambda>
        requires(!std::is_member_pointer_v<Lambda>)
    Class& method(std::string php_name, Lambda lambda) {
        return add_method(std::move(php_name), std::function(std::move(lambda)));
    }
    template <class Lambda>
    Class& static_method(std::string php_name, Lambda lambda) {
        return add(detail::make_function(std::move(php_name), std::function(std::move(lambda))));
    }

private:
    template <class Result, class Self, class... Args>
    Class& add_method(std::string php_name, std::function<Result(Self, Args...)> function) {
        const auto call = [function](void* self, Args... arguments) -> Result {
            return function(*static_cast<T*>(self), std::forward<Args>(arguments)...);
        };
        return add(detail::make_routine<Result, Args...>(std::move(php_name), detail::Routine::Role::Method, call));
    }
    Class& add(detail::Routine routine) {
        routines.push_back(std::move(routine));
        return *this;
    }
};

struct Options {
    /// In bytes, or 0 for none. A script cannot raise it.
    size_t memory_limit = size_t{128} << 20;
    /// Elapsed time for each call into the engine, or 0 for none. A script cannot raise it.
    std::chrono::milliseconds time_limit{0};
    /// Those allowed besides Core. By default: all but pcntl, which changes signal handlers.
    std::optional<std::vector<std::string>> extensions{};
    std::vector<std::string> disabled_functions{};
    /// As in php.ini.
    std::map<std::string, std::string> settings{};
    /// Gets what scripts print. By default that goes to `stdout`.
    std::function<void(std::string_view)> output{};
};

/// Everything that runs PHP code throws Error, after which the engine can be used again.
class Engine {
public:
    explicit Engine(Options options = {});
    Engine(Engine&&) noexcept;
    Engine& operator=(Engine&&) noexcept;
    ~Engine();

    /// Statements without `<?php`, in the global scope. Gives what they `return`. Errors call the code `name`.
    Value run(std::string_view code, std::string_view name = "embedded code");
    /// As `require` does.
    Value run_file(std::string_view path);
    /// Gives what PHP prints during `action`, which does not reach the usual output.
    std::string capture(const std::function<void()>& action);

    /// A function or `Class::method`.
    template <class... Args>
    Value call(std::string_view name, const Args&... arguments);
    Value apply(std::string_view name, std::span<const Value> arguments);
    /// The same as a closure, which is quicker to call again.
    Object function(std::string_view name);
    /// `new`
    template <class... Args>
    Object create(std::string_view class_name, const Args&... arguments);

    /// A global variable, named without `$`. An undefined one is null.
    Value get(std::string_view variable);
    void set(std::string_view variable, const Value& value);

    /// Makes a lambda or function pointer a PHP function.
    template <class Lambda>
    void define(std::string name, Lambda lambda) {
        define(detail::make_function(std::move(name), std::function(std::move(lambda))));
    }
    void define(const detail::ClassDefinition& definition);

    /// Ends the request, with shutdown functions and destructors, and starts one with only the host's definitions.
    void reset();
    /// What `memory_get_usage()` counts.
    size_t memory_used() const;

private:
    void define(detail::Routine function);
    Object construct(std::string_view class_name, std::span<const Value> arguments);

    std::unique_ptr<detail::Host> host_;
};

inline Value::Value(Array array) : data_(std::make_shared<const Array>(std::move(array))) {}

template <detail::List T>
Value::Value(const T& list) : Value() {
    Array array;
    for (const typename T::value_type& element : list) array.values.emplace_back(element);
    *this = std::move(array);
}

template <detail::Map T>
Value::Value(const T& map) : Value() {
    Array array;
    for (const auto& [key, element] : map) {
        array.keys.emplace_back(key);
        array.values.emplace_back(element);
    }
    *this = std::move(array);
}

template <class T>
T Value::as() const {
    if constexpr (std::is_same_v<T, Value>) {
        return *this;
    } else if constexpr (std::is_same_v<T, bool>) {
        return expect<bool>("bool");
    } else if constexpr (detail::Integer<T>) {
        const int64_t number = expect<int64_t>("int");
        if (!std::in_range<T>(number)) detail::throw_out_of_range();
        return static_cast<T>(number);
    } else if constexpr (std::is_floating_point_v<T>) {
        const int64_t* whole = std::get_if<int64_t>(&data_);
        return whole ? static_cast<T>(*whole) : static_cast<T>(expect<double>("float"));
    } else if constexpr (detail::Text<T>) {
        return T(expect<std::string>("string"));
    } else if constexpr (detail::Optional<T>) {
        return is_null() ? T() : T(as<typename T::value_type>());
    } else if constexpr (detail::Shared<T>) {
        using Element = typename T::element_type;
        return std::static_pointer_cast<Element>(expect<Object>("object").instance(typeid(Element)));
    } else if constexpr (detail::List<T>) {
        T list;
        for (const Value& element : array().values) list.insert(list.end(), element.as<typename T::value_type>());
        return list;
    } else if constexpr (detail::Map<T>) {
        T map;
        for (size_t i = 0; i < array().values.size(); ++i) {
            Value key = array().key_at(i);
            // PHP keeps the key "5" as an integer.
            const int64_t* index = std::get_if<int64_t>(&key.data_);
            if (index && detail::Text<typename T::key_type>) key = std::to_string(*index);
            map.emplace(key.as<typename T::key_type>(), array().values[i].as<typename T::mapped_type>());
        }
        return map;
    } else if constexpr (std::is_same_v<T, Array>) {
        return array();
    } else {
        static_assert(std::is_same_v<T, Object>, "PHP has no such type; a Class is passed as std::shared_ptr");
        return expect<Object>("object");
    }
}

template <class... Args>
Value Object::operator()(const Args&... arguments) const {
    return apply(std::initializer_list<Value>{Value(arguments)...});
}

template <class... Args>
Value Object::call(std::string_view method, const Args&... arguments) const {
    return apply(method, std::initializer_list<Value>{Value(arguments)...});
}

template <class... Args>
Value Engine::call(std::string_view name, const Args&... arguments) {
    return apply(name, std::initializer_list<Value>{Value(arguments)...});
}

template <class... Args>
Object Engine::create(std::string_view class_name, const Args&... arguments) {
    return construct(class_name, std::initializer_list<Value>{Value(arguments)...});
}

}  // namespace tusk::embed
