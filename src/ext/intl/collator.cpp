#include <unicode/ucol.h>

#include "ext/intl/icu.h"
#include "ext/standard/utf8.h"
#include "runtime/compare.h"
#include "runtime/convert.h"

namespace tusk::ext {

class CollatorObject final : public intl::IntlObject {
public:
    UCollator* collator() const {
        if (!handle) throw_error("Object not initialized");
        return handle.get();
    }

    intl::Handle<UCollator, ucol_close> handle;
};

}  // namespace tusk::ext

#include "ext/intl/collator.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;

enum SortFlag : uint8_t { kRegular, kAsStrings, kAsNumbers };

bool open(CollatorObject& self, const String& name) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::optional<std::string> locale = call.locale(&name);
    if (locale) self.handle.reset(ucol_open(locale->c_str(), &call.status));
    return locale && call.check("unable to open ICU collator");
}

std::string sort_key(const UCollator* collator, const Text& text) {
    std::string key(text.size() * 4 + 16, '\0');
    const auto write = [&] {
        return static_cast<size_t>(ucol_getSortKey(collator, text.data(), length_of(text),
                                                   reinterpret_cast<uint8_t*>(key.data()),
                                                   static_cast<int32_t>(key.size())));
    };
    const size_t size = write();
    if (size > key.size()) {
        key.resize(size);
        write();
    }
    key.resize(size - (size > 0));
    return key;
}

struct Item {
    Key key;
    const Value* element;
    /// What it is compared as, unless both items are text.
    Value plain;
    /// The sort key of a string.
    std::optional<std::string> text;

    bool operator<(const Item& other) const {
        const bool as_text = text && other.text && !(plain.is_number() && other.plain.is_number());
        if (as_text) return *text < *other.text;
        return compare(plain, other.plain) < 0;
    }
};

Item make_item(Call& call, const UCollator* collator, Array::Element element, int64_t flags) {
    Value value = element.value.deref();
    if (flags == kAsNumbers)
        return {element.key, &element.value, value.is_string() ? Value(to_float(value)) : value, {}};
    if (flags == kAsStrings || (value.is_object() && value.as_object().cls().magic.to_string)) value = to_string(value);
    if (!value.is_string()) return {element.key, &element.value, value, {}};
    std::string key = sort_key(collator, call.utf16(value.as_string()));
    const ParsedNumber number = parse_number(value.as_string());
    if (flags != kAsStrings && number.kind != ParsedNumber::Kind::None && !number.trailing_data)
        value = to_number(value);
    return {element.key, &element.value, value, std::move(key)};
}

bool sort(CollatorObject& self, Reference& variable, int64_t flags, bool keeps_keys) {
    Call call(&self);
    const Arr array = variable.value.as_array();
    std::vector<Item> items;
    items.reserve(array->size());
    for (const Array::Element element : *array) items.push_back(make_item(call, self.collator(), element, flags));
    if (!call.check("Error converting hash from UTF-8 to UTF-16")) return false;
    // Mixed types have no consistent order, which only a heap sort is sure to survive; positions keep it stable.
    std::vector<const Item*> order(items.size());
    std::ranges::transform(items, order.begin(), [](const Item& item) { return &item; });
    const auto precedes = [](const Item* a, const Item* b) { return a < b ? !(*b < *a) : *a < *b; };
    std::ranges::make_heap(order, precedes);
    std::ranges::sort_heap(order, precedes);
    Arr sorted = Array::make(items.size());
    for (const Item* item : order)
        sorted->add(keeps_keys ? item->key : Key(sorted->size()), item->element->as_element());
    assign(variable, std::move(sorted));
    return true;
}

}  // namespace

static void Collator___construct(CollatorObject& self, String& locale) { open(self, locale); }

static Value Collator_create(Class&, String& locale) {
    return create<CollatorObject>("Collator", [&](CollatorObject& self) { return open(self, locale); });
}

static Value Collator_compare(CollatorObject& self, String& first, String& second) {
    Call call(&self);
    const UCollator* collator = self.collator();
    if (!utf8::is_valid(first)) return call.fail(U_INVALID_CHAR_FOUND, "Error converting first argument to UTF-16");
    if (!utf8::is_valid(second)) return call.fail(U_INVALID_CHAR_FOUND, "Error converting second argument to UTF-16");
    const auto size_of = [](const String& text) { return clamp_to_int32(std::ssize(text.view())); };
    return static_cast<int>(
        ucol_strcollUTF8(collator, first.data(), size_of(first), second.data(), size_of(second), &call.status));
}

static bool Collator_sort(CollatorObject& self, Reference& array, int64_t flags) {
    return sort(self, array, flags, false);
}
static bool Collator_asort(CollatorObject& self, Reference& array, int64_t flags) {
    return sort(self, array, flags, true);
}
static bool Collator_sortWithSortKeys(CollatorObject& self, Reference& array) {
    return sort(self, array, kAsStrings, false);
}

static Value Collator_getAttribute(CollatorObject& self, int64_t attribute) {
    Call call(&self);
    const int value = ucol_getAttribute(self.collator(), as_enum<UColAttribute>(attribute), &call.status);
    return call.result(value, "Error getting attribute value");
}

static bool Collator_setAttribute(CollatorObject& self, int64_t attribute, int64_t value) {
    Call call(&self);
    ucol_setAttribute(self.collator(), as_enum<UColAttribute>(attribute), as_enum<UColAttributeValue>(value),
                      &call.status);
    return call.check("Error setting attribute value");
}

static int64_t Collator_getStrength(CollatorObject& self) { return ucol_getStrength(self.collator()); }

static Value Collator_setStrength(CollatorObject& self, int64_t strength) {
    ucol_setStrength(self.collator(), as_enum<UColAttributeValue>(strength));
    return true;
}

static Value Collator_getLocale(CollatorObject& self, int64_t type) {
    Call call(&self);
    const char* locale = ucol_getLocaleByType(self.collator(), as_enum<ULocDataLocaleType>(type), &call.status);
    return call.result(Value::string(locale ? locale : ""), "Error getting locale by type");
}

static Value Collator_getErrorCode(CollatorObject& self) { return static_cast<int>(self.error.code); }
static Value Collator_getErrorMessage(CollatorObject& self) { return self.error.describe(); }

static Value Collator_getSortKey(CollatorObject& self, String& text) {
    Call call(&self);
    const std::string key = sort_key(self.collator(), call.utf16(text));
    return call.result(Value::string(key), "Error converting first argument to UTF-16");
}

}  // namespace tusk::ext
