#include "runtime/properties.h"

namespace tusk::ext {
namespace {

class HiddenValue : public NativeObject {
public:
    Arr properties_for(PropertyPurpose) override { return Array::empty(); }
};

void initialize(Object& self, std::string_view name, Value value) {
    write_property(self, intern(name), std::move(value), &self.cls());
}
Value or_null(const String* text) { return text ? Value(*text) : Value(); }

}  // namespace
}  // namespace tusk::ext

#include "ext/core/attributes.stub.h"

namespace tusk::ext {

static void Attribute___construct(Object& self, int64_t flags) { initialize(self, "flags", flags); }
static void ReturnTypeWillChange___construct(Object&) {}

static void SensitiveParameterValue___construct(HiddenValue& self, const Value& value) {
    initialize(self, "value", value);
}
static Value SensitiveParameterValue_getValue(HiddenValue& self) {
    return read_property(self, intern("value"), &self.cls());
}
static Arr SensitiveParameterValue___debugInfo(HiddenValue&) { return Array::empty(); }

static void Deprecated___construct(Object& self, String* message, String* since) {
    initialize(self, "message", or_null(message));
    initialize(self, "since", or_null(since));
}

static void NoDiscard___construct(Object& self, String* message) { initialize(self, "message", or_null(message)); }

}  // namespace tusk::ext
