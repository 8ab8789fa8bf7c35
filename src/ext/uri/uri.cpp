// Uri\Rfc3986\Uri.
#include <charconv>

#include "ext/uri/parts.h"
#include "runtime/errors.h"
#include "runtime/members.h"
#include "runtime/native_object.h"

namespace tusk::ext {

class UriObject : public NativeObject {
public:
    const uri::Parts& raw() const {
        if (!parts) throw_error("{} object is not correctly initialized", *cls().name);
        return *parts;
    }
    const uri::Parts& normal() {
        if (!normal_) normal_ = raw().normalized();
        return *normal_;
    }
    void copy_from(NativeObject& original) override { parts = original.as<UriObject>().parts; }

    std::optional<uri::Parts> parts;

private:
    std::optional<uri::Parts> normal_;
};

}  // namespace tusk::ext

#include "ext/uri/uri.stub.h"

namespace tusk::ext {
namespace {

using uri::Part;
using uri::Parts;

[[noreturn]] void invalid(std::string_view message) { throw_exception("Uri\\InvalidUriException", "{}", message); }

Value nullable(const Part& part) { return part ? Value::string(*part) : Value(); }
Part part_from(const String* text) { return text ? Part(text->view()) : std::nullopt; }

Value user_name(const Parts& parts) {
    return parts.user_info ? Value::string(parts.user_info->substr(0, parts.user_info->find(':'))) : Value();
}

Value password(const Parts& parts) {
    if (!parts.user_info) return {};
    const size_t colon = parts.user_info->find(':');
    return Value::string(colon == std::string::npos ? "" : parts.user_info->substr(colon + 1));
}

/// Null for none, and for one that is too large.
Value port(const Parts& parts) {
    int64_t number = 0;
    const std::string digits = parts.port.value_or("");
    return std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc() ? Value(number)
                                                                                                   : Value();
}

/// Why it cannot be read, or empty.
std::string_view read(std::optional<Parts>& result, const String& text, Object* base_object) {
    std::optional<Parts> parts = Parts::parse(text);
    if (!parts) return "The specified URI is malformed";
    if (base_object) {
        const Parts& base = base_object->as<UriObject>().raw();
        if (!base.scheme) return "The specified base URI must be absolute";
        parts = base.resolve(*parts);
    }
    if (parts->port && !parts->port->empty() && port(*parts).is_null()) return "The port is out of range";
    result = std::move(parts);
    return {};
}

Value make_uri(Class& cls, std::optional<Parts> parts) {
    const auto made = make_native<UriObject>(cls);
    made->parts = std::move(parts);
    return *made;
}

/// A part is well formed if the whole reads back as it was put together.
Value changed(const UriObject& self, const Parts& wanted, std::string_view part_name) {
    std::optional<Parts> found = Parts::parse(wanted.text());
    Parts guarded = wanted;
    if (found && !wanted.host && (found->path == "/." + wanted.path || found->path == "./" + wanted.path))
        guarded.path = found->path;
    if (found != guarded) invalid(fmt::format("The specified {} is malformed", part_name));
    return make_uri(self.cls(), std::move(found));
}

Value with(const UriObject& self, Part Parts::* member, Part value, std::string_view part_name) {
    Parts parts = self.raw();
    if (value && !parts.host && (member == &Parts::user_info || member == &Parts::port))
        invalid(fmt::format("Cannot set a {} without having a host", part_name));
    parts.*member = std::move(value);
    return changed(self, parts, part_name);
}

}  // namespace

void Uri_Rfc3986_Uri___construct(UriObject& self, String& text, Object* base) {
    if (self.parts) throw_error("Cannot modify readonly object of class {}", *self.cls().name);
    if (const std::string_view problem = read(self.parts, text, base); !problem.empty()) invalid(problem);
}

Value Uri_Rfc3986_Uri_parse(Class& called, String& text, Object* base) {
    std::optional<Parts> parts;
    return read(parts, text, base).empty() ? make_uri(called, std::move(parts)) : Value();
}

Value Uri_Rfc3986_Uri_resolve(UriObject& self, String& text) {
    Value result = make_uri(self.cls(), std::nullopt);
    Uri_Rfc3986_Uri___construct(result.as_object().as<UriObject>(), text, &self);
    return result;
}

Value Uri_Rfc3986_Uri_getScheme(UriObject& self) { return nullable(self.normal().scheme); }
Value Uri_Rfc3986_Uri_getRawScheme(UriObject& self) { return nullable(self.raw().scheme); }
Value Uri_Rfc3986_Uri_getUserInfo(UriObject& self) { return nullable(self.normal().user_info); }
Value Uri_Rfc3986_Uri_getRawUserInfo(UriObject& self) { return nullable(self.raw().user_info); }
Value Uri_Rfc3986_Uri_getUsername(UriObject& self) { return user_name(self.normal()); }
Value Uri_Rfc3986_Uri_getRawUsername(UriObject& self) { return user_name(self.raw()); }
Value Uri_Rfc3986_Uri_getPassword(UriObject& self) { return password(self.normal()); }
Value Uri_Rfc3986_Uri_getRawPassword(UriObject& self) { return password(self.raw()); }
Value Uri_Rfc3986_Uri_getHost(UriObject& self) { return nullable(self.normal().host); }
Value Uri_Rfc3986_Uri_getRawHost(UriObject& self) { return nullable(self.raw().host); }
Str Uri_Rfc3986_Uri_getPath(UriObject& self) { return String::make(self.normal().path); }
Str Uri_Rfc3986_Uri_getRawPath(UriObject& self) { return String::make(self.raw().path); }
Value Uri_Rfc3986_Uri_getQuery(UriObject& self) { return nullable(self.normal().query); }
Value Uri_Rfc3986_Uri_getRawQuery(UriObject& self) { return nullable(self.raw().query); }
Value Uri_Rfc3986_Uri_getFragment(UriObject& self) { return nullable(self.normal().fragment); }
Value Uri_Rfc3986_Uri_getRawFragment(UriObject& self) { return nullable(self.raw().fragment); }
Value Uri_Rfc3986_Uri_getPort(UriObject& self) { return port(self.raw()); }
Str Uri_Rfc3986_Uri_toString(UriObject& self) { return String::make(self.normal().shown()); }
Str Uri_Rfc3986_Uri_toRawString(UriObject& self) { return String::make(self.raw().shown()); }

Value Uri_Rfc3986_Uri_withScheme(UriObject& self, String* scheme) {
    return with(self, &Parts::scheme, part_from(scheme), "scheme");
}
Value Uri_Rfc3986_Uri_withUserInfo(UriObject& self, String* info) {
    return with(self, &Parts::user_info, part_from(info), "userinfo");
}
Value Uri_Rfc3986_Uri_withQuery(UriObject& self, String* query) {
    return with(self, &Parts::query, part_from(query), "query");
}
Value Uri_Rfc3986_Uri_withFragment(UriObject& self, String* fragment) {
    return with(self, &Parts::fragment, part_from(fragment), "fragment");
}
Value Uri_Rfc3986_Uri_withPort(UriObject& self, std::optional<int64_t> number) {
    return with(self, &Parts::port, number ? Part(std::to_string(*number)) : std::nullopt, "port");
}

Value Uri_Rfc3986_Uri_withHost(UriObject& self, String* host) {
    Parts parts = self.raw();
    if (!host && (parts.user_info || parts.port))
        invalid(fmt::format("Cannot remove the host from a URI that has a {}", parts.user_info ? "userinfo" : "port"));
    parts.host = part_from(host);
    if (host && !parts.path.empty() && !parts.path.starts_with('/')) parts.path.insert(0, "/");
    return changed(self, parts, "host");
}

Value Uri_Rfc3986_Uri_withPath(UriObject& self, String& path) {
    Parts parts = self.raw();
    parts.path = path.view();
    return changed(self, parts, "path");
}

bool Uri_Rfc3986_Uri_equals(UriObject& self, Object& other, Object& mode) {
    Parts first = self.normal();
    const Parts& second = other.as<UriObject>().normal();
    if (enum_case_name(mode) == "ExcludeFragment") first.fragment = second.fragment;
    return first.shown() == second.shown();
}

Arr Uri_Rfc3986_Uri___serialize(UriObject& self) {
    Arr fields = Array::make();
    fields->set_name("uri", Value::string(self.raw().shown()));
    return Array::list({fields, Array::empty()});
}

void Uri_Rfc3986_Uri___unserialize(UriObject& self, const Array& data) {
    const auto table = [&](int64_t index, size_t size) {
        const Value* found = data.find(index);
        return found && found->is_array() && found->as_array().size() == size ? &found->as_array() : nullptr;
    };
    const Value* text = data.size() == 2 && table(0, 1) && table(1, 0) ? table(0, 1)->find_name("uri") : nullptr;
    if (self.parts || !text || !text->is_string() || !read(self.parts, text->as_string(), nullptr).empty())
        throw_exception("Exception", "Invalid serialization data for {} object", *self.cls().name);
}

Arr Uri_Rfc3986_Uri___debugInfo(UriObject& self) {
    Arr info = Array::make(8);
    if (!self.parts) return info;
    const Parts& parts = *self.parts;
    info->set_name("scheme", nullable(parts.scheme));
    info->set_name("username", user_name(parts));
    info->set_name("password", password(parts));
    info->set_name("host", nullable(parts.host));
    info->set_name("port", port(parts));
    info->set_name("path", Value::string(parts.path));
    info->set_name("query", nullable(parts.query));
    info->set_name("fragment", nullable(parts.fragment));
    return info;
}

}  // namespace tusk::ext
