// The iterators that leave elements out.
#include "ext/pcre/pattern.h"
#include "ext/spl/adapter.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct CallbackAdapter : Adapter {
    void trace(Tracer& tracer) const override {
        Adapter::trace(tracer);
        callback.trace(tracer);
        tracer(given_callback);
    }

    Callable callback;
    Value given_callback;
};

struct RegexAdapter : Adapter {
    enum class Mode : uint8_t { Match, GetMatch, AllMatches, Split, Replace };

    static constexpr int64_t kUseKey = 1;
    static constexpr int64_t kInvert = 2;

    RegexAdapter& constructed() {
        require_constructed();
        return *this;
    }

    Str pattern;
    Mode mode = Mode::Match;
    int64_t options = 0;
    int64_t preg_flags = 0;
};

}  // namespace tusk::ext

#include "ext/spl/filter_iterators.stub.h"

namespace tusk::ext {
namespace {

void fetch_accepted(Adapter& self) {
    Function& accept = *self.cls().methods.find("accept");
    while (self.fetch() && !to_bool(call_method(self, accept))) self.iteration->next();
}

/// An iterator of the same class over the inner one's children.
Value wrap_children(Adapter& self, std::initializer_list<Value> more_arguments) {
    std::vector<Value> arguments{self.call_inner("getChildren")};
    arguments.insert(arguments.end(), more_arguments);
    return construct(self.cls(), arguments);
}

RegexAdapter::Mode regex_mode(int64_t mode, uint32_t position) {
    if (mode >= 0 && mode <= static_cast<int64_t>(RegexAdapter::Mode::Replace))
        return static_cast<RegexAdapter::Mode>(mode);
    throw_argument_value_error(position,
                               "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, RegexIterator::ALL_MATCHES, "
                               "RegexIterator::SPLIT, or RegexIterator::REPLACE");
}

Value call_preg(std::string_view name, std::initializer_list<Value> arguments) {
    return Callable{find_function(name), nullptr, nullptr, nullptr}.call(arguments);
}

/// Most modes also change the element.
bool apply_pattern(RegexAdapter& self, const Str& subject) {
    using enum RegexAdapter::Mode;
    const Ref<Reference> extra = Reference::make(Value());
    if (self.mode == Match) return to_bool(call_preg("preg_match", {self.pattern, subject}));
    if (self.mode == Split) {
        self.current = call_preg("preg_split", {self.pattern, subject, -1, self.preg_flags});
        return self.current.is_array() && self.current.as_array().size() > 1;
    }
    if (self.mode == Replace) {
        Value result = call_preg("preg_replace", {self.pattern, to_string(self.slot(0)), subject, -1, extra});
        (self.options & RegexAdapter::kUseKey ? self.key : self.current) = std::move(result);
        return to_bool(extra->value);
    }
    const Value count = call_preg(self.mode == GetMatch ? "preg_match" : "preg_match_all",
                                  {self.pattern, subject, extra, self.preg_flags});
    self.current = extra->value;
    return to_bool(count);
}

}  // namespace

void FilterIterator_rewind(Adapter& self) {
    self.rewind_inner();
    fetch_accepted(self);
}

void FilterIterator_next(Adapter& self) {
    self.forget_element();
    self.advance_inner();
    fetch_accepted(self);
}

bool RecursiveFilterIterator_hasChildren(Adapter& self) { return to_bool(self.call_inner("hasChildren")); }
Value RecursiveFilterIterator_getChildren(Adapter& self) { return wrap_children(self, {}); }

void CallbackFilterIterator___construct(CallbackAdapter& self, Object& iterator, const Callable& callback) {
    self.wrap(iterator);
    self.callback = callback;
    self.given_callback = native::value(current_frame(), 1);
}

bool CallbackFilterIterator_accept(CallbackAdapter& self) {
    self.require_constructed();
    return self.has_element() && to_bool(self.callback(self.current, self.key, self.inner));
}

Value RecursiveCallbackFilterIterator_getChildren(CallbackAdapter& self) {
    return wrap_children(self, {self.given_callback});
}

void RegexIterator___construct(RegexAdapter& self, Object& iterator, String& pattern, int64_t mode, int64_t flags,
                               int64_t preg_flags) {
    self.mode = regex_mode(mode, 3);
    {
        const WarningsAsExceptions strict("InvalidArgumentException");
        Pattern::compile(pattern);
    }
    check_pending();
    self.pattern = pattern;
    self.options = flags;
    self.preg_flags = preg_flags;
    self.wrap(iterator);
}

bool RegexIterator_accept(RegexAdapter& self) {
    const bool uses_key = self.constructed().options & RegexAdapter::kUseKey;
    if (!self.has_element() || (!uses_key && self.current.is_array())) return false;
    return apply_pattern(self, to_string(Value(uses_key ? self.key : self.current))) !=
           static_cast<bool>(self.options & RegexAdapter::kInvert);
}

int64_t RegexIterator_getMode(RegexAdapter& self) { return static_cast<int64_t>(self.constructed().mode); }
void RegexIterator_setMode(RegexAdapter& self, int64_t mode) { self.constructed().mode = regex_mode(mode, 1); }
int64_t RegexIterator_getFlags(RegexAdapter& self) { return self.constructed().options; }
void RegexIterator_setFlags(RegexAdapter& self, int64_t flags) { self.constructed().options = flags; }
Str RegexIterator_getRegex(RegexAdapter& self) { return self.constructed().pattern; }
int64_t RegexIterator_getPregFlags(RegexAdapter& self) { return self.constructed().preg_flags; }
void RegexIterator_setPregFlags(RegexAdapter& self, int64_t flags) { self.constructed().preg_flags = flags; }

bool RecursiveRegexIterator_accept(RegexAdapter& self) {
    return self.current.is_array() ? !self.current.as_array().is_empty() : RegexIterator_accept(self);
}

Value RecursiveRegexIterator_getChildren(RegexAdapter& self) {
    return wrap_children(self,
                         {self.constructed().pattern, static_cast<int64_t>(self.mode), self.options, self.preg_flags});
}

}  // namespace tusk::ext
