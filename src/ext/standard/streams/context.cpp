#include "ext/standard/streams/context.stub.h"

#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

struct DefaultContext : ExtensionState {
    Ref<Context> context = make_resource<Context>();
};

Context& context_or_streams(const Value& argument) {
    if (!argument.is_resource())
        throw_argument_type_error(1, "must be of type resource, {} given", value_name(argument));
    if (auto* context = dynamic_cast<Context*>(&argument.as_resource())) return *context;
    Stream* stream = Stream::cast(argument);
    if (!stream) throw_argument_type_error(1, "must be a valid stream/context");
    if (!stream->context) stream->context = make_resource<Context>();
    return *stream->context;
}

void set_parameters(Context& context, const Array& parameters) {
    if (const Value* notification = parameters.find_name("notification")) {
        std::string error;
        if (!Callable::resolve(notification->deref(), &error)) {
            throw_argument_type_error(1, "must be an array with valid callbacks as values, {}", error);
        }
        context.notification = notification->deref();
    }
    if (const Value* options = parameters.find_name("options")) {
        if (!options->deref().is_array()) throw_type_error("Invalid stream/context parameter");
        context.set_options(options->deref().as_array());
    }
}

}  // namespace

Context& Context::shared_default() { return *state<DefaultContext>().context; }

Context& Context::from(const Value& argument, uint32_t position) {
    if (argument.is_null()) return shared_default();
    if (!argument.is_resource()) {
        throw_argument_type_error(position, "must be of type resource or null, {} given", value_name(argument));
    }
    if (auto* context = dynamic_cast<Context*>(&argument.as_resource())) return *context;
    throw_type_error("{}(): supplied resource is not a valid Stream-Context resource", running_function_name());
}

const Value* Context::option(std::string_view wrapper, std::string_view name) const {
    const Value* group = options->find_name(wrapper);
    return group ? group->as_array().find_name(name) : nullptr;
}

void Context::set_option(const String& wrapper, const String& name, Value value) {
    Value& group = separate(options).find_or_add(Key::of(wrapper));
    if (group.is_null()) group = Array::make();
    group.mutable_array().set(Key::of(name), std::move(value));
}

void Context::set_options(const Array& by_wrapper) {
    for (auto [wrapper, group] : by_wrapper) {
        if (wrapper.is_int() || !group.deref().is_array()) {
            throw_value_error(R"(Options should have the form ["wrappername"]["optionname"] = $value)");
        }
        for (auto [name, value] : group.deref().as_array()) {
            if (name.is_string()) set_option(wrapper.as_string(), name.as_string(), value.deref());
        }
    }
}

Value php_stream_context_create(const Array* options, const Array* parameters) {
    Ref<Context> context = make_resource<Context>();
    if (options) context->set_options(*options);
    if (parameters) set_parameters(*context, *parameters);
    return context;
}

Value php_stream_context_set_params(const Value& context, const Array& parameters) {
    set_parameters(context_or_streams(context), parameters);
    return true;
}

Arr php_stream_context_get_params(const Value& argument) {
    const Context& context = context_or_streams(argument);
    Arr parameters = Array::make();
    if (!context.notification.is_undefined()) parameters->set_name("notification", context.notification);
    parameters->set_name("options", context.options);
    return parameters;
}

Value php_stream_context_set_option(const Value& argument, const Value& wrapper, String* name, const Value* value) {
    if (current_frame().argument_count == 2) {
        deprecated(
            "Calling stream_context_set_option() with 2 arguments is deprecated, use stream_context_set_options() "
            "instead");
    }
    Context& context = context_or_streams(argument);
    if (wrapper.is_array()) {
        if (name) throw_argument_value_error(3, "must be null when argument #2 ($wrapper_or_options) is an array");
        if (value)
            throw_argument_value_error(4, "cannot be provided when argument #2 ($wrapper_or_options) is an array");
        context.set_options(wrapper.as_array());
    } else {
        if (!name) throw_argument_value_error(3, "cannot be null when argument #2 ($wrapper_or_options) is a string");
        if (!value)
            throw_argument_value_error(4, "must be provided when argument #2 ($wrapper_or_options) is a string");
        context.set_option(wrapper.as_string(), *name, *value);
    }
    return true;
}

Value php_stream_context_set_options(const Value& context, const Array& options) {
    context_or_streams(context).set_options(options);
    return true;
}

Arr php_stream_context_get_options(const Value& context) { return context_or_streams(context).options; }

Value php_stream_context_get_default(const Array* options) {
    if (options) Context::shared_default().set_options(*options);
    return Ref<Context>(Context::shared_default());
}

Value php_stream_context_set_default(const Array& options) { return php_stream_context_get_default(&options); }

}  // namespace tusk::ext
