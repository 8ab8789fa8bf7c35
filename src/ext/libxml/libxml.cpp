#include "ext/libxml/library.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/symbols.h"

#include "ext/libxml/libxml.stub.h"

namespace tusk::ext {

using xml::library;

static Value error_object(const xml::Problem& problem) {
    Ref<Object> error = Object::make(builtin_class("LibXMLError"));
    const Value fields[] = {
        problem.level, problem.code, problem.column, Value::string(problem.message), Value::string(problem.file),
        problem.line};
    std::copy(std::begin(fields), std::end(fields), error->slots());
    return error;
}

static Value constant_LIBXML_VERSION() { return LIBXML_VERSION; }
static Value constant_LIBXML_DOTTED_VERSION() { return Value::string(LIBXML_DOTTED_VERSION); }
static Value constant_LIBXML_LOADED_VERSION() { return Value::string(LIBXML_VERSION_STRING); }

static void php_libxml_set_streams_context(const Value& context) {
    if (!context.is_resource()) throw_argument_type_error(1, "must be of type resource, {} given", value_name(context));
    library().context = Context::from(context, 1);
}

static bool php_libxml_use_internal_errors(std::optional<bool> use_errors) {
    const bool previous = library().collects_problems;
    if (use_errors) library().set_collects_problems(*use_errors);
    return previous;
}

static Value php_libxml_get_last_error() {
    if (!library().problems.empty()) return error_object(library().problems.back());
    const xmlError* error = xmlGetLastError();
    return error ? error_object(xml::Problem::from(*error)) : Value(false);
}

static Arr php_libxml_get_errors() {
    Arr errors = Array::make(library().problems.size());
    for (const xml::Problem& problem : library().problems) errors->append(error_object(problem));
    return errors;
}

static void php_libxml_clear_errors() {
    library().problems.clear();
    xmlResetLastError();
}

static bool php_libxml_disable_entity_loader(bool disable) { return std::exchange(library().refuses_input, disable); }

static Value php_libxml_set_external_entity_loader(const Callable& loader) {
    library().resolved_entity_loader = loader;
    library().entity_loader = native::value(*engine().frame, 0);
    return true;
}

static Value php_libxml_get_external_entity_loader() { return library().entity_loader; }

}  // namespace tusk::ext
