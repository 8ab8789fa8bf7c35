#include <unicode/ures.h>

#include "ext/core/internal_iterator.h"
#include "ext/intl/icu.h"
#include "runtime/convert.h"

namespace tusk::ext {

using Bundle = intl::Handle<UResourceBundle, ures_close>;

class BundleObject final : public intl::IntlObject {
public:
    UResourceBundle* bundle() const { return intl::require(handle, "ResourceBundle"); }
    /// Null, after an error, if there is no such element.
    Value get(const Value& index, bool may_fall_back);

    Value read_dimension(const Value* key, bool) override {
        if (!key) throw_error("Cannot apply [] to ResourceBundle object");
        if (!key->is_int() && !key->is_string())
            throw_type_error("Cannot access offset of type {} on ResourceBundle", type_name(*key));
        return get(*key, true);
    }

    Bundle handle;
};

}  // namespace tusk::ext

#include "ext/intl/resource_bundle.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;

bool fell_back(UErrorCode status) { return status == U_USING_DEFAULT_WARNING || status == U_USING_FALLBACK_WARNING; }

Value to_php(Bundle resource) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = 0;
    switch (ures_getType(resource.get())) {
        case URES_STRING: {
            const UChar* text = ures_getString(resource.get(), &size, &status);
            return to_utf8({text, static_cast<size_t>(size)});
        }
        case URES_BINARY: {
            const uint8_t* bytes = ures_getBinary(resource.get(), &size, &status);
            return Value::string({reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)});
        }
        case URES_INT: return ures_getInt(resource.get(), &status);
        case URES_INT_VECTOR: {
            const int32_t* numbers = ures_getIntVector(resource.get(), &size, &status);
            Arr list = Array::make(static_cast<size_t>(size));
            for (const int32_t number : std::span(numbers, static_cast<size_t>(size))) list->fill(number);
            return list;
        }
        default: {
            auto child = make_native<BundleObject>(builtin_class("ResourceBundle"));
            child->handle = std::move(resource);
            return child;
        }
    }
}

class BundleIteration final : public Iteration {
public:
    explicit BundleIteration(BundleObject& owner) : owner_(owner) {}

    void trace(Tracer& tracer) const override { tracer(owner_); }
    void rewind() override { index_ = 0; }
    bool valid() override { return index_ < ures_getSize(owner_->bundle()); }
    Value current() override { return valid() ? owner_->get(index_, true) : Value(); }
    Value key() override {
        if (!valid() || ures_getType(owner_->bundle()) != URES_TABLE) return index_;
        UErrorCode status = U_ZERO_ERROR;
        const Bundle element(ures_getByIndex(owner_->bundle(), index_, nullptr, &status));
        const char* name = ures_getKey(element.get());
        return name ? Value::string(name) : Value(index_);
    }
    void next() override { index_ += valid(); }

private:
    Ref<BundleObject> owner_;
    int32_t index_ = 0;
};

const char* package_name(const String* name, uint32_t position) {
    if (name && name->size() >= PATH_MAX) throw_argument_value_error(position, "is too long");
    return name && !name->is_empty() ? name->c_str() : nullptr;
}

bool open(BundleObject& self, const String* name, const String* package, bool may_fall_back) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::optional<std::string> locale = name && name->is_empty() ? "" : call.locale(name);
    if (!locale) return false;
    self.handle.reset(
        (may_fall_back ? ures_open : ures_openDirect)(package_name(package, 2), locale->c_str(), &call.status));
    return call.check("Cannot load libICU resource bundle");
}

}  // namespace

Value BundleObject::get(const Value& index, bool may_fall_back) {
    Call call(this);
    if (index.is_string() && index.as_string().is_empty()) {
        if (current_frame().is_user_code()) throw_value_error("Offset must not be empty");
        throw_argument_value_error(argument_position(1), "must not be empty");
    }
    Bundle element(index.is_int() ? ures_getByIndex(bundle(), clamp_to_int32(index.as_int()), nullptr, &call.status)
                                  : ures_getByKey(bundle(), index.as_string().c_str(), nullptr, &call.status));
    if (U_SUCCESS(call.status) && (may_fall_back || !fell_back(call.status))) return to_php(std::move(element));
    const std::string name = index.is_int() ? std::to_string(index.as_int()) : fmt::format("'{}'", index.as_string());
    if (call.check("Cannot load resource element " + name)) {
        UErrorCode status = U_ZERO_ERROR;
        call.fail(call.status, fmt::format("Cannot load element {} without fallback from to {}", name,
                                           ures_getLocaleByType(bundle(), ULOC_ACTUAL_LOCALE, &status)));
    }
    return {};
}

static void ResourceBundle___construct(BundleObject& self, String* locale, String* package, bool may_fall_back) {
    open(self, locale, package, may_fall_back);
}

static Value ResourceBundle_create(Class&, String* locale, String* package, bool may_fall_back) {
    return create<BundleObject>("ResourceBundle",
                                [&](BundleObject& self) { return open(self, locale, package, may_fall_back); });
}

static Value ResourceBundle_get(BundleObject& self, const Value& index, bool may_fall_back) {
    return self.get(index, may_fall_back);
}
static int64_t ResourceBundle_count(BundleObject& self) { return ures_getSize(self.bundle()); }

static Value ResourceBundle_getLocales(Class&, String& package) {
    Call call;
    const Handle<UEnumeration, uenum_close> names(ures_openAvailableLocales(package_name(&package, 1), &call.status));
    Arr locales = Array::make();
    while (const char* name = uenum_next(names.get(), nullptr, &call.status)) locales->append(Value::string(name));
    return call.result(std::move(locales), "Cannot fetch locales list");
}

static int64_t ResourceBundle_getErrorCode(BundleObject& self) { return self.error.code; }
static Str ResourceBundle_getErrorMessage(BundleObject& self) { return self.error.describe(); }

static Value ResourceBundle_getIterator(BundleObject& self) {
    return make_internal_iterator(make_internal<BundleIteration>(true, self));
}

}  // namespace tusk::ext
