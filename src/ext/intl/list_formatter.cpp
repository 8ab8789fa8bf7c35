#include <unicode/ulistformatter.h>

#include "ext/intl/icu.h"
#include "runtime/convert.h"

namespace tusk::ext {

class ListFormatterObject final : public intl::IntlObject {
public:
    intl::Handle<UListFormatter, ulistfmt_close> handle;
};

}  // namespace tusk::ext

#include "ext/intl/list_formatter.stub.h"

namespace tusk::ext {

using namespace intl;

static void IntlListFormatter___construct(ListFormatterObject& self, String& name, int64_t type, int64_t width) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::string locale = call.locale(&name).value_or("");
    require_known_language(locale);
    if (type < ULISTFMT_TYPE_AND || type > ULISTFMT_TYPE_UNITS)
        throw_argument_value_error(
            2,
            "must be one of IntlListFormatter::TYPE_AND, IntlListFormatter::TYPE_OR, or IntlListFormatter::TYPE_UNITS");
    if (width < ULISTFMT_WIDTH_WIDE || width > ULISTFMT_WIDTH_NARROW)
        throw_argument_value_error(3,
                                   "must be one of IntlListFormatter::WIDTH_WIDE, IntlListFormatter::WIDTH_SHORT, or "
                                   "IntlListFormatter::WIDTH_NARROW");
    self.handle.reset(ulistfmt_openForType(locale.c_str(), as_enum<UListFormatterType>(type),
                                           as_enum<UListFormatterWidth>(width), &call.status));
    call.check("Constructor failed");
}

static Value IntlListFormatter_format(ListFormatterObject& self, const Array& strings) {
    Call call(&self);
    std::vector<Text> items;
    for (const Value& value : strings.values()) items.push_back(call.utf16(*to_string(value)));
    if (!call.check("Failed to convert string to UTF-16")) return false;
    std::vector<const UChar*> starts;
    std::vector<int32_t> lengths;
    for (const Text& item : items) {
        starts.push_back(item.data());
        lengths.push_back(length_of(item));
    }
    return call.text("Failed to format list", [&](UChar* out, int32_t room) {
        return ulistfmt_format(require(self.handle, "IntlListFormatter"), starts.data(), lengths.data(),
                               static_cast<int32_t>(items.size()), out, room, &call.status);
    });
}

static int64_t IntlListFormatter_getErrorCode(ListFormatterObject& self) { return self.error.code; }
static Str IntlListFormatter_getErrorMessage(ListFormatterObject& self) { return self.error.describe(); }

}  // namespace tusk::ext
