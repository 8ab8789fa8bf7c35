#include "ext/libxml/xpath.h"

#include "ext/dom/collections.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/frame.h"

namespace tusk::ext {

using namespace dom;

namespace {

constexpr char kPhpUri[] = "http://php.net/xpath";

struct Registered {
    Callable callable;
    Value as_given;
};

/// What `__construct` sets up. A query holds it, since a callback may construct the object again.
struct Evaluator {
    Handle document;
    XPathContext context;
    /// By `function_key`.
    std::map<std::string, Registered> functions;
    bool allows_some_functions = false;
    bool allows_any_function = false;
};

class DomXPath final : public DomObject {
public:
    Value read_computed(const Property& property) override {
        if (*property.name == "registerNodeNamespaces") return uses_node_namespaces;
        if (!evaluator) raise(Fault::InvalidState);
        return wrap(evaluator->document);
    }
    bool is_writable(const Property& property) override { return *property.name == "registerNodeNamespaces"; }
    void write_computed(const Property&, const Value& value) override { uses_node_namespaces = value.is_true(); }
    void trace(Tracer& tracer) const override {
        if (!evaluator) return;
        for (const auto& [key, function] : evaluator->functions) {
            function.callable.trace(tracer);
            tracer(function.as_given);
        }
    }

    Evaluator& require_evaluator() const {
        if (!evaluator) throw_error("Invalid XPath Context");
        return *evaluator;
    }

    std::shared_ptr<Evaluator> evaluator;
    bool uses_node_namespaces = true;
};

std::string function_key(std::string_view uri, std::string_view name) { return fmt::format("{} {}", name, uri); }

Arr objects_of(const xmlXPathObject& result) {
    const std::span<xmlNode*> nodes = nodes_of(result);
    Arr objects = Array::make(nodes.size());
    for (xmlNode* node : nodes) {
        // In a result, a namespace links to its element.
        const auto* ns = node->type == XML_NAMESPACE_DECL ? reinterpret_cast<xmlNs*>(node) : nullptr;
        objects->fill(ns ? DomNamespaceNode::make(as_node(ns->next), *ns) : wrap(node));
    }
    return objects;
}

Value value_of(xmlXPathObject& result) {
    switch (result.type) {
        case XPATH_BOOLEAN: return result.boolval != 0;
        case XPATH_NUMBER: return result.floatval;
        case XPATH_NODESET: return objects_of(result);
        default: return take_string(xmlXPathCastToString(&result));
    }
}

xmlXPathObject* result_from(const Value& value) {
    if (value.is_bool()) return xmlXPathNewBoolean(value.is_true());
    if (!value.is_object()) return xmlXPathNewString(chars(*to_string(value)));
    if (!value.as_object().instance_of("DOMNode")) {
        throw_type_error("Only objects that are instances of DOM nodes can be converted to an XPath expression");
    }
    return xmlXPathNewNodeSet(node_of(value.as_object()));
}

Callable function_named(const Evaluator& evaluator, const Value& name) {
    if (!evaluator.allows_some_functions) throw_error("No callbacks were registered");
    if (!name.is_string()) throw_type_error("Handler name must be a string");
    const auto found = evaluator.functions.find(function_key(kPhpUri, name.as_string()));
    if (found != evaluator.functions.end()) return found->second.callable;
    if (!evaluator.allows_any_function) throw_error("No callback handler \"{}\" registered", name.as_string());
    std::string error;
    Callable function = Callable::resolve(name, &error);
    if (!function) throw_error("Invalid callback {}, {}", name.as_string(), error);
    return function;
}

/// `php:function`, `php:functionString` and those of `registerPhpFunctionNS`.
void call_php(xmlXPathParserContext* parser, int count) {
    const xmlXPathContext& context = *parser->context;
    const bool has_run = run_guarded([&] {
        const Evaluator& evaluator = *static_cast<Evaluator*>(context.userData);
        const bool is_by_name = view(context.functionURI) == kPhpUri;
        const bool wants_strings = is_by_name && view(context.function) == "functionString";
        std::vector<Value> values(static_cast<size_t>(count));
        for (auto value = values.rbegin(); value != values.rend(); ++value) {
            const XPathResult argument(valuePop(parser));
            if (!argument) continue;
            const bool becomes_string = wants_strings && argument->type == XPATH_NODESET;
            *value = becomes_string ? take_string(xmlXPathCastToString(argument.get())) : value_of(*argument);
        }
        if (is_by_name && values.empty()) throw_error("Function name must be passed as the first argument");
        const Callable function =
            is_by_name
                ? function_named(evaluator, values[0])
                : evaluator.functions.at(function_key(view(context.functionURI), view(context.function))).callable;
        valuePush(parser, result_from(function.call(std::span(values).subspan(is_by_name))));
    });
    if (!has_run) parser->error = XPATH_EXPR_ERROR;
}

Value run_query(DomXPath& self, const String& expression, Object* context_node, bool uses_namespaces, bool wants_list) {
    self.require_evaluator();
    const std::shared_ptr<Evaluator> evaluator = self.evaluator;
    xmlDoc* document = evaluator->document->doc;
    xmlNode* node = context_node ? node_of(*context_node) : xmlDocGetRootElement(document);
    if (node && node->doc != document) throw_error("Node from wrong document");
    if (engine().frame->argument_count < 3) uses_namespaces = self.uses_node_namespaces;
    const LibraryScope scope;
    const XPathResult result =
        evaluate(*evaluator->context, node ? node : as_node(document), expression, uses_namespaces);
    check_pending();
    if (!result) return false;
    return wants_list || result->type == XPATH_NODESET ? DomCollection::of_objects(objects_of(*result))
                                                       : value_of(*result);
}

}  // namespace
}  // namespace tusk::ext

#include "ext/dom/xpath.stub.h"

namespace tusk::ext {

static void DOMXPath___construct(DomXPath& self, Object& document, bool uses_node_namespaces) {
    auto evaluator = std::make_shared<Evaluator>();
    evaluator->document = Handle(node_of(document));
    evaluator->context.reset(xmlXPathNewContext(evaluator->document->doc));
    evaluator->context->userData = evaluator.get();
    for (const char* name : {"function", "functionString"}) {
        xmlXPathRegisterFuncNS(evaluator->context.get(), chars(name), chars(kPhpUri), call_php);
    }
    self.uses_node_namespaces = uses_node_namespaces;
    self.evaluator = std::move(evaluator);
}

static Value DOMXPath_evaluate(DomXPath& self, String& expression, Object* node, bool uses_node_namespaces) {
    return run_query(self, expression, node, uses_node_namespaces, false);
}

static Value DOMXPath_query(DomXPath& self, String& expression, Object* node, bool uses_node_namespaces) {
    return run_query(self, expression, node, uses_node_namespaces, true);
}

static bool DOMXPath_registerNamespace(DomXPath& self, String& prefix, String& uri) {
    return xmlXPathRegisterNs(self.require_evaluator().context.get(), chars(prefix), chars(uri)) == 0;
}

static void allow_function(DomXPath& self, const String& name, const Value& callback, bool is_in_array) {
    if (name.is_empty() || name.contains_nul()) {
        throw_argument_value_error(1, "must be {}",
                                   is_in_array ? "an array containing valid callback names" : "a valid callback name");
    }
    std::string error;
    Registered function{Callable::resolve(callback, &error), callback};
    if (!function.callable) {
        throw_argument_type_error(1, "must be {}, {}",
                                  is_in_array ? "an array with valid callbacks as values" : "a callable", error);
    }
    std::swap(self.require_evaluator().functions[function_key(kPhpUri, name)], function);
}

static void DOMXPath_registerPhpFunctions(DomXPath& self, const Value& allowed) {
    if (allowed.is_string()) allow_function(self, allowed.as_string(), allowed, false);
    for (auto [key, callback] : allowed.is_array() ? allowed.as_array() : Array::empty()) {
        allow_function(self, *(key.is_string() ? Str(key.as_string()) : to_string(callback)), callback.deref(), true);
    }
    self.require_evaluator().allows_some_functions = true;
    self.evaluator->allows_any_function = allowed.is_null();
}

static void DOMXPath_registerPhpFunctionNS(DomXPath& self, String& uri, String& name, const Callable& callback) {
    if (uri.contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
    if (name.contains_nul()) throw_argument_value_error(2, "must not contain any null bytes");
    if (uri == kPhpUri) throw_argument_value_error(1, "must not be \"{}\" because it is reserved by PHP", kPhpUri);
    if (xmlValidateNCName(chars(name), 0) != 0) throw_argument_value_error(2, "must be a valid callback name");
    Evaluator& evaluator = self.require_evaluator();
    xmlXPathRegisterFuncNS(evaluator.context.get(), chars(name), chars(uri), call_php);
    Registered added{callback, native::value(*engine().frame, 2)};
    std::swap(evaluator.functions[function_key(uri, name)], added);
}

static Str DOMXPath_quote(Class&, String& given) {
    std::string_view text = given;
    if (given.contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
    std::string parts;
    size_t count = 0;
    do {
        // Each part runs as far as one of the two quotes allows.
        const size_t to_single = std::min(text.find('\''), text.size());
        const size_t to_double = std::min(text.find('"'), text.size());
        const char quote = to_single > to_double || (count == 0 && to_single == text.size()) ? '\'' : '"';
        const size_t size = std::max(to_single, to_double);
        parts.append(count++ ? "," : "").append(1, quote).append(text.substr(0, size)).append(1, quote);
        text.remove_prefix(size);
    } while (!text.empty());
    return String::make(count == 1 ? parts : "concat(" + parts + ")");
}

}  // namespace tusk::ext
