// What <tusk/tusk.h> declares.
#include <tusk/tusk.h>

#include "base/scoped_value.h"
#include "embed/host.h"
#include "runtime/closure.h"
#include "runtime/convert.h"
#include "runtime/members.h"
#include "runtime/properties.h"
#include "runtime/reference.h"
#include "runtime/scope.h"
#include "vm/scripts.h"

namespace tusk::embed {
namespace {

using detail::Handle;
using detail::Host;

Callable require_callable(const tusk::Value& value) {
    std::string reason;
    Callable callable = Callable::resolve(value, &reason);
    if (!callable) throw_error("Cannot call {}: {}", *callable_name(value), reason);
    return callable;
}

Callable require_callable(std::string_view name) {
    if (Function* function = find_function(name)) return {function, nullptr, nullptr, nullptr};
    return require_callable(tusk::Value::string(name));
}

tusk::Object& require_object(const Handle& handle) {
    if (!handle.value.is_object()) throw_type_error("A resource has no properties or methods");
    return handle.value.as_object();
}

}  // namespace

void detail::throw_out_of_range() { throw Error(Error::Kind::Conversion, "The integer does not fit the type"); }

std::string_view Value::type_name() const {
    constexpr std::string_view kNames[] = {"null", "bool", "int", "float", "string", "array", "object", "C++ object"};
    return kNames[data_.index()];
}

void Value::throw_mismatch(std::string_view wanted) const {
    throw Error(Error::Kind::Conversion, fmt::format("Expected {}, got {}", wanted, type_name()));
}

const Value& Value::operator[](const Value& key) const {
    const Array& elements = array();
    const auto text_of = [](const Value& any) {
        const int64_t* index = std::get_if<int64_t>(&any.data_);
        return index ? std::to_string(*index) : any.as<std::string>();
    };
    const int64_t* index = std::get_if<int64_t>(&key.data_);
    if (index && elements.keys.empty() && static_cast<size_t>(*index) < elements.values.size())
        return elements.values[static_cast<size_t>(*index)];
    const std::string wanted = text_of(key);
    for (size_t i = 0; i < elements.values.size(); ++i) {
        if (text_of(elements.key_at(i)) == wanted) return elements.values[i];
    }
    throw Error(Error::Kind::Conversion, fmt::format("Undefined array key \"{}\"", wanted));
}

Value Object::apply(std::span<const Value> arguments) const {
    Handle& handle = *handle_;
    Host& host = handle.require_host();
    return host.enter([&] {
        if (!handle.callable) handle.callable = require_callable(handle.value);
        // The call may destroy this Object; its frame holds the closure.
        return host.call(handle.callable, arguments);
    });
}

Value Object::apply(std::string_view method, std::span<const Value> arguments) const {
    Host& host = handle_->require_host();
    return host.enter([&] {
        tusk::Object& object = require_object(*handle_);
        Function* found = find_instance_method(object.cls(), *String::make(method), nullptr);
        if (!found)
            return host.call(require_callable(tusk::Array::list({object, tusk::Value::string(method)})), arguments);
        return host.call(Callable::method(object, *found), arguments);
    });
}

Value Object::get(std::string_view property) const {
    Host& host = handle_->require_host();
    return host.enter(
        [&] { return host.from_php(read_property(require_object(*handle_), *String::make(property), nullptr)); });
}

void Object::set(std::string_view property, const Value& value) const {
    Host& host = handle_->require_host();
    host.enter([&] {
        write_property(require_object(*handle_), *String::make(property), host.to_php(value), nullptr);
        return true;
    });
}

std::string Object::class_name() const {
    return handle_->require_host().enter([&] { return std::string(tusk::type_name(handle_->value)); });
}

std::shared_ptr<void> Object::instance(const std::type_info& type) const {
    const std::string name = class_name();
    const auto* object = handle_->value.is_object() ? detail::HostObject::cast(handle_->value.as_object()) : nullptr;
    if (object && object->instance.object && *object->instance.type == type) return object->instance.object;
    throw Error(Error::Kind::Conversion, fmt::format("The {} does not hold the expected C++ object", name));
}

Engine::Engine(Options options) : host_(std::make_unique<Host>(std::move(options))) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

Value Engine::run(std::string_view code, std::string_view name) {
    return host_->enter([&] {
        CompileOptions options = vm::compile_options_for(name);
        options.is_code = true;
        return host_->from_php(vm::run_script(vm::load_script(code, options)));
    });
}

Value Engine::run_file(std::string_view path) {
    return host_->enter([&] {
        return host_->from_php(vm::include_file(IncludeMode::Require, *String::make(path)).value_or(tusk::Value()));
    });
}

std::string Engine::capture(const std::function<void()>& action) {
    std::string output;
    const ScopedValue capturing(host_->captured, &output);
    action();
    return output;
}

Value Engine::apply(std::string_view name, std::span<const Value> arguments) {
    return host_->enter([&] { return host_->call(require_callable(name), arguments); });
}

Object Engine::function(std::string_view name) {
    return host_->enter([&] { return host_->hold(Ref<tusk::Object>(Closure::from(require_callable(name)))); });
}

Object Engine::construct(std::string_view class_name, std::span<const Value> arguments) {
    return host_->enter([&] {
        std::vector<tusk::Value> values;
        for (const Value& argument : arguments) values.push_back(host_->to_php(argument));
        tusk::Class& cls = require_class(class_name);
        find_constructor(cls, nullptr);  // for its check of visibility
        return host_->hold(tusk::construct(cls, values));
    });
}

Value Engine::get(std::string_view variable) {
    return host_->enter([&] {
        const tusk::Value* value = Scope::global().find(*String::make(variable));
        return value ? host_->from_php(*value) : Value();
    });
}

void Engine::set(std::string_view variable, const Value& value) {
    host_->enter([&] {
        tusk::Value converted = host_->to_php(value);
        assign(Scope::global().place(intern(variable)), std::move(converted));
        return true;
    });
}

void Engine::define(detail::Routine function) {
    host_->define(std::make_unique<detail::Definition>(std::move(function)));
}

void Engine::define(const detail::ClassDefinition& definition) {
    host_->define(std::make_unique<detail::Definition>(definition));
}

void Engine::reset() { host_->reset(); }
size_t Engine::memory_used() const { return host_->memory_used(); }

}  // namespace tusk::embed
