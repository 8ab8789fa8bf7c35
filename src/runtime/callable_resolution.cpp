// What strings, arrays and objects mean as callbacks.
#include "base/ascii.h"
#include "runtime/closure.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/frame.h"
#include "runtime/members.h"
#include "runtime/symbols.h"

namespace tusk {
namespace {

class Resolver {
public:
    Resolver() {
        if (const Frame* frame = user_frame()) {
            scope_ = frame->function->scope;
            caller_this_ = frame->this_object();
            caller_called_class_ = frame->called_class();
        }
    }

    Callable from_string(const String& text) {
        if (Function* function = find_function(text)) return {function, nullptr, nullptr, nullptr};
        if (text.view().find("::") != std::string_view::npos) return from_method(text);
        return fail("function \"{}\" not found or invalid function name", text);
    }

    Callable from_array(const Array& pair) {
        const Value* first = pair.find(0);
        const Value* second = pair.find(1);
        if (pair.size() != 2) return fail("array callback must have exactly two members");
        if (!first || !second) return fail("array callback has to contain indices 0 and 1");
        const Value target = first->deref();
        const Value method = second->deref();
        if (!target.is_object() && !target.is_string())
            return fail("first array member is not a valid class name or object");
        if (!method.is_string()) return fail("second array member is not a valid method");
        if (target.is_string())
            return choose_class(target.as_string(), scope_, true) ? from_method(method.as_string()) : Callable();

        object_ = &target.as_object();
        cls_ = called_class_ = &object_->cls();
        if (Closure* closure = Closure::cast(*object_);
            closure && ascii::equal_ignoring_case(method.as_string(), "__invoke")) {
            return closure->to_callable();
        }
        return from_method(method.as_string());
    }

    std::string error;

private:
    template <class... Args>
    Callable fail(Format<Args...> format, const Args&... args) {
        error = fmt::vformat(format, fmt::make_format_args(args...));
        return {};
    }

    bool choose_class(const String& name, Class* scope, bool reports) {
        for (const std::string_view keyword : {"self", "parent", "static"}) {
            if (ascii::equal_ignoring_case(name, keyword)) return choose_relative_class(keyword, scope, reports);
        }
        cls_ = load_class(name);
        if (!cls_) return static_cast<bool>(fail("class \"{}\" not found", name));
        if (!object_ && caller_this_ && caller_this_->instance_of(*scope_) && scope_->is_subtype_of(*cls_))
            object_ = caller_this_;
        called_class_ = object_ ? &object_->cls() : cls_;
        names_class_ = true;
        return true;
    }

    bool choose_relative_class(std::string_view keyword, Class* scope, bool reports) {
        cls_ = keyword == "static" ? caller_called_class_ : scope;
        if (!cls_) return static_cast<bool>(fail("cannot access \"{}\" when no class scope is active", keyword));
        if (keyword == "parent") cls_ = cls_->parent;
        if (!cls_) return static_cast<bool>(fail("cannot access \"parent\" when current class scope has no parent"));
        if (reports) deprecated("Use of \"{}\" in callables is deprecated", keyword);
        called_class_ =
            caller_called_class_ && caller_called_class_->is_subtype_of(*cls_) ? caller_called_class_ : cls_;
        if (!object_) object_ = caller_this_;
        names_class_ = keyword != "self";
        return true;
    }

    Callable from_method(const String& text) {
        const Class* first_class = cls_;
        const std::string_view name = text;
        if (const size_t separator =
                name.find(':') == std::string_view::npos ? std::string_view::npos : name.rfind("::");
            separator != std::string_view::npos) {
            if (separator == 0) return fail("invalid function name");
            if (!choose_class(*String::make(name.substr(0, separator)), cls_ ? cls_ : scope_, !first_class)) return {};
            if (first_class && !first_class->is_subtype_of(*cls_)) {
                return fail("class {} is not a subclass of {}", first_class->display_name(), cls_->display_name());
            }
            if (first_class)
                deprecated("Callables of the form [\"{}\", \"{}\"] are deprecated", first_class->display_name(), name);
            return from_name(*String::make(name.substr(separator + 2)));
        }
        return from_name(text);
    }

    Callable from_name(const String& name) {
        Function* method = find(name);
        if (!method) return fail("class {} does not have a method \"{}\"", cls_->display_name(), name);
        const bool is_static = method->is(FunctionFlag::Static);
        if (method->is(FunctionFlag::Abstract))
            return fail("cannot call abstract method {}::{}()", cls_->display_name(), *method->name);
        if (!object_ && !is_static) {
            return fail("non-static method {}::{}() cannot be called statically", cls_->display_name(), *method->name);
        }
        if (!can_call(*method, scope_)) {
            return fail("cannot access {} method {}::{}()", name_of(method->visibility), cls_->display_name(), name);
        }
        return {method, Ref<Object>(is_static ? nullptr : object_), object_ ? &object_->cls() : called_class_, nullptr};
    }

    Function* find(const String& name) {
        Function* method = cls_->find_method(name);
        if (method && method->is(FunctionFlag::ShadowsPrivate) && !names_class_ && scope_ &&
            method->scope->is_subtype_of(*scope_)) {
            Function* own = scope_->find_method(name);
            if (own && own->visibility == Visibility::Private && own->scope == scope_) return own;
        }
        if (method && (can_call(*method, scope_) || !(object_ ? cls_->magic.call : cls_->magic.call_static)))
            return method;
        if (!object_ && caller_this_ && caller_this_->instance_of(*cls_) && cls_->magic.call) object_ = caller_this_;
        if (object_ && cls_->magic.call) return &trampoline_for(*cls_, name, false);
        return cls_->magic.call_static && (!object_ || names_class_) ? &trampoline_for(*cls_, name, true) : nullptr;
    }

    Class* scope_ = nullptr;
    Object* caller_this_ = nullptr;
    Class* caller_called_class_ = nullptr;

    Class* cls_ = nullptr;
    Class* called_class_ = nullptr;
    Object* object_ = nullptr;
    bool names_class_ = false;
};

}  // namespace

Callable Callable::resolve(const Value& operand, std::string* error) {
    const Value value = operand.deref();
    if (value.is_object()) {
        Object& object = value.as_object();
        if (Closure* closure = Closure::cast(object)) return closure->to_callable();
        if (object.cls().magic.invoke) return method(object, *object.cls().magic.invoke);
    }
    if (!value.is_string() && !value.is_array()) {
        if (error) *error = "no array or string given";
        return {};
    }
    Resolver resolver;
    Callable callable =
        value.is_string() ? resolver.from_string(value.as_string()) : resolver.from_array(value.as_array());
    if (error) *error = std::move(resolver.error);
    return callable;
}

Str callable_name(const Value& operand) {
    const Value& value = operand.deref();
    if (value.is_object()) {
        const Closure* closure = Closure::cast(value.as_object());
        if (!closure) return String::concat(*value.as_object().cls().name, "::__invoke");
        return closure->is_anonymous() ? Str(*closure->function->name) : String::make(closure->function->full_name());
    }
    if (!value.is_array()) return to_string(value);
    const Value* first = value.as_array().find(0);
    const Value* second = value.as_array().find(1);
    if (value.as_array().size() != 2 || !first || !second || !second->deref().is_string()) return intern("Array");
    const Value& target = first->deref();
    if (!target.is_object() && !target.is_string()) return intern("Array");
    const String& class_name = target.is_object() ? *target.as_object().cls().name : target.as_string();
    return String::make(fmt::format("{}::{}", class_name, second->deref().as_string()));
}

}  // namespace tusk
