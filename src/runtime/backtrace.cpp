#include "runtime/backtrace.h"

#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/members.h"

namespace tusk {
namespace {

/// Interned once, since every exception makes a trace.
struct TraceKeys : LastingState {
    Key file = Key::name(intern("file"));
    Key line = Key::name(intern("line"));
    Key function = Key::name(intern("function"));
    Key cls = Key::name(intern("class"));
    Key object = Key::name(intern("object"));
    Key type = Key::name(intern("type"));
    Key args = Key::name(intern("args"));
    Value arrow = Value::literal(intern("->"));
    Value double_colon = Value::literal(intern("::"));
};

Arr shown_arguments(Frame& frame) {
    Arr arguments = frame.arguments(true);
    for (uint32_t i = 0; i < arguments->size(); ++i) {
        const Parameter* parameter =
            frame.function->parameter_for(arguments->key_at(i).is_int() ? i : frame.function->parameter_count);
        if (!parameter || !parameter->is_sensitive) continue;
        Ref<Object> hidden = Object::make(builtin_class("SensitiveParameterValue"));
        hidden->slot(0) = arguments->value_at(i);
        arguments->mutable_at(i) = std::move(hidden);
    }
    return arguments;
}

/// Whether only boundaries lie below the frame, as with the function of a fiber.
bool is_outermost_on_stack(Frame& frame) {
    Frame* below = frame.caller();
    while (below && !below->function) below = below->caller();
    return !below;
}

class TraceBuilder {
public:
    explicit TraceBuilder(const BacktraceOptions& options) : options_(options) {}

    /// `caller` is null where native code made the call.
    void add(Frame& frame, const Frame* caller) {
        const Function& function = *frame.function;
        const bool is_expression = function.is(FunctionFlag::ConstantExpression);
        if (is_expression && !shows_expression(frame, caller)) return;
        if (function.is(FunctionFlag::Script) && !caller) return;

        Array& entry = trace_->append(Array::make(6)).mutable_array();
        if (caller && caller->function->origin.file) {
            entry.add(keys_.file, Value::literal(*caller->function->origin.file));
            entry.add(keys_.line, caller->line());
        }
        if (is_expression) {
            entry.add(keys_.function, intern("[constant expression]"));
        } else if (function.is(FunctionFlag::Script)) {
            add_inclusion(entry, *caller, function.origin.file);
        } else {
            add_call(entry, frame);
        }
    }

    /// An `include` or `eval` that has not started its script: it is compiling it, or has failed.
    void add_unstarted_inclusion(const Frame& frame) {
        Array& entry = trace_->append(Array::make()).mutable_array();
        entry.add(keys_.file, Value::literal(*frame.function->origin.file));
        entry.add(keys_.line, frame.line());
        add_inclusion(entry, frame, nullptr);
    }

    bool is_full() const { return options_.limit && trace_->size() >= options_.limit; }
    Arr finish() { return std::move(trace_); }

private:
    /// Only the outermost of a class's constant expressions shows, if it is more than a name and is somewhere else.
    static bool shows_expression(const Frame& frame, const Frame* caller) {
        const Function& code = *frame.function;
        if (!caller || !code.origin.file || caller->function->is(FunctionFlag::ConstantExpression)) return false;
        if (code.body->code[1].op == Op::GetConstant && code.body->code[2].op == Op::Return) return false;
        return code.origin.file != caller->function->origin.file || frame.line() != caller->line();
    }

    void add_inclusion(Array& entry, const Frame& includer, const String* file) {
        const bool is_include = includer.instruction().op == Op::Include;
        const auto mode = is_include ? includer.instruction().mode_as<IncludeMode>() : IncludeMode::Include;
        if (file && mode != IncludeMode::Eval && trace_->size() > 1 && options_.with_arguments)
            entry.add(keys_.args, Array::list({*file}));
        entry.add(keys_.function, intern(name_of(mode)));
    }

    void add_call(Array& entry, Frame& frame) {
        const Function& function = *frame.function;
        entry.add(keys_.function, Value::literal(*function.name));
        if (function.scope) {
            const Object* self = frame.this_object();
            entry.add(keys_.cls, Value::literal(*function.scope->name));
            if (self && options_.with_objects) entry.add(keys_.object, *self);
            entry.add(keys_.type, self ? keys_.arrow : keys_.double_colon);
        }
        if (options_.with_arguments) entry.add(keys_.args, shown_arguments(frame));
    }

    const BacktraceOptions& options_;
    const TraceKeys& keys_ = state<TraceKeys>();
    Arr trace_ = Array::make();
};

std::string format_argument(const Value& value) {
    if (value.is_array()) return "Array";
    if (value.is_resource()) return fmt::format("Resource id #{}", value.as_resource().id());
    if (value.is_object() && value.as_object().cls().kind != ClassKind::Enum) {
        return fmt::format("Object({})", value.as_object().cls().display_name());
    }
    return format_scalar(value, static_cast<size_t>(ini().get_int("zend.exception_string_param_max_len")));
}

void append_place(std::string& text, const Array& entry) {
    const Value* file = entry.find_name("file");
    const Value* line = entry.find_name("line");
    if (!file) {
        text += "[internal function]: ";
    } else if (!file->is_string()) {
        warning("File name is not a string");
        text += "[unknown file]: ";
    } else {
        if (line && !line->is_int()) warning("Line is not an int");
        text += fmt::format("{}({}): ", file->as_string(), line && line->is_int() ? line->as_int() : 0);
    }
}

void append_call(std::string& text, const Array& entry) {
    for (const std::string_view key : {"class", "type", "function"}) {
        const Value* part = entry.find_name(key);
        if (part && !part->is_string()) warning("Value for {} is not a string", key);
        if (part) text += part->is_string() ? part->as_string().c_str() : "[unknown]";
    }
    text += '(';
    const Value* arguments = entry.find_name("args");
    if (arguments && !arguments->is_array()) warning("args element is not an array");
    std::string_view separator;
    for (auto [name, value] : arguments && arguments->is_array() ? arguments->as_array() : Array::empty()) {
        text += std::exchange(separator, ", ");
        if (name.is_string()) text += fmt::format("{}: ", name.as_string());
        text += format_argument(value.deref());
    }
    text += ")\n";
}

}  // namespace

Arr capture_backtrace(Frame* innermost, const BacktraceOptions& options) {
    TraceBuilder builder(options);
    bool follows_script = false;
    for (FrameWalk walk(innermost); walk.frame() && !builder.is_full();) {
        Frame& frame = *walk.frame();
        const bool is_including = frame.is_user_code() && frame.instruction().op == Op::Include;
        if (is_including && !follows_script && (&frame != innermost || engine().errors.had_fatal))
            builder.add_unstarted_inclusion(frame);
        follows_script = frame.function->is(FunctionFlag::Script);
        walk.step();
        Frame* outermost = &frame;
        if (frame.function->is(FunctionFlag::Generator)) {
            for (Frame* delegating : engine().services.delegating_frames(frame))
                builder.add(*std::exchange(outermost, delegating), delegating);
        }
        builder.add(*outermost, walk.frame() && walk.frame()->is_user_code() && !is_outermost_on_stack(frame)
                                    ? walk.frame()
                                    : nullptr);
    }
    return builder.finish();
}

std::string format_backtrace(const Array& trace, bool with_main) {
    const Arr held = trace;
    std::string text;
    size_t number = 0;
    for (auto [key, entry] : trace) {
        if (!entry.is_array()) {
            warning("Expected array for frame {}", key.is_int() ? key.as_int() : 0);
            continue;
        }
        text += fmt::format("#{} ", number++);
        append_place(text, entry.as_array());
        append_call(text, entry.as_array());
    }
    return with_main ? fmt::format("{}#{} {{main}}", text, number) : text;
}

std::string format_scalar(const Value& value, size_t most) {
    if (value.is_object())
        return fmt::format("{}::{}", value.as_object().cls().display_name(), enum_case_name(value.as_object()));
    if (value.is_float()) return std::string(format_double(value.as_float(), ini().precision, true).view());
    if (value.is_int()) return std::to_string(value.as_int());
    if (!value.is_string()) return value.is_bool() ? std::string(value_name(value)) : "NULL";

    std::string text = "'";
    for (const char c : value.as_string().view().substr(0, most)) {
        constexpr std::string_view kEscaped = "\n\r\t\f\v\\\x1b";
        if (const size_t special = kEscaped.find(c); special != std::string_view::npos) {
            text += {'\\', "nrtfv\\e"[special]};
        } else {
            text += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<uint8_t>(c));
        }
    }
    return text + (value.as_string().size() > most ? "...'" : "'");
}

}  // namespace tusk
