#include "vm/generator.h"

#include "ext/core/generator.stub.h"

namespace tusk::ext {

using vm::Generator;

static void Generator_rewind(Generator& self) { self.rewind(); }
static void Generator_next(Generator& self) { self.advance(); }

static bool Generator_valid(Generator& self) {
    self.start();
    return !self.is_finished();
}

static Value Generator_current(Generator& self) { return Generator_valid(self) ? self.current().deref() : Value(); }
static Value Generator_key(Generator& self) { return Generator_valid(self) ? self.key().deref() : Value(); }

static Value Generator_send(Generator& self, const Value& value) {
    self.advance(value);
    return Generator_current(self);
}

static Value Generator_throw(Generator& self, Object& exception) {
    self.throw_into(exception);
    return Generator_current(self);
}

static Value Generator_getReturn(Generator& self) {
    self.start();
    if (self.result().is_undefined())
        throw_exception("Exception", "Cannot get return value of a generator that hasn't returned");
    return self.result();
}

static Arr Generator___debugInfo(Generator& self) {
    Arr info = Array::make();
    const Function& function = self.function();
    const bool is_method = function.scope && !function.is(FunctionFlag::Closure);
    info->set_name("function", is_method ? Value::string(fmt::format("{}::{}", *function.scope->name, *function.name))
                                         : *function.name);
    return info;
}

}  // namespace tusk::ext
