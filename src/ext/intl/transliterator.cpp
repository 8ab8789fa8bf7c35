#include <unicode/utrans.h>

#include "ext/intl/icu.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

class TransliteratorObject final : public intl::IntlObject {
public:
    UTransliterator* transliterator() const { return intl::require(handle, "transliterator"); }
    /// ICU's transliterators do not change, so clones share one.
    void copy_from(NativeObject& other) override { handle = other.as<TransliteratorObject>().handle; }

    std::shared_ptr<UTransliterator> handle;
};

}  // namespace tusk::ext

#include "ext/intl/transliterator.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;
using Self = TransliteratorObject;

/// Opening one takes far longer than using it, and `transliterator_transliterate` names one at each call.
struct RecentTransliterator : ExtensionState {
    Str id;
    std::shared_ptr<UTransliterator> handle;
};

/// Takes over `handle`.
Value wrap(UTransliterator* handle) {
    auto self = make_native<Self>(builtin_class("Transliterator"));
    self->handle.reset(handle, utrans_close);
    int32_t size = 0;
    const UChar* id = utrans_getUnicodeID(handle, &size);
    self->slot(0) = to_utf8({id, static_cast<size_t>(size)});
    return self;
}

UTransDirection require_direction(int64_t direction) {
    if (direction != UTRANS_FORWARD && direction != UTRANS_REVERSE)
        throw_argument_value_error(2, "must be either Transliterator::FORWARD or Transliterator::REVERSE");
    return as_enum<UTransDirection>(direction);
}

std::string describe(const UParseError& where) {
    std::string text = "parse error ";
    if (where.line > 0) text += fmt::format("on line {}, ", where.line);
    text += fmt::format("at offset {}", where.offset);
    if (*where.preContext) text += fmt::format(R"(, after "{}")", *to_utf8(where.preContext));
    if (*where.postContext) text += fmt::format(R"(, before or at "{}")", *to_utf8(where.postContext));
    return text;
}

}  // namespace

static void Transliterator___construct(Self&) {
    throw_exception("Exception", "An object of this type cannot be created with the new operator.");
}

static Value Transliterator_create(Class&, String& name, int64_t direction) {
    Call call;
    const Text id = call.utf16(name);
    if (!call.check("String conversion of id to UTF-16 failed")) return {};
    UTransliterator* handle =
        utrans_openU(id.data(), length_of(id), require_direction(direction), nullptr, -1, nullptr, &call.status);
    return call.check(fmt::format(R"(unable to open ICU transliterator with id "{}")", name)) ? wrap(handle) : Value();
}

static Value Transliterator_createFromRules(Class&, String& source, int64_t direction) {
    Call call;
    const Text rules = call.utf16(source);
    if (!call.check("String conversion of rules to UTF-16 failed")) return {};
    UParseError where{};
    UTransliterator* handle = utrans_openU(u"RulesTransPHP", -1, require_direction(direction), rules.data(),
                                           length_of(rules), &where, &call.status);
    return call.check(fmt::format("unable to create ICU transliterator from rules ({})", describe(where)))
               ? wrap(handle)
               : Value();
}

static Value Transliterator_createInverse(Self& self) {
    Call call(&self);
    UTransliterator* handle = utrans_openInverse(self.transliterator(), &call.status);
    return call.check("could not create inverse ICU transliterator") ? wrap(handle) : Value();
}

static Value Transliterator_listIDs(Class&) {
    Call call;
    const Handle<UEnumeration, uenum_close> ids(utrans_openIDs(&call.status));
    Arr list = Array::make();
    while (const UChar* id = uenum_unext(ids.get(), nullptr, &call.status)) list->append(to_utf8(id));
    return call.result(std::move(list), "Failed to obtain registered transliterators");
}

static Value Transliterator_transliterate(Self& self, String& input, int64_t start, int64_t end) {
    Call call(&self);
    if (end < -1) throw_argument_value_error(argument_position(3), "must be greater than or equal to -1");
    if (start < 0) throw_argument_value_error(argument_position(2), "must be greater than or equal to 0");
    if (end != -1 && start > end)
        throw_argument_value_error(argument_position(2), "must be less than or equal to argument #{} ($end)",
                                   argument_position(3));
    const Text text = call.utf16(input);
    if (!call.check("String conversion of string to UTF-16 failed")) return false;
    if (std::max(start, end) > length_of(text)) {
        return call.refuse(fmt::format(
            R"(Neither "start" nor the "end" arguments can exceed the number of UTF-16 code units (in this case, {}))",
            text.size()));
    }
    // It works in place, and tells how much room it lacked.
    for (size_t room = text.size() * 2 + 16;;) {
        Text buffer = text;
        buffer.resize(room);
        int32_t size = length_of(text);
        int32_t limit = end == -1 ? size : static_cast<int32_t>(end);
        utrans_transUChars(self.transliterator(), buffer.data(), &size, clamp_to_int32(std::ssize(buffer)),
                           static_cast<int32_t>(start), &limit, &call.status);
        if (call.status != U_BUFFER_OVERFLOW_ERROR)
            return call.check("transliteration failed") ? Value(to_utf8({buffer.data(), static_cast<size_t>(size)}))
                                                        : Value(false);
        call.status = U_ZERO_ERROR;
        room = static_cast<size_t>(size) + 1;
    }
}

static int64_t Transliterator_getErrorCode(Self& self) { return self.error.code; }
static Str Transliterator_getErrorMessage(Self& self) { return self.error.describe(); }

static Value php_transliterator_transliterate(const Value& chosen, String& input, int64_t start, int64_t end) {
    if (chosen.is_object()) return Transliterator_transliterate(chosen.as_object().as<Self>(), input, start, end);
    RecentTransliterator& recent = state<RecentTransliterator>();
    Class& cls = builtin_class("Transliterator");
    if (!recent.id || *recent.id != chosen.as_string()) {
        const Value made = Transliterator_create(cls, chosen.as_string(), UTRANS_FORWARD);
        if (made.is_null()) {
            function_warning(R"(Could not create transliterator with ID "{}" ({}))", chosen.as_string(),
                             *last_error().describe());
            return false;
        }
        recent.id = chosen.as_string();
        recent.handle = made.as_object().as<Self>().handle;
    }
    const auto self = make_native<Self>(cls);
    self->handle = recent.handle;
    return Transliterator_transliterate(*self, input, start, end);
}

}  // namespace tusk::ext
