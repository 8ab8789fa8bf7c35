#include "ext/spl/autoload.stub.h"

#include <algorithm>

#include "base/ascii.h"
#include "runtime/engine.h"
#include "vm/scripts.h"

namespace tusk::ext {
namespace {

struct AutoloadState : ExtensionState {
    std::string extensions = ".inc,.php";
    /// The objects that were registered as callbacks, since a Callable may forget the Closure that it came from.
    std::vector<std::pair<Callable, Ref<Object>>> given_objects;
};

std::vector<Callable>& autoloaders() { return engine().symbols.autoloaders; }

bool is_dispatcher(const Callable& callback) { return callback.function == find_function("spl_autoload_call"); }

Value describe(const Callable& callback) {
    for (const auto& [registered, object] : state<AutoloadState>().given_objects) {
        if (registered == callback) return object;
    }
    const String& name = *callback.function->name;
    if (!callback.function->scope) return name;
    return Array::list({callback.self ? Value(callback.self) : Value(*callback.called_class->name), name});
}

}  // namespace

void php_spl_autoload(String& class_name, String* extensions) {
    std::string stem = ascii::lowercase(class_name);
    std::ranges::replace(stem, '\\', '/');
    const std::string list(extensions ? extensions->view() : state<AutoloadState>().extensions);
    for (size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = std::min(list.find(',', start), list.size());
        const Str path = engine().services.source_files.resolve(*String::make(stem + list.substr(start, end - start)));
        if (!path) continue;
        vm::include_file(IncludeMode::IncludeOnce, *path);
        if (find_class(class_name)) return;
    }
}

void php_spl_autoload_call(String& class_name) {
    for (size_t i = 0; i < autoloaders().size(); ++i) {
        const Callable autoloader = autoloaders()[i];
        autoloader(class_name);
        if (find_class(class_name)) return;
    }
}

Str php_spl_autoload_extensions(String* extensions) {
    std::string& current = state<AutoloadState>().extensions;
    if (extensions) current = extensions->view();
    return String::make(current);
}

Arr php_spl_autoload_functions() {
    Arr functions = Array::make();
    for (const Callable& autoloader : autoloaders()) functions->append(describe(autoloader));
    return functions;
}

bool php_spl_autoload_register(const Callable& given, bool throws, bool prepend) {
    if (!throws) function_notice("Argument #2 ($do_throw) has been ignored, spl_autoload_register() will always throw");
    const Callable callback = given ? given : Callable{find_function("spl_autoload"), nullptr, nullptr, nullptr};
    if (is_dispatcher(callback)) throw_argument_value_error(1, "must not be the spl_autoload_call() function");
    if (std::ranges::count(autoloaders(), callback)) return true;
    autoloaders().insert(prepend ? autoloaders().begin() : autoloaders().end(), callback);
    if (const Value& argument = native::value(current_frame(), 0); argument.is_object()) {
        state<AutoloadState>().given_objects.emplace_back(callback, argument.as_object());
    }
    return true;
}

bool php_spl_autoload_unregister(const Callable& callback) {
    const bool removes_all = is_dispatcher(callback);
    if (removes_all) {
        function_deprecated(
            "Using spl_autoload_call() as a callback for spl_autoload_unregister() is deprecated, to remove all "
            "registered autoloaders, call spl_autoload_unregister() for all values returned from "
            "spl_autoload_functions()");
    }
    // Destructors run only when both lists are whole again.
    const std::vector<Callable> held = autoloaders();
    auto& objects = state<AutoloadState>().given_objects;
    const auto held_objects = objects;
    std::erase_if(objects, [&](const auto& entry) { return removes_all || entry.first == callback; });
    return std::erase_if(autoloaders(), [&](const Callable& entry) { return removes_all || entry == callback; }) ||
           removes_all;
}

}  // namespace tusk::ext
