// Cookies, names, sessions and connections that transfers share.
#include "ext/curl/handle.h"

// The stub needs the native type.
#include "ext/curl/share.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

struct PersistentShares : LastingState {
    /// By the set of what is shared, as bits.
    std::map<unsigned, std::shared_ptr<CURLSH>> shares;
};

std::shared_ptr<CURLSH> make_share() { return {curl_share_init(), curl_share_cleanup}; }

unsigned persistent_kinds(const Array& options) {
    if (options.is_empty()) throw_argument_value_error(1, "must not be empty");
    unsigned kinds = 0;
    for (const Value& element : options.values()) {
        const Value& option = element.deref();
        if (!option.is_int())
            throw_argument_type_error(1, "must contain only int values, {} given", value_name(option));
        if (option.as_int() == CURL_LOCK_DATA_COOKIE) {
            throw_argument_value_error(1,
                                       "must not contain CURL_LOCK_DATA_COOKIE because sharing cookies across PHP "
                                       "requests is unsafe");
        }
        if (option.as_int() < CURL_LOCK_DATA_DNS || option.as_int() > CURL_LOCK_DATA_PSL)
            throw_argument_value_error(1, "must contain only CURL_LOCK_DATA_* constants");
        kinds |= 1U << option.as_int();
    }
    return kinds;
}

}  // namespace

std::string CurlShareHandle::construction_error() const {
    return fmt::format("Cannot directly construct {}, use curl_share_init{}() instead", *cls().name,
                       *cls().name == "CurlShareHandle" ? "" : "_persistent");
}

Value php_curl_share_init() {
    const auto handle = make_native<CurlShareHandle>(builtin_class("CurlShareHandle"));
    handle->share = make_share();
    return *handle;
}

Value php_curl_share_init_persistent(const Array& options) {
    const unsigned kinds = persistent_kinds(options);
    std::shared_ptr<CURLSH>& share = state<PersistentShares>().shares[kinds];
    const bool is_new = !share;
    if (is_new) share = make_share();
    Arr listed = Array::make();
    for (int kind = CURL_LOCK_DATA_DNS; kind <= CURL_LOCK_DATA_PSL; ++kind) {
        if (!(kinds >> kind & 1)) continue;
        listed->append(kind);
        if (is_new) curl_share_setopt(share.get(), CURLSHOPT_SHARE, kind);
    }
    const auto handle = make_native<CurlShareHandle>(builtin_class("CurlSharePersistentHandle"));
    handle->share = share;
    handle->slot(0) = std::move(listed);
    return *handle;
}

void php_curl_share_close(Object&) {}
int64_t php_curl_share_errno(Object& handle) { return handle.as<CurlShareHandle>().error; }

bool php_curl_share_setopt(Object& handle, int64_t option, const Value& value) {
    auto& self = handle.as<CurlShareHandle>();
    self.error = CURLSHE_BAD_OPTION;
    if (option != CURLSHOPT_SHARE && option != CURLSHOPT_UNSHARE)
        throw_argument_value_error(2, "is not a valid cURL share option");
    const int64_t kind = to_int(value);
    if (kind >= 0 && kind < CURL_LOCK_DATA_LAST)
        self.error = curl_share_setopt(self.share.get(), static_cast<CURLSHoption>(option), static_cast<int>(kind));
    return self.error == CURLSHE_OK;
}

Value php_curl_share_strerror(int64_t code) {
    return Value::string(
        curl_share_strerror(code >= 0 && code < CURLSHE_LAST ? static_cast<CURLSHcode>(code) : CURLSHE_LAST));
}

}  // namespace tusk::ext
