// Internationalised domain names, by UTS #46.
#include <unicode/uidna.h>

#include "ext/intl/icu.h"
#include "ext/intl/idn.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;

Value convert(decltype(&uidna_nameToASCII_UTF8) operation, int32_t longest, const String& domain, int64_t flags,
              int64_t variant, Reference* details) {
    Call call;
    if (variant != 1) throw_argument_value_error(2, "must be INTL_IDNA_VARIANT_UTS46");
    if (domain.is_empty()) throw_argument_value_error(1, "must not be empty");
    if (domain.size() >= INT32_MAX) throw_argument_value_error(1, "must be less than {} bytes", INT32_MAX);
    if (details) assign(*details, Array::empty());
    const Handle<UIDNA, uidna_close> converter(uidna_openUTS46(static_cast<uint32_t>(flags), &call.status));
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    char buffer[1008];
    const int32_t size = operation(converter.get(), domain.data(), static_cast<int32_t>(domain.size()), buffer, longest,
                                   &info, &call.status);
    if (size >= longest || !call.check("error converting name")) return false;
    const Value result = Value::string({buffer, static_cast<size_t>(size)});
    if (details) {
        Arr report = Array::make(3);
        report->set_name("result", result);
        report->set_name("isTransitionalDifferent", info.isTransitionalDifferent != 0);
        report->set_name("errors", info.errors);
        assign(*details, std::move(report));
    }
    return info.errors == 0 ? result : Value(false);
}

}  // namespace

static Value php_idn_to_ascii(String& domain, int64_t flags, int64_t variant, Reference* details) {
    return convert(uidna_nameToASCII_UTF8, 255, domain, flags, variant, details);
}

static Value php_idn_to_utf8(String& domain, int64_t flags, int64_t variant, Reference* details) {
    return convert(uidna_nameToUnicodeUTF8, 1008, domain, flags, variant, details);
}

}  // namespace tusk::ext
