// Functions that are all but part of the syntax.
#include "base/ascii.h"
#include "ext/core/language.stub.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/scope.h"

namespace tusk::ext {
namespace {

Frame& calling_function(std::string_view complaint) {
    Frame* frame = user_frame();
    if (!frame) forbid_dynamic_call();
    if (!frame || frame->function->is(FunctionFlag::Script)) throw_error("{}() {}", running_function_name(), complaint);
    forbid_dynamic_call();
    return *frame;
}

int64_t compare_bytes(std::string_view a, std::string_view b) {
    const int order = std::memcmp(a.data(), b.data(), std::min(a.size(), b.size()));
    return order ? order : (a.size() > b.size()) - (a.size() < b.size());
}

int64_t compare_ignoring_case(std::string_view a, std::string_view b) {
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (const int order = static_cast<uint8_t>(ascii::to_lower(a[i])) - static_cast<uint8_t>(ascii::to_lower(b[i])))
            return order;
    }
    return (a.size() > b.size()) - (a.size() < b.size());
}

std::string_view prefix(const String& text, int64_t length) {
    if (length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    return text.view().substr(0, static_cast<size_t>(length));
}

const Resource& resource_argument(const Value& value) {
    if (!value.is_resource()) throw_argument_type_error(1, "must be of type resource, {} given", value_name(value));
    return value.as_resource();
}

}  // namespace

static Value php_clone(Object& object, const Array& changes) {
    return clone_object(object, calling_scope(), changes.is_empty() ? nullptr : &changes);
}

static void php_exit(const Value& status) {
    if (status.is_string()) echo(status.as_string());
    check_pending();  // an output handler may have thrown
    exit_script(status.is_int() ? static_cast<int>(status.as_int()) : engine().exit_status);
}

static int64_t php_func_num_args() { return calling_function("must be called from a function context").argument_count; }
static Arr php_func_get_args() { return calling_function("cannot be called from the global scope").arguments(); }

static Value php_func_get_arg(int64_t position) {
    if (position < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    const Arr arguments = php_func_get_args();
    if (!arguments->contains(position)) {
        throw_argument_error("Error", 1,
                             "must be less than the number of the arguments passed to the currently executed function");
    }
    return *arguments->find(position);
}

static Arr php_get_defined_vars() {
    forbid_dynamic_call();
    return Scope::of(*user_frame()).to_array();
}

static int64_t php_strlen(String& string) { return static_cast<int64_t>(string.size()); }
static int64_t php_strcmp(String& a, String& b) { return compare_bytes(a, b); }
static int64_t php_strncmp(String& a, String& b, int64_t length) {
    return compare_bytes(prefix(a, length), prefix(b, length));
}
static int64_t php_strcasecmp(String& a, String& b) { return compare_ignoring_case(a, b); }
static int64_t php_strncasecmp(String& a, String& b, int64_t length) {
    return compare_ignoring_case(prefix(a, length), prefix(b, length));
}

static Str php_get_resource_type(const Value& resource) {
    return String::make(resource_argument(resource).type_name());
}
static int64_t php_get_resource_id(const Value& resource) { return resource_argument(resource).id(); }

static Arr php_get_resources(String* type) {
    Arr found = Array::make();
    for (Resource* resource : engine().resources.all()) {
        if (!type || *type == resource->type_name()) found->add(resource->id(), Ref<Resource>(*resource));
    }
    const bool is_known =
        !type || !found->is_empty() || *type == "Unknown" || type->view().starts_with("stream") || *type == "process";
    if (!is_known) throw_argument_value_error(1, "must be a valid resource type");
    return found;
}

}  // namespace tusk::ext
