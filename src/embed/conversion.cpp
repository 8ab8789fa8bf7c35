// Between the host's values and the engine's.
#include <algorithm>

#include "embed/host.h"
#include "runtime/convert.h"

namespace tusk::embed::detail {
namespace {

/// One copy out of the engine, whose arrays and strings may share far more than the host has room to spell out.
class Exporter {
public:
    explicit Exporter(Host& host) : host_(host), room_(std::min(heap().limit(), SIZE_MAX / kGrowth) * kGrowth) {}

    Value convert(const tusk::Value& value, uint32_t depth = 0) {
        switch (value.type()) {
            case Type::False:
            case Type::True: return value.is_true();
            case Type::Int: return value.as_int();
            case Type::Float: return value.as_float();
            case Type::String: take_room(value.as_string().size()); return value.as_string().view();
            case Type::Array: return convert(value.as_array(), depth + 1);
            case Type::Object:
            case Type::Resource: return host_.hold(value);
            case Type::Reference: return convert(value.deref(), depth);
            default: return {};
        }
    }

private:
    /// Destroying a Value recurses.
    static constexpr uint32_t kDeepest = 1024;
    /// How much larger the host's form of an array can be.
    static constexpr size_t kGrowth = 4;

    Array convert(const tusk::Array& source, uint32_t depth) {
        if (depth > kDeepest)
            throw_value_error("An array that is recursive, or more than {} deep, cannot go to the host", kDeepest);
        check_native_stack();
        const bool is_list = source.is_list();
        take_room(size_t{source.size()} * sizeof(Value) * (is_list ? 1 : 2));
        Array array;
        array.values.reserve(source.size());
        if (!is_list) array.keys.reserve(source.size());
        for (const auto [key, element] : source) {
            if (!is_list) array.keys.push_back(convert(key.to_value()));
            array.values.push_back(convert(element, depth));
        }
        return array;
    }

    void take_room(size_t bytes) {
        if (bytes > room_) throw_value_error("A copy of the value would be far larger than the memory limit");
        room_ -= bytes;
    }

    Host& host_;
    size_t room_;
};

}  // namespace

[[gnu::noinline]] Value Host::convert_from_php(const tusk::Value& value) { return Exporter(*this).convert(value); }

[[gnu::noinline]] tusk::Value Host::convert_to_php(const Value& value) {
    const Value::Data& data = value.data();
    if (const auto* truth = std::get_if<bool>(&data)) return *truth;
    if (const auto* number = std::get_if<double>(&data)) return *number;
    if (const auto* text = std::get_if<std::string>(&data)) return tusk::Value::string(*text);
    if (const auto* array = std::get_if<std::shared_ptr<const Array>>(&data)) return array_to_php(**array);
    if (const auto* instance = std::get_if<Instance>(&data)) return instance_to_php(*instance);
    const auto* object = std::get_if<Object>(&data);
    if (!object) return {};
    if (object->handle_->host != this) throw_error("The object is from another engine, or from before a reset");
    return object->handle_->value;
}

tusk::Value Host::array_to_php(const Array& array) {
    check_native_stack();
    if (!array.keys.empty() && array.keys.size() != array.values.size())
        throw_value_error("An array needs as many keys as values, or none");
    Arr result = tusk::Array::make(array.values.size());
    for (size_t i = 0; i < array.values.size(); ++i) {
        tusk::Value element = to_php(array.values[i]);
        if (array.keys.empty()) {
            result->append(std::move(element));
        } else {
            const tusk::Value key = to_php(array.keys[i]);
            result->set(require_key(key), std::move(element));
        }
    }
    return result;
}

tusk::Value Host::instance_to_php(const Instance& instance) const {
    const auto definition = std::ranges::find_if(
        definitions_, [&](const auto& candidate) { return candidate->type() && *candidate->type() == *instance.type; });
    if (definition == definitions_.end()) throw_type_error("The host has not defined a class for this C++ type");
    Ref<HostObject> object = make_native<HostObject>(builtin_class((*definition)->name));
    object->instance = instance;
    return Ref<tusk::Object>(std::move(object));
}

[[gnu::flatten]] Value Host::call(const Callable& callable, std::span<const Value> arguments) {
    const auto call_with = [&](std::span<tusk::Value> values) {
        for (size_t i = 0; i < arguments.size(); ++i) values[i].initialize(to_php(arguments[i]));
        return from_php(callable.call(values.first(arguments.size())));
    };
    if (tusk::Value few[3]; arguments.size() <= std::size(few)) [[likely]] {
        return call_with(few);
    }
    std::vector<tusk::Value> many(arguments.size());
    return call_with(many);
}

}  // namespace tusk::embed::detail
