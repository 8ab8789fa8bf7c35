// CachingIterator, which stays one element ahead.
#include "ext/spl/adapter.h"
#include "runtime/symbols.h"

namespace tusk::ext {

struct CachingAdapter : Adapter {
    void forget_element() override {
        Adapter::forget_element();
        text = nullptr;
        children = nullptr;
    }
    void trace(Tracer& tracer) const override {
        Adapter::trace(tracer);
        tracer(children);
        tracer(cache);
    }

    int64_t options = 0;
    bool is_recursive = false;
    Str text;
    Ref<Object> children;
    Arr cache = Array::empty();
};

}  // namespace tusk::ext

#include "ext/spl/caching_iterator.stub.h"

namespace tusk::ext {
namespace {

enum CachingFlag : int64_t {
    kCallToString = 1,
    kUseKey = 2,
    kUseCurrent = 4,
    kUseInner = 8,
    kAnyString = 15,
    kCatchGetChild = 16,
    kFullCache = 256,
    kPublicFlags = 0xffff,
};

int64_t checked_flags(int64_t flags, uint32_t position) {
    if (std::popcount(static_cast<uint64_t>(flags & kAnyString)) <= 1) return flags & kPublicFlags;
    throw_argument_value_error(
        position,
        "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, "
        "CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER");
}

void require_flag(const CachingAdapter& self, int64_t flag, std::string_view ability) {
    self.require_constructed();
    if (!(self.options & flag))
        throw_exception("BadMethodCallException", "{} does not {} (see CachingIterator::__construct)",
                        self.cls().display_name(), ability);
}

Arr& full_cache(CachingAdapter& self) {
    require_flag(self, kFullCache, "use a full cache");
    return self.cache;
}

Str cache_key(const Value& key) {
    if (key.is_null()) function_deprecated("Passing null to parameter #1 ($key) of type string is deprecated");
    if (key.is_null() || key.is_scalar() || (key.is_object() && key.as_object().cls().magic.to_string))
        return to_string(key);
    throw_argument_type_error(1, "must be of type string, {} given", value_name(key));
}

void fetch_children(CachingAdapter& self) {
    try {
        if (!to_bool(self.call_inner("hasChildren"))) return;
        const Value arguments[] = {self.call_inner("getChildren"), self.options};
        self.children = construct(builtin_class("RecursiveCachingIterator"), arguments);
    } catch (const Thrown&) {
        if (!(self.options & kCatchGetChild)) throw;
        take_exception();
    }
}

}  // namespace

void CachingIterator___construct(CachingAdapter& self, Object& iterator, int64_t flags) {
    self.options = checked_flags(flags, 2);
    self.wrap(iterator);
}

void RecursiveCachingIterator___construct(CachingAdapter& self, Object& iterator, int64_t flags) {
    if (!iterator.instance_of("RecursiveIterator")) {
        throw_argument_type_error(1, "must be of type RecursiveIterator, {} given", iterator.cls().display_name());
    }
    CachingIterator___construct(self, iterator, flags);
    self.is_recursive = true;
}

void CachingIterator_rewind(CachingAdapter& self) {
    self.rewind_inner();
    self.cache = Array::empty();
    CachingIterator_next(self);
}

void CachingIterator_next(CachingAdapter& self) {
    self.require_constructed();
    if (!self.fetch()) return;
    const Value element = self.current;
    if (self.options & kFullCache) {
        const Value key = self.key;
        const Key converted = require_key(key);
        separate(self.cache).set(converted, element);
    }
    if (self.is_recursive) fetch_children(self);
    if (self.options & (kCallToString | kUseInner))
        self.text = to_string(self.options & kUseInner ? Value(self.inner) : element);
    self.advance_inner();
}

bool CachingIterator_valid(CachingAdapter& self) {
    self.require_constructed();
    return self.has_element();
}

bool CachingIterator_hasNext(CachingAdapter& self) {
    self.require_constructed();
    return self.is_inner_valid();
}

Str CachingIterator___toString(CachingAdapter& self) {
    require_flag(self, kAnyString, "fetch string value");
    if (self.has_element() && (self.options & (kUseKey | kUseCurrent)))
        return to_string(Value(self.options & kUseKey ? self.key : self.current));
    return self.text ? self.text : String::empty();
}

int64_t CachingIterator_getFlags(CachingAdapter& self) {
    self.require_constructed();
    return self.options;
}

void CachingIterator_setFlags(CachingAdapter& self, int64_t wanted) {
    self.require_constructed();
    const int64_t flags = checked_flags(wanted, 1);
    if (const int64_t lost = self.options & ~flags & (kCallToString | kUseInner)) {
        throw_exception("InvalidArgumentException", "Unsetting flag {} is not possible",
                        lost & kCallToString ? "CALL_TO_STRING" : "TOSTRING_USE_INNER");
    }
    if (flags & ~self.options & kFullCache) self.cache = Array::empty();
    self.options = flags;
}

Value CachingIterator_offsetGet(CachingAdapter& self, const Value& key) {
    const Str name = cache_key(key);
    if (const Value* found = full_cache(self)->find(Key::of(*name))) return *found;
    warning(R"(Undefined array key "{}")", *name);
    return {};
}

void CachingIterator_offsetSet(CachingAdapter& self, const Value& key, const Value& value) {
    const Str name = cache_key(key);
    separate(full_cache(self)).set(Key::of(*name), value);
}

void CachingIterator_offsetUnset(CachingAdapter& self, const Value& key) {
    const Str name = cache_key(key);
    separate(full_cache(self)).remove(Key::of(*name));
}

bool CachingIterator_offsetExists(CachingAdapter& self, const Value& key) {
    const Str name = cache_key(key);
    const Value* found = full_cache(self)->find(Key::of(*name));
    return found && !found->is_null();
}

Arr CachingIterator_getCache(CachingAdapter& self) { return full_cache(self); }
int64_t CachingIterator_count(CachingAdapter& self) { return full_cache(self)->size(); }

bool RecursiveCachingIterator_hasChildren(CachingAdapter& self) {
    self.require_constructed();
    return static_cast<bool>(self.children);
}

Value RecursiveCachingIterator_getChildren(CachingAdapter& self) {
    return RecursiveCachingIterator_hasChildren(self) ? Value(self.children) : Value();
}

}  // namespace tusk::ext
